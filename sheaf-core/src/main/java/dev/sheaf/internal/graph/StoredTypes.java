package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.frame.FrameReader;
import dev.sheaf.internal.plan.Description;
import dev.sheaf.internal.plan.Plan;
import java.lang.invoke.SerializedLambda;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Matches the types that frames name with codecs of this JVM's classes. */
final class StoredTypes {
  private static final int RECENT = 64;

  /** One type in one stream. */
  final class Type {
    final Codec codec;
    @Nullable ValueReader sharedReader;

    /** Its index in the last frame that described it. */
    private int index;

    private long lastFrame = -1;

    private final byte[] description;
    private byte[] declaration = {};

    private Type(Codec codec, byte[] description) {
      this.codec = codec;
      this.description = description;
    }

    /** Passes over the structure's next token, and description, if they give this type. */
    boolean takeIfNext(int sharing) {
      ByteSource in = frame.structure;
      if (lastFrame == frame.number()) {
        return in.takeIfUnsigned(Token.described(index, sharing));
      }
      if (!in.takeIf(declaration(sharing))) {
        return false;
      }
      enter(this);
      return true;
    }

    private byte[] declaration(int sharing) {
      if (declaration.length == 0) {
        declaration = Token.declaration(description);
      }
      declaration[0] = (byte) Token.described(0, sharing);
      return declaration;
    }

    private boolean isDescribedBy(byte[] bytes, int start, int length) {
      return length == description.length
          && Arrays.equals(description, 0, length, bytes, start, start + length);
    }
  }

  private final FrameReader frame;
  private final CodecCatalog catalog;
  private final ClassFinder finder;
  private final Map<Integer, Type> numbered = new HashMap<>();
  private final Map<ByteBuffer, Type> described = new HashMap<>();

  /** The current frame's descriptions, and after them what earlier frames had at each index. */
  private Type[] inFrame = new Type[4];

  /** Spares most look-ups in {@link #described}, which hash a whole description. */
  private final @Nullable Type[] recent = new Type[RECENT];

  private final Map<String, Optional<UntrustedException>> verdicts = new HashMap<>();

  private long countedFrame = -1;
  private int count;

  /**
   * Whether a changed class has been met. Until then no field can have been removed, so a missing
   * class is refused at once.
   */
  private boolean metChangedClass;

  StoredTypes(FrameReader frame, CodecCatalog catalog, ClassFinder finder) {
    this.frame = frame;
    this.catalog = catalog;
    this.finder = finder;
  }

  Type numbered(int number) {
    return numbered.computeIfAbsent(
        number,
        key -> {
          Codec codec = catalog.numbered(number);
          finder.admit(codec.type());
          return new Type(codec, new byte[0]);
        });
  }

  /** The frame's description at an index from 1, or at 0 the one that the structure gives next. */
  Type described(int index) {
    if (index > 0) {
      return inFrame[ByteSource.checkCount(index, count()) - 1];
    }
    ByteSource in = frame.structure;
    int length = in.getCount(in.remaining());
    if (length == 0) {
      throw new MalformedException("a description is empty");
    }
    int start = in.take(length);
    byte[] bytes = in.array();
    // A brief description ends with its fingerprint, but many full ones end alike.
    int slot =
        (bytes[start + length - 1] + 7 * bytes[start + length / 2] + 31 * length) & (RECENT - 1);
    Type type = recent[slot];
    if (type == null || !type.isDescribedBy(bytes, start, length)) {
      type = add(ByteBuffer.wrap(bytes, start, length));
      recent[slot] = type;
    }
    enter(type);
    return type;
  }

  private int count() {
    return countedFrame == frame.number() ? count : 0;
  }

  /** Gives a type the frame's next index. */
  private void enter(Type type) {
    int earlier = count();
    if (earlier == inFrame.length) {
      inFrame = Arrays.copyOf(inFrame, 2 * earlier);
    }
    if (inFrame[earlier] != type) { // Storing a reference costs a collector barrier.
      inFrame[earlier] = type;
    }
    type.index = count = earlier + 1;
    type.lastFrame = countedFrame = frame.number();
  }

  private Type add(ByteBuffer bytes) {
    Type type = described.get(bytes);
    if (type == null) {
      byte[] description = new byte[bytes.remaining()];
      bytes.get(description);
      type = new Type(resolve(description), description);
      described.put(ByteBuffer.wrap(description), type);
      frame.retain(description.length);
    }

    return type;
  }

  Codec resolve(byte[] description) {
    Plan stored = Description.parse(description);
    Codec classFree = Description.isBrief(description) ? null : catalog.withoutClass(stored);
    if (classFree != null) {
      return classFree;
    }
    boolean brief = Description.isBrief(description);
    Class<?> type;
    try {
      type = finder.find(stored.name());
      if (stored.form() == Plan.Form.LAMBDA) {
        finder.admit(SerializedLambda.class);
        return catalog.lambda(type, stored);
      }
      finder.admit(type);
    } catch (SheafException e) {
      SheafException refusal =
          stored.form() == Plan.Form.CUSTOM
              ? new SheafException(e.getMessage() + ". It was stored by a custom codec", e)
              : e;
      if (brief || !(metChangedClass || e instanceof UntrustedException)) {
        throw refusal;
      }
      return catalog.skipping(stored, refusal);
    }
    Codec codec;
    try {
      codec = catalog.describedCodecFor(type);
      if (!Arrays.equals(description, codec.description(brief))) {
        Codec former = catalog.formerCodecFor(type);
        codec = former != null && hasSameRule(stored, brief, former) ? former : codec;
      }
    } catch (CodecCatalog.Refusal refusal) {
      throw cannotRead(
          stored,
          "it was stored " + stored.form().phrase() + ", but here it " + refusal.getMessage());
    }

    if (Arrays.equals(description, codec.description(brief))) {
      return codec;
    }
    Plan local = codec.plan();
    if (local == null || local.form() != stored.form()) {
      throw cannotRead(
          stored,
          "it was stored "
              + stored.form().phrase()
              + ", but here it is stored "
              + (local == null ? "by a built-in codec" : local.form().phrase()));
    }
    if (brief) {
      throw cannotRead(
          stored,
          "the class has changed since it was written, and was described only in brief."
              + " Read with the same version of the class, or write with full descriptions");
    }
    metChangedClass = true;
    return codec.evolvedFrom(stored);
  }

  @Nullable UntrustedException distrustOf(String className) {
    return verdicts.computeIfAbsent(className, this::judge).orElse(null);
  }

  private Optional<UntrustedException> judge(String className) {
    try {
      finder.admit(finder.find(className));
      return Optional.empty();
    } catch (SheafException e) { // Any other problem shows when a value is built.
      return e instanceof UntrustedException refusal ? Optional.of(refusal) : Optional.empty();
    }
  }

  /**
   * The untrusted classes that the rest of the frame describes. This finds those that a reader does
   * not reach, since it cannot pass over a class that is described in brief.
   */
  List<Class<?>> untrustedAhead() {
    List<Class<?>> found = new ArrayList<>();
    ByteSource in = frame.structure.copy();
    while (in.remaining() > 0) {
      if ((in.getUnsigned() | Token.SHARED) == Token.described(0, Token.SHARED)) {
        Plan plan = Description.parse(in.getSection());
        UntrustedException refusal =
            distrustOf(
                plan.form() == Plan.Form.LAMBDA ? SerializedLambda.class.getName() : plan.name());
        if (refusal != null) {
          found.add(refusal.type);
        }
      }
    }
    return found;
  }

  /**
   * Whether a codec stores its class in the same form as the stream does. A brief description does
   * not show hooks, so its fingerprint is compared afterwards.
   */
  private static boolean hasSameRule(Plan stored, boolean brief, Codec codec) {
    Plan local = codec.plan();
    return local != null
        && local.form() == stored.form()
        && (brief
            || stored.form() != Plan.Form.FIELDS
            || local.isScripted() == stored.isScripted());
  }

  private static SheafException cannotRead(Plan stored, String reason) {
    return new SheafException("Cannot read " + stored.name() + ": " + reason, null);
  }
}
