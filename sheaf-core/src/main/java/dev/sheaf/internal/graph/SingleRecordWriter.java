package dev.sheaf.internal.graph;

import dev.sheaf.internal.frame.FrameWriter;
import dev.sheaf.internal.identity.Identities;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The short way to a stream of one record: from the record's class straight to its {@link
 * RowWriter}, with no stream to open and no root place. It gives the general path's bytes, or none.
 */
final class SingleRecordWriter {
  /**
   * What is constant for the records of one class.
   *
   * @param declaration the root's token and description, with which the frame's structure starts
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Root(RowWriter writer, WrittenTypes.Type type, byte[] declaration) {}

  private final FrameWriter frame;
  private final WrittenTypes types;
  private final Identities identities;
  private final IdentityHashMap<Class<?>, Root> roots = new IdentityHashMap<>(16);

  SingleRecordWriter(FrameWriter frame, WrittenTypes types, Identities identities) {
    this.frame = frame;
    this.types = types;
    this.identities = identities;
  }

  /** Takes up the writer of a branch that the general path has just used for a root. */
  void learn(Class<?> type, WriteBranch branch) {
    RowWriter writer = branch.writer.forRows(branch.codec());
    Root known = roots.get(type);
    if (writer != null && (known == null || known.writer != writer)) {
      WrittenTypes.Type root = Objects.requireNonNull(branch.type);
      roots.put(type, new Root(writer, root, root.firstDeclaration(branch.token)));
    }
  }

  /** Returns null if the record needs the general path. */
  byte @Nullable [] write(Object record) {
    Root root = roots.get(record.getClass());
    if (root == null || root.writer.isPaused() || !frame.beginSingle()) {
      return null;
    }
    types.beginStream(root.type);
    try {
      if (!root.writer.write(record)) {
        return null;
      }
      identities.finishIfStarted();
    } catch (RuntimeException ignored) {
      return null; // The row frame is full, or the general path meets the same fault and reports
      // it.
    }
    root.writer.reward();
    return frame.endSingle(root.declaration);
  }
}
