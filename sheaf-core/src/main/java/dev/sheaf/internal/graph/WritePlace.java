package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.frame.ColumnKind;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.OutOfLine;
import dev.sheaf.internal.frame.RowPart;
import dev.sheaf.internal.frame.Sink;
import dev.sheaf.internal.identity.Identities;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A position in the record that can hold null or any class: a field, a list's elements, a root.
 * Each type met here is a branch with columns of its own, and the place's column has a tag for each
 * value that says which branch it took. The frame's first class has tag zero, so a value of that
 * class only needs counting.
 */
public final class WritePlace extends Sink {

  private static final char[] NO_TAGS = {};
  private static final int FIRST_CLASS_TAG = 0;

  private static final int NO_TAG = -1;

  /** How a row frame gives a null. */
  public static final int NULL_TOKEN = Token.NULL << Token.INDEX_SHIFT;

  private static final ValueWriter NOTHING =
      new ValueWriter() {
        @Override
        public void write(Object value) {}
      };

  private final Encoder encoder;
  public final Site.Address address;

  private final RowPart row;

  // The class met first, which is mostly the only one.
  private @Nullable Class<?> usualClass;
  private @Nullable Branch usualBranch;

  /** Null until there is a second class. */
  private @Nullable IdentityHashMap<Class<?>, Branch> byClass;

  private final List<Branch> branches = new ArrayList<>(2);
  private final List<Branch> markers = new ArrayList<>(1);
  private final Branch nulls = marker(Token.NULL, NOTHING);
  private @Nullable Branch references;
  private @Nullable Branch deferrals;
  private @Nullable Branch absences;

  /** The number of the object that a reference has just been selected for. */
  private int referred;

  // The class with tag zero: in valueClass if its identity is not tracked, and otherwise in
  // objectClass.
  private @Nullable Class<?> valueClass;
  private @Nullable Class<?> objectClass;
  private ValueWriter firstWriter = NOTHING;
  private int firstMaxDepth;

  /**
   * The tag of each value; those past the array's end are zero. It grows only once a value has
   * another tag.
   */
  private char[] tags = NO_TAGS;

  private int otherTags;

  /** The tag of null, or zero until the frame has a null here. */
  private char nullTag;

  /** One type at this place, or a marker such as that of null. */
  public static final class Branch {
    private final WrittenTypes.@Nullable Type type;

    /** The whole token of a numbered type; of a described one, only whether it is shared. */
    final int token;

    final ValueWriter writer;
    final int maxDepth;

    /** The classes that lead here. */
    private final List<Class<?>> classes = new ArrayList<>(1);

    /** The branch's tag in the current frame, if that frame has used it. */
    int tag = NO_TAG;

    /** What takes the values while the branch has a tag. */
    ValueWriter frameWriter = NOTHING;

    Branch(WrittenTypes.@Nullable Type type, int token, ValueWriter writer, int maxDepth) {
      this.type = type;
      this.token = token;
      this.writer = writer;
      this.maxDepth = maxDepth;
    }

    public List<Class<?>> classes() {
      return classes;
    }

    WrittenTypes.Type type() {
      return Objects.requireNonNull(type);
    }

    public Codec codec() {
      return type().codec;
    }

    public int token() {
      return token;
    }

    public ValueWriter writer() {
      return writer;
    }

    /** Names a described type in the frame's structure. Returns false if its name is ambiguous. */
    public boolean declare() {
      return type().declare(token);
    }
  }

  WritePlace(Encoder encoder, Site.Address address) {
    super(encoder.frame, ColumnKind.TAGS);
    row = frame.row.structure;
    this.encoder = encoder;
    this.address = address;
  }

  @SuppressWarnings("NullAway") // Null gets a writer that ignores it.
  public void write(@Nullable Object value) {
    select(value).write(value);
  }

  public void writeNull() {
    select(null);
  }

  /** The types met here so far, in that order. */
  public List<Branch> branches() {
    return branches;
  }

  /**
   * Like {@link #select}, for a value of a known branch whose identity means nothing. Returns
   * whether the caller is to do what the branch's writer would. If not, the value has been written.
   */
  public boolean selectsValue(Branch branch, Object value) {
    return hasRoomFor(branch) ? addTag(branch) : Cold.selects(this, branch, value);
  }

  /** The same for an object that can be shared. */
  public boolean selectsObject(Branch branch, Object value) {
    return (hasRoomFor(branch) && encoder.admit(value, branch.maxDepth))
        ? addTag(branch)
        : Cold.selects(this, branch, value);
  }

  private boolean hasRoomFor(Branch branch) {
    return size < limit && branch.tag != NO_TAG;
  }

  private boolean addTag(Branch branch) {
    if (otherTags > 0) {
      tags[size] = (char) branch.tag;
    }
    size++;
    return true;
  }

  /**
   * Notes which branch the value takes, and returns the writer that it must then be given to.
   * Generated code makes that call itself, so that the JIT profiles each field apart.
   */
  public ValueWriter select(@Nullable Object value) {
    int index = size;
    if (index < limit) {
      if (value != null) {
        Class<?> type = value.getClass();
        if (type == valueClass || (type == objectClass && encoder.admit(value, firstMaxDepth))) {
          size = index + 1;
          return firstWriter;
        }
      } else if (nullTag != FIRST_CLASS_TAG) {
        tags[index] = nullTag;
        size = index + 1;
        return NOTHING;
      }
    }
    return selectOther(value);
  }

  /**
   * Like {@link #select}, for a whole record, which is never shared and often of several classes.
   */
  ValueWriter selectRecord(@Nullable Object record) {
    Branch branch = record == null ? null : knownBranch(record.getClass());
    if (branch != null && hasRoomFor(branch)) {
      addTag(branch);
      return branch.frameWriter;
    }
    if (branch != null && row.hasRoom()) {
      declare(branch);
      return branch.writer;
    }
    return selectOther(record);
  }

  private ValueWriter selectOther(@Nullable Object value) {
    return Cold.select(this, value);
  }

  private static final class Cold extends OutOfLine {
    static ValueWriter select(WritePlace place, @Nullable Object value) {
      return place.selectAny(value);
    }

    static boolean selects(WritePlace place, Branch branch, Object value) {
      ValueWriter writer = place.selectAny(value);
      if (writer != branch.writer) {
        writer.write(value);
      }
      return writer == branch.writer;
    }
  }

  private ValueWriter selectAny(@Nullable Object value) {
    Branch branch = nulls;
    Class<?> type = null;
    if (value != null) {
      type = value.getClass();
      branch = branchFor(type);
      if (branch.maxDepth != Encoder.UNTRACKED && !encoder.admit(value, branch.maxDepth)) {
        return encoder.admitCaptured(value, branch.maxDepth)
            ? selectCaptured(branch, type)
            : encoder.repeats(value, branch.maxDepth) ? take(branch, type) : selectLink(value);
      }
    }
    return take(branch, type);
  }

  private ValueWriter selectCaptured(Branch branch, Class<?> type) {
    ValueWriter writer = take(branch, type);
    return ValueWriter.of(value -> writer.write(encoder.stateOf(value)));
  }

  /** Like {@link #select}, for a field that its owner's constructor can supply instead. */
  public ValueWriter selectOrOmit(@Nullable Object value) {
    if (value == null || !encoder.shouldOmit(value)) {
      return select(value);
    }
    if (absences == null) {
      absences = marker(Token.ABSENT, NOTHING);
    }
    return take(absences, null);
  }

  /** Writes a value as a new object, by a codec other than the one for its class. */
  public void writeAs(Object value, Codec codec) {
    Branch branch = branchFor(codec);
    encoder.skipIdentity();
    take(branch, null).write(value);
  }

  /** Writes a value as a new object, whether or not the record has met it. */
  public void writeUnshared(Object value) {
    Captures.Unshared captured = value instanceof Captures.Unshared each ? each : null;
    Branch branch = branchFor((captured == null ? value : captured.value()).getClass());
    if (branch.maxDepth == Encoder.UNTRACKED || !encoder.admitsUnshared(branch.maxDepth)) {
      write(captured == null ? value : encoder.captures().share(captured));
    } else {
      encoder.skipIdentity();
      take(branch, null).write(captured == null ? value : captured.state().get());
    }
  }

  /** Writes a value that was deferred here, and so has its number already. */
  void writeDeferred(Object value) {
    take(branchFor(value.getClass()), null).write(encoder.stateOf(value));
  }

  private ValueWriter selectLink(Object value) {
    Branch branch;
    referred = encoder.identityOf(value);
    if (referred != Identities.UNKNOWN) {
      if (references == null) {
        LongSink numbers = new LongSink(frame);
        references = marker(Token.REFERENCE, ValueWriter.of(known -> numbers.add(referred)));
      }
      branch = references;
    } else {
      if (deferrals == null) {
        deferrals = marker(Token.DEFERRED, ValueWriter.of(deep -> encoder.defer(this, deep)));
      }
      branch = deferrals;
    }
    frame.markLinked();
    return take(branch, null);
  }

  private Branch marker(int number, ValueWriter writer) {
    Branch marker = new Branch(null, number << Token.INDEX_SHIFT, writer, Encoder.UNTRACKED);
    markers.add(marker);
    return marker;
  }

  private ValueWriter take(Branch branch, @Nullable Class<?> type) {
    if (hasRoomFor(branch)) {
      addTag(branch);
    } else if (row.hasRoom() || frame.admitValue(row)) {
      declare(branch);
    } else {
      takeInColumn(branch, type);
    }
    return branch.writer;
  }

  private void takeInColumn(Branch branch, @Nullable Class<?> type) {
    if (branch.tag == NO_TAG) {
      declare(branch);
      frame.noteFirstUse();
      branch.frameWriter = branch.writer.forFrame();

      if (type == null || valueClass != null || objectClass != null) {
        branch.tag = ++otherTags;
        nullTag = branch == nulls ? (char) branch.tag : nullTag;
      } else {
        branch.tag = FIRST_CLASS_TAG;

        valueClass = branch.maxDepth == Encoder.UNTRACKED ? type : null;
        objectClass = branch.maxDepth == Encoder.UNTRACKED ? null : type;
        firstWriter = branch.frameWriter;
        firstMaxDepth = branch.maxDepth;
      }
    }
    if (size == limit) {
      limit = frame.reserve(this, limit, 1, Character.BYTES);
    }
    if (otherTags > 0) {
      reserveTags();
    }
    addTag(branch);
  }

  private void reserveTags() {
    if (tags.length < limit) {
      frame.retain((limit - tags.length) * Character.BYTES);
      tags = Arrays.copyOf(tags, limit);
    }
  }

  private void declare(Branch branch) {
    WrittenTypes.Type type = branch.type;
    if (type != null && !type.isInert) {
      encoder.expectChanges();
    }
    if (type == null || !type.isDescribed) {
      row.addToken(branch.token);
    } else if (!branch.declare()) {
      throw failure(
          type.codec.type(),
          "shares its name with a class of another loader in the same stream",
          null);
    }
  }

  private Branch branchFor(Class<?> type) {
    Branch branch = knownBranch(type);
    return branch != null ? branch : addClass(type);
  }

  @Nullable Branch knownBranch(Class<?> type) {
    return byClass != null ? byClass.get(type) : type == usualClass ? usualBranch : null;
  }

  private Branch addClass(Class<?> type) {
    Codec codec;
    try {
      codec = encoder.catalog.codecFor(type);
    } catch (CodecCatalog.Refusal refusal) {
      throw failure(type, String.valueOf(refusal.getMessage()), null);
    }
    Branch branch = branchFor(codec);
    String unlisted = encoder.catalog.unlistedName(type, codec);
    if (unlisted != null) {
      encoder.noteUnlisted(unlisted);
      return branch;
    }
    branch.classes.add(type);
    if (usualClass == null) {
      usualClass = type;
      usualBranch = branch;
    } else {
      if (byClass == null) {
        byClass = new IdentityHashMap<>(address.holder() == null ? 32 : 4);
        byClass.put(usualClass, usualBranch);
      }
      byClass.put(type, branch);
    }
    return branch;
  }

  private Branch branchFor(Codec anyCodec) {
    WrittenTypes.Type type = encoder.types.of(anyCodec);
    for (Branch branch : branches) {
      if (branch.type == type) {
        return branch;
      }
    }
    Codec codec = type.codec;
    boolean shared = Site.foldsBack(address, codec, frame.isCrowded());
    if (encoder.observer != null) {
      encoder.observer.noteType(address, codec, shared);
    }
    ValueWriter writer = shared ? type.sharedWriter : null;
    if (writer == null) {
      writer = new WriteSite(encoder, address, codec, shared).newWriter();
      if (shared) {
        type.sharedWriter = writer;
      }
    }
    int token =
        (codec.plan() == null ? codec.number() << Token.INDEX_SHIFT : 0)
            | (shared ? Token.SHARED : 0);
    // A root is number zero, and never deep.
    int maxDepth = address.holder() == null ? Encoder.UNTRACKED : Encoder.maxDepth(codec);
    Branch branch = new Branch(type, token, writer, maxDepth);
    branches.add(branch);
    return branch;
  }

  /** How many of the frame's values here are null. */
  public int nullCount() {
    if (nullTag == FIRST_CLASS_TAG) {
      return 0;
    }
    int count = 0;
    for (int i = 0; i < size; i++) {
      count += tags[i] == nullTag ? 1 : 0;
    }
    return count;
  }

  SheafException failure(Class<?> type, String reason, @Nullable Throwable cause) {
    return Site.failure("write", address, type, reason, cause);
  }

  @Override
  protected void pack(ByteSink out, Scratch scratch) {
    out.putUnsigned(size);
    if (otherTags > 0) {
      LongEncoding.pack(tags, size, out, scratch);
    }
  }

  @Override
  protected void clear() {
    if (otherTags > 0) {
      Arrays.fill(tags, 0, Math.min(size, tags.length), (char) FIRST_CLASS_TAG);
    }
    super.clear();
    for (int i = 0; i < branches.size(); i++) {
      branches.get(i).tag = NO_TAG;
    }
    for (int i = 0; otherTags > 0 && i < markers.size(); i++) {
      markers.get(i).tag = NO_TAG;
    }
    valueClass = null;
    objectClass = null;

    otherTags = 0;
    nullTag = FIRST_CLASS_TAG;
  }

  @Override
  protected void release() {
    tags = NO_TAGS;
  }
}
