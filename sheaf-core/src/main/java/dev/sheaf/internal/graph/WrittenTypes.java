package dev.sheaf.internal.graph;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.frame.FrameWriter;
import dev.sheaf.internal.frame.RowPart;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types that a stream has met, and how the current frame names them. */
final class WrittenTypes {
  /** One type in one stream. */
  final class Type {
    final Codec codec;
    @Nullable ValueWriter sharedWriter;

    final boolean isDescribed;
    final boolean isInert;

    private final byte[] declaration;
    private final Name name;

    /** Its index in the last frame that described it. */
    private int index;

    private long lastFrame = -1;

    private Type(Codec codec, byte[] description, Name name) {
      this.codec = codec;
      isDescribed = codec.plan() != null;
      isInert = codec.isInert();
      declaration = Token.declaration(description);
      this.name = name;
    }

    /**
     * Names a described type in the frame's structure. Returns false, with nothing written, if a
     * reader could not tell it from another class in this stream.
     */
    boolean declare(int sharing) {
      if (lastFrame == frame.number()) {
        structure.addToken(Token.described(index, sharing));
        return true;
      }
      return describe(sharing);
    }

    private boolean describe(int sharing) {
      if (name.user != this && name.stream == stream) {
        return false;
      }
      enter();
      int at = structure.size();
      structure.putBytes(declaration, 0, declaration.length);
      structure.array()[at] = (byte) Token.described(0, sharing);
      return true;
    }

    /** Takes the frame's next index. */
    private void enter() {
      if (name.user != this) { // Storing a reference costs a collector barrier.
        name.user = this;
      }
      name.stream = stream;
      index = described = count() + 1;
      lastFrame = countedFrame = frame.number();
    }

    /** How a frame names this type the first time, given its branch's token. */
    byte[] firstDeclaration(int token) {
      ByteSink bytes = new ByteSink();
      bytes.putUnsigned(isDescribed ? Token.described(0, token) : token);
      bytes.putBytes(declaration, 1, isDescribed ? declaration.length - 1 : 0);
      return bytes.toByteArray();
    }
  }

  /**
   * The last stream that used a description, and for which type. Classes from different loaders can
   * have equal descriptions.
   */
  private static final class Name {
    long stream = -1;
    @Nullable Type user;
  }

  private final FrameWriter frame;
  private final RowPart structure;
  private final boolean brief;
  private final Map<Object, Type> types = new HashMap<>();
  private final Map<ByteBuffer, Name> names = new HashMap<>();
  long stream;
  private long countedFrame = -1;
  private int described;

  WrittenTypes(FrameWriter frame, boolean brief) {
    this.frame = frame;
    this.brief = brief;
    structure = frame.row.structure;
  }

  void beginStream() {
    stream++;
  }

  /** Begins a stream whose frame the caller will start with a type's first declaration. */
  void beginStream(Type root) {
    stream++;
    if (root.isDescribed) {
      root.enter();
    }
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
      types.values().forEach(type -> type.lastFrame = type.index > count ? -1 : type.lastFrame);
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
}
