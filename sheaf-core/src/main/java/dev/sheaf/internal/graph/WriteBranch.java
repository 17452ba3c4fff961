package dev.sheaf.internal.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One type at a {@link WritePlace}, or a marker such as that of null. */
public final class WriteBranch {
  static final int NO_TAG = -1;

  /** Null for a marker. */
  final WrittenTypes.@Nullable Type type;

  /** The whole token of a numbered type; of a described one, only whether it is shared. */
  public final int token;

  public final ValueWriter writer;
  final int maxDepth;

  /** The classes that lead here. */
  public final List<Class<?>> classes = new ArrayList<>(1);

  /** The branch's tag in the current frame, if that frame has used it. */
  int tag = NO_TAG;

  /** What takes the values while the branch has a tag. */
  ValueWriter frameWriter;

  WriteBranch(WrittenTypes.@Nullable Type type, int token, ValueWriter writer, int maxDepth) {
    this.type = type;
    this.token = token;
    this.writer = writer;
    this.maxDepth = maxDepth;
    frameWriter = writer;
  }

  public Codec codec() {
    return Objects.requireNonNull(type).codec;
  }

  /** Names a described type in the frame's structure. Returns false if its name is ambiguous. */
  public boolean declare() {
    return Objects.requireNonNull(type).declare(token);
  }
}
