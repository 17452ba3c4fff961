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
import java.util.List;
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

  final WriteBranches branches;
  private final List<WriteBranch> markers = new ArrayList<>(1);
  private final WriteBranch nulls = marker(Token.NULL, NOTHING);
  private @Nullable WriteBranch references;
  private @Nullable WriteBranch deferrals;
  private @Nullable WriteBranch absences;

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

  WritePlace(Encoder encoder, Site.Address address) {
    super(encoder.frame, ColumnKind.TAGS);
    row = frame.row.structure;
    this.encoder = encoder;
    this.address = address;
    branches = new WriteBranches(encoder, address);
  }

  @SuppressWarnings("NullAway") // Null gets a writer that ignores it.
  public void write(@Nullable Object value) {
    select(value).write(value);
  }

  public void writeNull() {
    select(null);
  }

  /** The types met here so far, in that order. */
  public List<WriteBranch> branches() {
    return branches.all;
  }

  /**
   * Like {@link #select}, for a value of a known branch whose identity means nothing. Returns
   * whether the caller is to do what the branch's writer would. If not, the value has been written.
   */
  public boolean selectsValue(WriteBranch branch, Object value) {
    return hasRoomFor(branch) ? addTag(branch) : Cold.selects(this, branch, value);
  }

  /** The same for an object that can be shared. */
  public boolean selectsObject(WriteBranch branch, Object value) {
    return (hasRoomFor(branch) && encoder.admit(value, branch.maxDepth))
        ? addTag(branch)
        : Cold.selects(this, branch, value);
  }

  private boolean hasRoomFor(WriteBranch branch) {
    return size < limit && branch.tag != WriteBranch.NO_TAG;
  }

  private boolean addTag(WriteBranch branch) {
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
    WriteBranch branch = record == null ? null : branches.known(record.getClass());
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

    static boolean selects(WritePlace place, WriteBranch branch, Object value) {
      ValueWriter writer = place.selectAny(value);
      if (writer != branch.writer) {
        writer.write(value);
      }
      return writer == branch.writer;
    }
  }

  private ValueWriter selectAny(@Nullable Object value) {
    WriteBranch branch = nulls;
    Class<?> type = null;
    if (value != null) {
      type = value.getClass();
      branch = branches.of(type);
      if (branch.maxDepth != Encoder.UNTRACKED && !encoder.admit(value, branch.maxDepth)) {
        return encoder.admitCaptured(value, branch.maxDepth)
            ? selectCaptured(branch, type)
            : encoder.repeats(value, branch.maxDepth) ? take(branch, type) : selectLink(value);
      }
    }
    return take(branch, type);
  }

  private ValueWriter selectCaptured(WriteBranch branch, Class<?> type) {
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
    WriteBranch branch = branches.of(codec);
    encoder.skipIdentity();
    take(branch, null).write(value);
  }

  /** Writes a value as a new object, whether or not the record has met it. */
  public void writeUnshared(Object value) {
    Captures.Unshared captured = value instanceof Captures.Unshared each ? each : null;
    WriteBranch branch = branches.of((captured == null ? value : captured.value()).getClass());
    if (branch.maxDepth == Encoder.UNTRACKED || !encoder.admitsUnshared(branch.maxDepth)) {
      write(captured == null ? value : encoder.captures().share(captured));
    } else {
      encoder.skipIdentity();
      take(branch, null).write(captured == null ? value : captured.state().get());
    }
  }

  /** Writes a value that was deferred here, and so has its number already. */
  void writeDeferred(Object value) {
    take(branches.of(value.getClass()), null).write(encoder.stateOf(value));
  }

  private ValueWriter selectLink(Object value) {
    WriteBranch branch;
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

  private WriteBranch marker(int number, ValueWriter writer) {
    WriteBranch marker =
        new WriteBranch(null, number << Token.INDEX_SHIFT, writer, Encoder.UNTRACKED);
    markers.add(marker);
    return marker;
  }

  private ValueWriter take(WriteBranch branch, @Nullable Class<?> type) {
    if (hasRoomFor(branch)) {
      addTag(branch);
    } else if (row.hasRoom() || frame.admitValue(row)) {
      declare(branch);
    } else {
      takeInColumn(branch, type);
    }
    return branch.writer;
  }

  private void takeInColumn(WriteBranch branch, @Nullable Class<?> type) {
    if (branch.tag == WriteBranch.NO_TAG) {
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

  private void declare(WriteBranch branch) {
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
    for (int i = 0; i < branches.all.size(); i++) {
      branches.all.get(i).tag = WriteBranch.NO_TAG;
    }
    for (int i = 0; otherTags > 0 && i < markers.size(); i++) {
      markers.get(i).tag = WriteBranch.NO_TAG;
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
