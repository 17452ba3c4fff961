package dev.sheaf.internal.graph;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.frame.FrameWriter;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types that a stream has met, and how the current frame names them. */
final class WrittenTypes {
  static final int AMBIGUOUS = -1;

  /** One type in one stream. */
  static final class Type {
    final Codec codec;
    @Nullable ValueWriter sharedWriter;

    final boolean isDescribed;
    final boolean isInert;
    private final Object holder;

    private final byte[] declaration;

    private final Name name;

    private Type(Codec codec, byte[] description, Name name) {
      this.codec = codec;
      isDescribed = codec.plan() != null;
      isInert = codec.isInert();
      holder = codec.typeKey();
      declaration = Token.declaration(description);
      this.name = name;
    }
  }

  /**
   * Where a description was last used, and for which class. Classes from different loaders can have
   * equal descriptions.
   */
  private static final class Name {
    long frame = -1;
    long stream = -1;
    int index;
    @Nullable Object holder;
  }

  private final FrameWriter frame;
  private final boolean brief;
  private final Map<Object, Type> types = new HashMap<>();
  private final Map<ByteBuffer, Name> names = new HashMap<>();
  long stream;
  private long countedFrame = -1;
  private int described;

  WrittenTypes(FrameWriter frame, boolean brief) {
    this.frame = frame;
    this.brief = brief;
  }

  void beginStream() {
    stream++;
  }

  void clear() {
    types.clear();
    names.clear();
  }

  /** How many descriptions the frame has. */
  int count() {
    return countedFrame == frame.number() ? described : 0;
  }

  /** Takes back the frame's descriptions past a count. */
  void forgetAfter(int count) {
    if (count < count()) {
      described = count;
      names.values().forEach(name -> name.frame = name.index > count ? -1 : name.frame);
    }
  }

  Type of(Codec codec) {
    return types.computeIfAbsent(
        codec.plan() == null ? codec : codec.typeKey(),
        key -> {
          byte[] description = codec.description(brief && !codec.isDescribedInFull());
          Name name = names.computeIfAbsent(ByteBuffer.wrap(description), bytes -> new Name());
          return new Type(codec, description, name);
        });
  }

  /**
   * Names a type that has a plan in the frame's structure. Returns its index there; or {@link
   * #AMBIGUOUS}, with nothing written, if a reader could not tell it from another class in this
   * stream.
   */
  int declare(Type type, int sharing) {
    ByteSink out = frame.structure;
    Name name = type.name;
    if (name.holder != type.holder) {
      if (name.stream == stream) {
        return AMBIGUOUS;
      }
      name.holder = type.holder;
    }
    if (name.frame == frame.number()) {
      out.putUnsigned(Token.described(name.index, sharing));
      return name.index;
    }
    if (countedFrame != frame.number()) {
      countedFrame = frame.number();
      described = 0;
    }
    name.stream = stream;
    name.frame = countedFrame;
    name.index = ++described;
    int at = out.size();
    out.putBytes(type.declaration, 0, type.declaration.length);
    out.array()[at] = (byte) Token.described(0, sharing);
    return name.index;
  }
}
