package dev.sheaf.internal.frame;

import dev.sheaf.DamagedDataException;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.encoding.Text;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Hands a frame's values to the columns that ask for them. The mirror of {@link FrameWriter}. */
public final class FrameReader {
  /** What {@link #beginRecord} returns after the last record. */
  public static final int END = -1;

  /** Unpacked values take more room than a writer reserved for them. */
  private static final int MAX_RETAINED_BYTES = 2 * Frame.MAX_RETAINED_BYTES;

  private static final int MAY_LINK = Frame.LINKED | Frame.UNFINISHED | Frame.CONTINUATION;

  private final FrameInput input = new FrameInput();

  /** The types of the frame's values. */
  public final ByteSource structure = input.structure;

  /** The columns, or the texts of a row frame. */
  public final ByteSource data = input.data;

  /** The numbers of a row frame; otherwise empty. */
  public final ByteSource rowNumbers = new ByteSource();

  final LongStrings.Read longStrings = new LongStrings.Read();

  private final List<Source> columns = new ArrayList<>();
  private final ByteSource section = new ByteSource();

  private final ByteSource firstUses = new ByteSource();
  private boolean scanned;
  private boolean sparse;

  private long number;
  private int flags;
  private int records;
  private int begun;
  private int plainRecords;
  private int pairMask;
  private int valueAllowance;
  private int retainedBytes;
  private int maxRetainedBytes = MAX_RETAINED_BYTES;
  private int columnsInLastFrame;

  /** How much of the retained memory is in the columns' arrays. */
  private int arrayBytes;

  /**
   * Every column made since the last eviction. The references are weak, because the decoder may
   * drop some earlier.
   */
  private final List<WeakReference<Source>> known = new ArrayList<>();

  private @Nullable BiConsumer<Source, ByteSource> beforeUnpacking;

  /** Shows an observer each column with its bytes. */
  public void beforeUnpacking(BiConsumer<Source, ByteSource> observer) {
    beforeUnpacking = observer;
  }

  /** Keeps arrays for an object file's large frames, until the input is detached. */
  public void expectFileFrames() {
    maxRetainedBytes = Frame.FILE_SCALE * MAX_RETAINED_BYTES;
  }

  public void open(InputStream in) {
    input.open(in);
  }

  public void open(byte[] bytes, int offset, int length) {
    input.open(bytes, offset, length);
  }

  /**
   * The short way to open an array that is one record in one row frame. Returns false for any other
   * input, sound or not. Otherwise {@link #beginSingle} and {@link #endSingle} must follow.
   */
  public boolean openSingle(byte[] bytes, int offset, int length) {
    return input.openSingle(bytes, offset, length);
  }

  public void beginSingle() {
    number++;
    flags = Frame.ROWS;
    records = 1;
    begun = 1;
    input.splitSingle();
    data.getSection(rowNumbers);
  }

  public void endSingle() {
    longStrings.clear();
    if (!columns.isEmpty()) {
      leaveFrame();
    }
  }

  /** Lets go of the input. */
  public void detach() {
    maxRetainedBytes = MAX_RETAINED_BYTES;
    leaveFrame();
    longStrings.clear();
    if (input.detach()) {
      structure.clear();
      data.clear();
      section.clear();
      firstUses.clear();
      rowNumbers.clear();
    }
  }

  /** Whether it is known, without reading further, that no record follows. */
  public boolean isAtEnd() {
    return begun == records && (flags & (Frame.MORE | Frame.UNFINISHED)) == 0 && input.isLast();
  }

  /** Identifies the current frame. It changes whenever a frame ends. */
  public long number() {
    return number;
  }

  /** The current frame's format version. All the frames of one record have the same. */
  public int version() {
    return input.version;
  }

  /** Whether the current exception came from the underlying stream. */
  public boolean streamFailed() {
    return input.streamFailed();
  }

  /** An error about the current frame. */
  public DamagedDataException damaged(String problem) {
    return input.damaged(problem);
  }

  public long offset() {
    return input.offset();
  }

  /** Whether the caller should drop its columns, because they exceed the stream's memory budget. */
  public boolean shouldEvict() {
    // A scan takes its columns before its first record begins.
    if (retainedBytes <= maxRetainedBytes || begun != (scanned ? 0 : 1)) {
      return false;
    }
    retainedBytes -= arrayBytes;
    arrayBytes = 0;
    if (Frame.keepsColumns(retainedBytes, columnsInLastFrame)) {
      releaseIdleColumns();
      return false;
    }
    known.clear();
    retainedBytes = 0;
    return true;
  }

  private void releaseIdleColumns() {
    for (WeakReference<Source> reference : known) {
      Source column = reference.get();
      if (column != null && !column.inFrame) {
        column.release();
      }
    }
  }

  void register(Source column) {
    known.add(new WeakReference<>(column));
    retain(Frame.COLUMN_OVERHEAD);
  }

  void retainArray(int bytes) {
    arrayBytes += bytes;
    retain(bytes);
  }

  /** Whether a record here may refer back to its objects. One that spans frames always may. */
  public boolean isLinked() {
    return (flags & MAY_LINK) != 0;
  }

  /** Starts a record, and returns its root place or {@link #END}. */
  public int beginRecord() {
    longStrings.clear();
    while (begun == records) {
      if (!nextFrame(false)) {
        return END;
      }
    }
    plainRecords = isLinked() ? 0 : records;
    return begun++ & pairMask;
  }

  /** The fast path of {@link #beginRecord}. Returns {@link #END} wherever that method is needed. */
  public int beginPlainRecord() {
    return begun < plainRecords ? begun++ & pairMask : END;
  }

  /** Turns the fast path off, so that the next record goes through {@link #beginRecord}. */
  public void stop() {
    plainRecords = 0;
  }

  /** Whether the next text stands in this frame's {@link #data}, as in a row frame. */
  boolean hasRowText() {
    return (flags & Frame.ROWS) != 0 && data.remaining() > 0;
  }

  /** Reads the head of a piece of raw bytes in a row frame, and returns its length. */
  int nextRowPiece() {
    return Text.byteCount(data.getCount(Text.narrowHead(RowFrame.MAX_PIECE)));
  }

  /** Whether this is a row frame that holds all of its records, and no links. */
  public boolean isPlainRows() {
    return (flags & (Frame.ROWS | MAY_LINK)) == Frame.ROWS;
  }

  /** Whether the next type stands by itself in this frame's structure, as in a row frame. */
  public boolean hasRowType() {
    return (flags & Frame.ROWS) != 0 && structure.remaining() > 0;
  }

  /**
   * Fills a column that has run out. If this frame has nothing for it, the writer ended the frame
   * at this very value.
   */
  public void refill(Source column) {
    if (column.isHeld()) {
      column.unpackHeld();
      if (column.position < column.size) {
        return;
      }
    }
    while (column.inFrame || (flags & Frame.ROWS) != 0 || data.remaining() == 0) {
      if (begun < records || (flags & Frame.UNFINISHED) == 0) {
        throw new MalformedException("a record needs more values than its frame holds");
      }
      nextFrame(true);
      if ((flags & Frame.ABANDONED) != 0) {
        throw new AbandonedRecord();
      }
    }
    bind(column);
    column.unpackHeld();
  }

  /**
   * Has a column cleared when this frame ends, so that its part of a row frame cannot leak into a
   * later frame or stream.
   */
  void clearWithFrame(Source column) {
    columns.add(column);
  }

  /** Gives a column the frame's next section. */
  void bind(Source column) {
    column.inFrame = true;
    columns.add(column);
    data.getSection(section);
    if (section.getByte() != column.type.code) {
      throw new MalformedException(
          "a column holds another type than its place in the record needs");
    }
    if (beforeUnpacking != null) {
      beforeUnpacking.accept(column, section.copy());
    }
    if (scanned) {
      column.hold(section.copy());
    } else {
      unpack(column, section);
    }
  }

  public void unpack(Source column, ByteSource bytes) {
    try (PackingBuffers buffers = PackingBuffers.borrow()) {
      column.unpack(bytes, buffers.scratch);
    }
  }

  /**
   * Moves to a frame that has a record left. Returns {@link #END} if there is none, and otherwise
   * how many of the next records a scan can filter by column, which may be zero.
   */
  public int beginScan() {
    while (begun == records) {
      if (!nextFrame(false)) {
        return END;
      }
    }
    int whole = (flags & Frame.UNFINISHED) == 0 ? records : records - 1;
    scanned |= begun == 0 && whole > 1 && (flags & (Frame.ROWS | Frame.PAIRED)) == 0;
    return scanned && begun == 0 ? whole : 0;
  }

  /** The distance to the next record that brings a column or a type into the frame, or zero. */
  public int nextFirstUse() {
    return firstUses.remaining() == 0 ? 0 : firstUses.getCount(Frame.MAX_RECORDS);
  }

  /** Takes all columns back to their first values. */
  public void rewind() {
    columns.forEach(Source::rewind);
  }

  /** Says whether so few of the frame's records will be read that unpacking would not pay. */
  public void setSparse(boolean sparse) {
    this.sparse = sparse;
  }

  /** Counts records whose values have been skipped, or will never be asked for. */
  public void pass(int skipped) {
    begun += skipped;
  }

  /** Whether the frame's last record goes on in the next. */
  public boolean isUnfinished() {
    return (flags & Frame.UNFINISHED) != 0;
  }

  void expand(ByteSource text) {
    input.expand(text);
  }

  public boolean isScanned() {
    return scanned;
  }

  boolean isSparse() {
    return sparse;
  }

  boolean hasUnusedColumns() {
    return data.remaining() > 0;
  }

  /** Reads how many values a column holds. */
  public int valueCount(ByteSource column) {
    int count = column.getCount(valueAllowance);
    valueAllowance -= count;
    return count;
  }

  /** Counts memory that outlives the frame. */
  public void retain(int bytes) {
    retainedBytes += bytes;
  }

  private boolean nextFrame(boolean continuation) {
    boolean promised = (flags & (Frame.MORE | Frame.UNFINISHED)) != 0;
    leaveFrame();
    if (!input.next(promised)) {
      if (promised) {
        throw damaged("the data is cut off between two frames");
      }
      return false;
    }
    flags = input.flags;
    records = input.records;
    pairMask = (flags & Frame.PAIRED) == 0 ? 0 : 1;
    if ((flags & ~Frame.KNOWN_FLAGS) != 0) {
      throw damaged("the frame has flags that this release does not know");
    }
    if (continuation != ((flags & Frame.CONTINUATION) != 0) || (continuation && records > 0)) {
      throw damaged("the frame does not belong after the one before it");
    }
    if ((flags & Frame.ROWS) != 0) {
      data.getSection(rowNumbers);
      columnsInLastFrame = 0;
    } else {
      takeFirstUses();
    }
    return true;
  }

  private void takeFirstUses() {
    firstUses.clear();
    if (data.remaining() > 0) {
      ByteSource rest = data.copy();
      rest.getSection(section);
      if (section.getByte() == ColumnKind.FIRST_USES.code) {
        section.getRest(firstUses);
        rest.getRest(data);
      }
    }
  }

  private void leaveFrame() {
    if (!columns.isEmpty()) {
      for (Source column : columns) {
        column.inFrame = false;
        column.clear();
      }
      columnsInLastFrame = columns.size();
      columns.clear();
    }
    number++;

    scanned = false;
    sparse = false;
    rowNumbers.take(rowNumbers.remaining());
    flags = 0;
    records = 0;
    begun = 0;
    plainRecords = 0;
    valueAllowance = Frame.MAX_VALUES;
  }

  /** Unwinds the reading of a record that its writer gave up. */
  public static final class AbandonedRecord extends RuntimeException {
    private AbandonedRecord() {
      super(null, null, false, false);
    }
  }
}
