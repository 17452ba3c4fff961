package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.LittleEndian;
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
  /** The most that a frame takes besides its structure and its values. */
  private static final int MAX_OVERHEAD = 24;

  /** More places in one frame suggest a tree, whose columns are too short to repay their cost. */
  private static final int MANY_PLACES = 384;

  /** About what a stream's encoder takes before it has any column. */
  private static final int FIXED_BYTES = 2 << 10;

  public final RowFrame row = new RowFrame();
  final LongStrings.Written longStrings = new LongStrings.Written();

  private final ColumnRoom room = new ColumnRoom();
  private final ByteSink joinedRow = new ByteSink();
  private final List<Sink> columns = new ArrayList<>();

  /** Every column made since the last eviction, whether or not this frame has it. */
  private final List<Sink> known = new ArrayList<>();

  private final ByteSink firstUses = new ByteSink();
  private int lastFirstUse;
  private final CRC32C crc = new CRC32C();
  private OutputStream out = Closed.STREAM;

  private long number;
  private int flags;
  private int records;

  /** While the frame has fewer records than this, another can start without {@link #makeRoom}. */
  private int recordLimit;

  /** One if records alternate between two roots, otherwise zero. */
  private int pairMask;

  private int retainedBytes;
  private int columnsInLastFrame;

  /** The frame must end before another record starts. */
  private boolean full;

  /** The last frame sent was marked {@link Frame#MORE}, so another must follow. */
  private boolean promised;

  private int places;
  private boolean hadManyPlaces;
  private boolean crowded;
  private boolean mustForget;
  private int lastChecksum;

  /** The underlying stream has failed, and may hold part of a frame. */
  private boolean broken;

  /** See {@link #beginSingle}. */
  private boolean takesSingle;

  private @Nullable Consumer<Sink> beforePacking;

  /** Writes only large column frames, and shows each column to an observer before it is packed. */
  public void useForFile(Consumer<Sink> observer) {
    beforePacking = observer;
    room.useForFile();
  }

  private boolean isForFile() {
    return beforePacking != null;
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
    takesSingle = false;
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
      retainedBytes = room.scale() * Frame.MAX_RETAINED_BYTES + 1; // Leads to makeRoom.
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
    recordLimit = row.isOpen() || isLargeEnough() ? 0 : Frame.MAX_RECORDS - 1;
    if (retainedBytes <= room.scale() * Frame.MAX_RETAINED_BYTES || records > 0) {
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
    return row.isOpen()
        ? row.isLargeEnough(records)
        : records >= Frame.MAX_RECORDS - 1 || room.isLargeEnough() || hadManyPlaces != crowded;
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
      start(row.isOpen());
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
    if (!row.isOpen()) {
      return null;
    }
    byte[] bytes = new byte[row.length(0)];
    putRowFrame(bytes, 0);
    takesSingle = retainedBytes <= Frame.MAX_RETAINED_BYTES;
    return bytes;
  }

  /**
   * Starts an attempt at a stream of one record in a row frame. Returns false unless the last
   * stream was such a one too, which has left nothing else to reset.
   */
  public boolean beginSingle() {
    if (takesSingle) {
      number++;
      row.restartForAttempt();
    }
    return takesSingle;
  }

  /** Returns the stream, given the start of its structure. */
  public byte[] endSingle(byte[] rootType) {
    longStrings.clear();
    byte[] bytes = new byte[row.length(rootType.length)];
    int at = Frame.putHeader(bytes, Frame.ROWS, 1, rootType.length + row.structure.size());
    int end = row.copyTo(bytes, ByteSink.copy(rootType, rootType.length, bytes, at));
    LittleEndian.putInt(bytes, end, Frame.checksum(crc, bytes, 0, end));
    return bytes;
  }

  /** Ends what {@link RowFrame#beginAttempt} began, or gives up a single record. */
  public void endAttempt(boolean keep) {
    row.endAttempt(keep);
    if (!keep) {
      longStrings.clear();
    }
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
    if (row.isOpen() && row.admits(part)) {
      return true;
    }
    if (row.isOpen() || room.isExhausted(row.structure.size())) {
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
    int more =
        column.inFrame
            ? room.grant(column.type, reserved, needed, unitBytes)
            : room.grantFirst(join(column), column.type, needed, unitBytes);
    if (room.isLargeEnough()) {
      recordLimit = 0;
    }
    return reserved + more;
  }

  /** Adds a column to the frame, and returns how many it now has. */
  private int join(Sink column) {
    column.inFrame = true;
    columns.add(column);
    // An object file's outline holds one layout for all its blocks.
    if (column.type == ColumnKind.TAGS && ++places > MANY_PLACES && !isForFile()) {
      hadManyPlaces = true;
      recordLimit = 0;
    }
    noteFirstUse();
    return columns.size();
  }

  /** Notes that the record brings a column or a type into the frame, which a scan must know. */
  public void noteFirstUse() {
    if (records > lastFirstUse) {
      firstUses.putUnsigned(records - lastFirstUse);
      lastFirstUse = records;
    }
  }

  /** Counts memory that outlives the frame. */
  public void retain(int bytes) {
    retainedBytes += bytes;
  }

  /** About how much of the heap the columns and the row frame take. */
  public int heapBytes() {
    return retainedBytes + row.heapBytes() + FIXED_BYTES;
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
      room.start();
      firstUses.setSize(0);
      lastFirstUse = 0;
    }
    row.start(asRows && !isForFile());
    number++;
    flags = 0;
    records = 0;
    recordLimit = row.isOpen() && retainedBytes <= Frame.MAX_RETAINED_BYTES ? 1 : 0;
    pairMask = 0;
    full = false;
  }

  private void send(int endFlags) {
    if (broken) {
      throw new UncheckedIOException(new IOException("The stream failed at an earlier write"));
    }
    broken = true; // Until the frame has left whole.
    if (row.isOpen()) {
      int length = row.length(0);
      joinedRow.setSize(0);
      putRowFrame(joinedRow.reserve(length), endFlags);
      joinedRow.setSize(length);
      write(joinedRow);
      if ((endFlags & Frame.MORE) != 0) {
        joinedRow.shrinkTo(RowPart.MAX_IDLE);
      }
    } else {
      OutOfLine.sendColumns(this, endFlags);
    }
    broken = false;
    promised = (endFlags & Frame.MORE) != 0;
  }

  private void putRowFrame(byte[] bytes, int endFlags) {
    int end = row.copyTo(bytes, putHeader(bytes, endFlags | Frame.ROWS));
    LittleEndian.putInt(bytes, end, nextChecksum(bytes, end));
  }

  void sendColumns(int endFlags) {
    try (PackingBuffers buffers = PackingBuffers.borrow()) {
      if (isForFile()) {
        buffers.scratch.favourScans();
      }
      ByteSink frame = buffers.frame;
      frame.setSize(0);
      byte[] bytes = frame.reserve(MAX_OVERHEAD + row.structure.size());
      frame.setSize(row.structure.copyTo(bytes, putHeader(bytes, endFlags)));
      int data = frame.beginSection();
      if (lastFirstUse > 0 && pairMask == 0) {
        frame.putUnsigned(1 + firstUses.size());
        frame.putByte(ColumnKind.FIRST_USES.code);
        frame.putBytes(firstUses.array(), 0, firstUses.size());
      }
      for (Sink column : columns) {
        column.leaveGroup();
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

  /** Returns where the structure goes. */
  private int putHeader(byte[] bytes, int endFlags) {
    return Frame.putHeader(
        bytes,
        flags | endFlags | pairMask * Frame.PAIRED,
        (flags & Frame.CONTINUATION) == 0 ? records : 0,
        row.structure.size());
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
