package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the values of records into frames, and decides where frames end.
 *
 * <p>Columns join a frame in the order of their first value. A reader asks for values in the order
 * written, so it meets the columns in that same order, and a frame can end between any two values.
 *
 * <p>Every decision rests on the frame's own values, never on what is left over from earlier ones:
 * equal input gives equal bytes.
 */
public final class FrameWriter {
  private static final int ROW_FRAME_RECORDS = 16;

  /**
   * The first records after a flush go into a row frame of up to this size, because a column frame
   * costs time and bytes for each column.
   */
  private static final int ROW_FRAME_BYTES = 16 << 10;

  /**
   * A row frame also ends after this many list elements, since long lists pack well in few columns.
   */
  private static final int ROW_FRAME_ELEMENTS = 256;

  /** The most that a frame takes besides its structure and its values. */
  private static final int MAX_OVERHEAD = 24;

  /** A row frame's marker, flags, count of records and checksum. */
  private static final int ROW_FRAME_OVERHEAD = 3 + Integer.BYTES;

  /** The most raw bytes under one head in a row frame. */
  static final int MAX_ROW_PIECE = Text.LONG_LENGTH - Long.BYTES;

  private static final int COLUMN_FRAME_BYTES = 192 << 10;

  // With this much in one column, a file's frame grows no larger than a stream's. More would
  // overflow the dictionaries of strings and of words, and gain nothing for numbers.
  private static final int MANY_STRINGS = 6 << 10;
  private static final int LONG_COLUMN_BYTES = 144 << 10;

  /**
   * Where a column frame ends even inside a record. Past its usual size, columns grow only a
   * little.
   */
  private static final int COLUMN_FRAME_LIMIT = 244 << 10;

  /** Columns double up to here, and then grow by quarters to stay close to the limit. */
  private static final int DOUBLING_BYTES = 48 << 10;

  /**
   * A column's first reservation. It is generous because reserving is slow, but very wide records
   * get less.
   */
  private static final int FIRST_RESERVATION_BYTES = 384;

  private static final int LEAST_GRANT = 4;

  /**
   * In a wide frame, each further column gets this much outside the frame's size. Otherwise all
   * would be too short to repay their packing.
   */
  private static final int EXTRA_COLUMN_BYTES = 128;

  private static final int MAX_EXTRA_COLUMNS = 4096;

  /** More places in one frame suggest a tree, whose columns are too short to repay their cost. */
  private static final int MANY_PLACES = 384;

  /** About what a stream's encoder takes before it has any column. */
  private static final int FIXED_BYTES = 2 << 10;

  /** The types of the frame's values. */
  public final RowPart structure = new RowPart();

  // The values of a row frame. Numbers and texts are kept apart, so that they can be split into
  // fields without the classes.
  public final RowPart rowNumbers = new RowPart();
  public final RowPart rowTexts = new RowPart();

  final LongStrings.Written longStrings = new LongStrings.Written();

  private final ByteSink rowFrame = new ByteSink();
  private final List<Sink> columns = new ArrayList<>();

  /** Every column made since the last eviction, whether or not this frame has it. */
  private final List<Sink> known = new ArrayList<>();

  private final ByteSink firstUses = new ByteSink();
  private int lastFirstUse;
  private final CRC32C crc = new CRC32C();
  private OutputStream out = Closed.STREAM;

  private long number;
  private boolean rows;
  private int flags;
  private int records;

  /** While the frame has fewer records than this, another can start without {@link #makeRoom}. */
  private int recordLimit;

  /** One if records alternate between two roots, otherwise zero. */
  private int pairMask;

  private long elements;
  private int reservedBytes;
  private int retainedBytes;
  private int columnsInLastFrame;

  /** The frame must end before another record starts. */
  private boolean full;

  /** The value of {@link #elements} at {@link #beginAttempt}, or -1 outside an attempt. */
  private long elementsBeforeAttempt = -1;

  /** The last frame sent was marked {@link Frame#MORE}, so another must follow. */
  private boolean promised;

  private int places;
  private boolean hadManyPlaces;
  private boolean crowded;
  private boolean mustForget;
  private int lastChecksum;

  /** The underlying stream has failed, and may hold part of a frame. */
  private boolean broken;

  private @Nullable Consumer<Sink> beforePacking;

  /** The size from which this frame, if it has columns, takes no more records. */
  private int columnFrameBytes = COLUMN_FRAME_BYTES;

  /** Writes only large column frames, and shows each column to an observer before it is packed. */
  public void useForFile(Consumer<Sink> observer) {
    beforePacking = observer;
    columnFrameBytes = scale() * COLUMN_FRAME_BYTES;
  }

  private boolean isForFile() {
    return beforePacking != null;
  }

  /** Multiplies the sizes of column frames, and the memory that they keep. */
  private int scale() {
    return isForFile() ? Frame.FILE_SCALE : 1;
  }

  /** Whether another record would start another frame. */
  public boolean isFull() {
    return full || isLargeEnough();
  }

  public void open(OutputStream out) {
    if (this.out != out) { // Storing a reference costs a collector barrier.
      this.out = out;
    }
    promised = false;
    broken = false;
    if (hadManyPlaces) {
      hadManyPlaces = false;
      setCrowded(false);
    }
    start(true);
  }

  /**
   * Whether an earlier frame of this stream had so many places that more types should share their
   * columns.
   */
  public boolean isCrowded() {
    return crowded;
  }

  private void setCrowded(boolean now) {
    if (crowded != now) {
      crowded = now;
      mustForget = true;
      retainedBytes = scale() * Frame.MAX_RETAINED_BYTES + 1; // Leads to makeRoom.
    }
  }

  /** Lets go of the stream. What was not flushed to it is lost. */
  public void detach() {
    out = Closed.STREAM;
  }

  int records() {
    return records;
  }

  /** Identifies the current frame. It changes whenever a frame ends. */
  public long number() {
    return number;
  }

  /** Whether the next record can simply join this frame, with no call to {@link #makeRoom}. */
  public boolean hasRoom(boolean key) {
    return records < recordLimit && (!key || (pairMask & ~records) != 0);
  }

  /**
   * Prepares for a record, ending the frame if it is large enough. Returns whether the caller
   * should drop its columns, because they exceed the stream's memory budget.
   */
  public boolean makeRoom(boolean key) {
    boolean outOfStep = key && records > 0 && (pairMask & ~records) == 0;
    if (full || outOfStep || (root() == 0 && isLargeEnough())) {
      send(Frame.MORE);
      start(false);
      setCrowded(hadManyPlaces);
    }
    pairMask |= key ? 1 : 0;
    recordLimit = rows || isLargeEnough() ? 0 : Frame.MAX_RECORDS - 1;
    if (retainedBytes <= scale() * Frame.MAX_RETAINED_BYTES || records > 0) {
      return false;
    }
    retainedBytes = known.size() * Frame.COLUMN_OVERHEAD;
    if (!mustForget && Frame.keepsColumns(retainedBytes, columnsInLastFrame)) {
      known.forEach(Sink::release);
      return false;
    }
    known.clear();
    mustForget = false;
    retainedBytes = 0;
    return true;
  }

  void register(Sink column) {
    known.add(column);
    retain(Frame.COLUMN_OVERHEAD);
  }

  /** The next record's root place: 1 for the second of a pair, otherwise 0. */
  public int root() {
    return records & pairMask;
  }

  private boolean isLargeEnough() {
    return rows
        ? records >= ROW_FRAME_RECORDS
            || elements >= ROW_FRAME_ELEMENTS
            || rowNumbers.size() + rowTexts.size() >= ROW_FRAME_BYTES
        : records >= Frame.MAX_RECORDS - 1
            || reservedBytes >= columnFrameBytes
            || hadManyPlaces != crowded;
  }

  public void endRecord() {
    longStrings.clear();
    records++;
  }

  /** Ends a record that failed. Readers never look at values past a frame's last record. */
  public void abandonRecord() {
    longStrings.clear();
    boolean spanned = (flags & Frame.CONTINUATION) != 0;
    if (records == 0) {
      start(rows);
    }
    if (spanned) {
      flags = Frame.CONTINUATION | Frame.ABANDONED;
    }
    full = spanned || records > 0;
    recordLimit = 0;
  }

  /** Sends what has been written, so that all since the last flush decodes alone. */
  public void flush() {
    if (records > 0 || promised) {
      send(0);
      start(true);
    }
  }

  /** In place of a flush, returns the stream if all of it is this one row frame. */
  public byte @Nullable [] toByteArray() {
    if (!rows) {
      return null;
    }
    byte[] bytes = new byte[rowFrameLength()];
    putRowFrame(bytes, 0);
    return bytes;
  }

  public boolean isRows() {
    return rows;
  }

  /**
   * Marks the row frame, so that what follows can be rolled back. Until {@link #endAttempt}, a
   * value that would end the frame throws.
   */
  public void beginAttempt() {
    elementsBeforeAttempt = elements;
    structure.mark();
    rowNumbers.mark();
    rowTexts.mark();
  }

  public void endAttempt(boolean keep) {
    if (!keep) {
      elements = elementsBeforeAttempt;
      structure.reset();
      rowNumbers.reset();
      rowTexts.reset();
      longStrings.clear();
    }
    elementsBeforeAttempt = -1;
  }

  /** Counts the elements of a list or an array. */
  public void noteElements(int count) {
    elements += count;
  }

  /** Notes that a reader must number the objects of this frame's records. */
  public void markLinked() {
    flags |= Frame.LINKED;
  }

  /**
   * Prepares for a value that its column has no room for, ending the frame if it is at its limit.
   * Returns whether the value goes into a row frame, and so into the given part.
   */
  public boolean admitValue(RowPart part) {
    if (rows) {
      if (part.admits()) {
        return true;
      }
      if (elementsBeforeAttempt >= 0) {
        throw RowPart.FULL;
      }
      endInsideRecord();
    } else if (reservedBytes + structure.size() >= scale() * COLUMN_FRAME_LIMIT) {
      endInsideRecord();
    }
    return false;
  }

  private void endInsideRecord() {
    records++;
    send(Frame.MORE | Frame.UNFINISHED);
    start(false);
    flags = Frame.CONTINUATION;
    full = true;
  }

  /** Returns a column's next limit: at least {@code needed} units more than it has. */
  public int reserve(Sink column, int reserved, int needed, int unitBytes) {
    if (!column.inFrame) {
      column.inFrame = true;
      columns.add(column);
      // An object file's outline holds one layout for all its blocks.
      if (column.type == ColumnKind.TAGS && ++places > MANY_PLACES && !isForFile()) {
        hadManyPlaces = true;
        recordLimit = 0;
      }
      noteFirstUse();
      if (isExtraColumn() && needed * unitBytes <= EXTRA_COLUMN_BYTES) {
        return reserved + EXTRA_COLUMN_BYTES / unitBytes;
      }
    }
    if (reserved * unitBytes >= LONG_COLUMN_BYTES
        || (column.type == ColumnKind.STRINGS && unitBytes > 1 && reserved >= MANY_STRINGS)) {
      columnFrameBytes = COLUMN_FRAME_BYTES;
    }
    int growth =
        reservedBytes < DOUBLING_BYTES
            ? Math.max(reserved, FIRST_RESERVATION_BYTES / unitBytes)
            : reserved / (reservedBytes < columnFrameBytes ? 4 : 32);
    int more = Math.max(needed, Math.max(growth, LEAST_GRANT));
    reservedBytes += more * unitBytes;
    if (reservedBytes >= columnFrameBytes) {
      recordLimit = 0;
    }
    return reserved + more;
  }

  private boolean isExtraColumn() {
    int extra = columns.size() - Frame.USUAL_COLUMNS;
    return extra > 0 && extra <= MAX_EXTRA_COLUMNS && !isForFile();
  }

  /** Notes that the record brings a column or a type into the frame, which a scan must know. */
  public void noteFirstUse() {
    if (records > lastFirstUse) {
      firstUses.putUnsigned(records - lastFirstUse);
      lastFirstUse = records;
    }
  }

  /** Starts a piece of raw bytes in a row frame, and returns where in {@link #rowTexts} it goes. */
  int addRowPiece(int length) {
    return addRowText(Text.narrowHead(length), length);
  }

  /** The same for any text. */
  int addRowText(int head, int length) {
    rowTexts.reserve(Character.BYTES + length);
    return rowTexts.addHead(head, length);
  }

  /** Counts memory that outlives the frame. */
  public void retain(int bytes) {
    retainedBytes += bytes;
  }

  /** About how much of the heap the columns and the row frame take. */
  public int heapBytes() {
    return retainedBytes + rowNumbers.array().length + rowTexts.array().length + FIXED_BYTES;
  }

  private void start(boolean asRows) {
    columnsInLastFrame = columns.size();
    if (!columns.isEmpty()) {
      for (Sink column : columns) {
        column.inFrame = false;
        column.clear();
      }
      columns.clear();
      places = 0;
      columnFrameBytes = scale() * COLUMN_FRAME_BYTES;
      firstUses.setSize(0);
      lastFirstUse = 0;
    }
    rows = asRows && !isForFile();
    structure.start(rows);
    rowNumbers.start(rows);
    rowTexts.start(rows);
    number++;
    flags = 0;
    records = 0;
    recordLimit = rows && retainedBytes <= Frame.MAX_RETAINED_BYTES ? 1 : 0;
    pairMask = 0;
    elements = 0;
    reservedBytes = 0;
    full = false;
  }

  private void send(int endFlags) {
    if (broken) {
      throw new UncheckedIOException(new IOException("The stream failed at an earlier write"));
    }
    broken = true; // Until the frame has left whole.
    if (rows) {
      int length = rowFrameLength();
      rowFrame.setSize(0);
      putRowFrame(rowFrame.reserve(length), endFlags);
      rowFrame.setSize(length);
      write(rowFrame);
      if ((endFlags & Frame.MORE) != 0) {
        rowFrame.shrinkTo(RowPart.MAX_IDLE);
      }
    } else {
      OutOfLine.sendColumns(this, endFlags);
    }
    broken = false;
    promised = (endFlags & Frame.MORE) != 0;
  }

  private int rowFrameLength() {
    int data = ByteSink.sectionLength(rowNumbers.size()) + rowTexts.size();
    return ROW_FRAME_OVERHEAD
        + ByteSink.sectionLength(structure.size())
        + ByteSink.sectionLength(data);
  }

  private void putRowFrame(byte[] bytes, int endFlags) {
    int end =
        FrameView.putRowData(rowNumbers, rowTexts, bytes, putHeader(bytes, endFlags | Frame.ROWS));
    LittleEndian.putInt(bytes, end, nextChecksum(bytes, end));
  }

  void sendColumns(int endFlags) {
    try (PackingBuffers buffers = PackingBuffers.borrow()) {
      if (isForFile()) {
        buffers.scratch.favourScans();
      }
      ByteSink frame = buffers.frame;
      frame.setSize(0);
      frame.setSize(putHeader(frame.reserve(MAX_OVERHEAD + structure.size()), endFlags));
      int data = frame.beginSection();
      if (lastFirstUse > 0 && pairMask == 0) {
        frame.putUnsigned(1 + firstUses.size());
        frame.putByte(ColumnKind.FIRST_USES.code);
        frame.putBytes(firstUses.array(), 0, firstUses.size());
      }
      for (Sink column : columns) {
        if (beforePacking != null) {
          beforePacking.accept(column);
        }
        int section = frame.beginSection();
        frame.putByte(column.type.code);
        column.pack(frame, buffers.scratch);
        frame.endSection(section);
      }
      frame.endSection(data);
      frame.putInt(nextChecksum(frame.array(), frame.size()));
      write(frame);
    }
  }

  private int nextChecksum(byte[] frame, int length) {
    lastChecksum =
        promised
            ? Frame.checksumAfter(lastChecksum, crc, frame, 0, length)
            : Frame.checksum(crc, frame, 0, length);
    return lastChecksum;
  }

  /** Returns where the header ends. */
  private int putHeader(byte[] bytes, int endFlags) {
    bytes[0] = (byte) (Frame.MAGIC | Frame.VERSION);
    bytes[1] = (byte) (flags | endFlags | pairMask * Frame.PAIRED);
    int at = ByteSink.putUnsigned(bytes, 2, (flags & Frame.CONTINUATION) == 0 ? records : 0);
    return structure.copyTo(bytes, ByteSink.putUnsigned(bytes, at, structure.size()));
  }

  private void write(ByteSink frame) {
    try {
      out.write(frame.array(), 0, frame.size());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Closed extends OutputStream {
    static final OutputStream STREAM = new Closed();

    @Override
    public void write(int b) throws IOException {
      throw new IOException("The writer is closed");
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      write(0);
    }
  }
}
