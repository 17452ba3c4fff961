package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.frame.ColumnKind;
import dev.sheaf.internal.frame.FrameView;
import java.io.IOException;
import java.io.OutputStream;

/** Recognises content, and writes it as blocks. */
final class BlockWriter {
  /** Fewer rows do not repay the headers of their columns. */
  private static final int MIN_ROWS = 4;

  /** A shorter text costs a scan little, and compresses better with its neighbours. */
  private static final int MIN_APART = 4 << 10;

  private static final int MAX_FALSE_FRAMES = 64;

  private final OutputStream out;
  private final boolean zstd;
  private final Lz4Fallback fallback;
  private final Backoff backoff;
  private final ChecksumChain chain = new ChecksumChain();

  /** How many coming bytes finish a row that was too large to wait for. */
  private int restOfRow;

  /** The layout of the rows that were packed last. */
  private BlockType layout = BlockType.ROWS;

  private boolean holdsFrames;
  private boolean ended;
  private long written;
  private boolean wroteColumns;

  /** Set while content is going out, so that it stays set if that fails in any way. */
  private boolean broken;

  BlockWriter(OutputStream out, boolean zstd, Lz4Fallback fallback, Backoff backoff) {
    this.backoff = backoff;
    this.out = out;
    this.fallback = fallback;
    this.zstd = zstd;
  }

  /**
   * Writes the start of some content, and returns how much. Unless told to write it all, it leaves
   * an unfinished record for the next call. The array must reach {@link TextPacker#SLACK} past it.
   */
  int write(byte[] bytes, int size, boolean all, boolean last) throws IOException {
    begin();
    try (BlockContext context = BlockContext.borrow()) {
      context.scratch.leaveProse(zstd);
      context.backoff = backoff;
      int done = Math.min(restOfRow, size);
      restOfRow -= done;
      putBytes(bytes, 0, done, last && done == size, context);
      while (done < size && (all || done < size / 2)) {
        done = putRun(bytes, done, size, last, context);
      }
      if (last && !ended) {
        context.segments.clear();
        putBlock(bytes, 0, 0, true, context);
      }
      broken = false;
      return done;
    }
  }

  /** How many bytes have gone out. */
  long written() {
    return written;
  }

  /** Whether any records went out as columns. */
  boolean wroteColumns() {
    return wroteColumns;
  }

  private void begin() throws IOException {
    if (broken) { // Going on could repeat or skip content, in a stream that looks whole.
      throw new IOException("The stream failed at an earlier write");
    }
    broken = true;
  }

  /** Writes what stands at an offset, and returns where that ends. */
  private int putRun(byte[] bytes, int from, int to, boolean last, BlockContext context)
      throws IOException {
    context.ints.giveBackTo(0);
    FramePacker frames = context.framePacker;
    int end = frames.scan(bytes, from, to);
    if (end > from) {
      holdsFrames = true;
      return frames.foundGroups()
          ? putRecords(frames, bytes, from, end, last && end == to, context)
          : putBytes(bytes, from, end, last && end == to, context);
    }
    if (holdsFrames) {
      end = nextFrame(bytes, from, to, context.frame);
      return putBytes(bytes, from, end, last && end == to, context);
    }
    return putRows(bytes, from, to, last, context);
  }

  /** Finds a way back into step after a frame that was too large to wait for. */
  private static int nextFrame(byte[] bytes, int from, int to, FrameView frame) {
    for (int at = from + 1, tries = 0; at < to && tries < MAX_FALSE_FRAMES; at++) {
      if (frame.parse(bytes, at, to)) {
        if (frame.hasRightChecksum() || frame.followsPreviousFrame()) {
          return at;
        }
        tries++;
      }
    }
    return to;
  }

  private int putRows(byte[] bytes, int from, int to, boolean last, BlockContext context)
      throws IOException {
    RowRun plain = new RowRun(BlockType.ROWS, bytes, from, to, context);
    RowRun run = plain;
    // A spill's rows come after a count of them.
    for (int skip = 0; run.count() < MIN_ROWS && skip <= Integer.BYTES; skip += Integer.BYTES) {
      run = new RowRun(BlockType.SORTED_ROWS, bytes, from + skip, to, context);
    }
    if (run.count() >= MIN_ROWS) {
      putBytes(bytes, from, run.start, false, context);
      layout = run.type();
      return putRecords(run, bytes, run.start, run.end, last && run.end == to, context);
    }
    if (!last) { // These may be large rows: stay in step with them.
      RowRun few = layout == BlockType.ROWS ? plain : new RowRun(layout, bytes, from, to, context);
      if (few.pending >= 0 && few.count() > 0) {
        return putBytes(bytes, from, few.end, false, context);
      }
      restOfRow = Math.max(0, few.pending - (to - from));
    }
    return putBytes(bytes, from, to, last, context);
  }

  /** Whether a piece is exactly one column frame. */
  static boolean isColumnFrame(byte[] bytes, int from, int to) {
    if (to - from > BlockType.MAX_FRAME || !FrameView.startsFrame(bytes[from])) {
      return false;
    }
    FrameView frame = new FrameView();
    return frame.parse(bytes, from, to) && !frame.isRows() && frame.length() == to - from;
  }

  /** Writes a column frame. Only its strings and raw bytes are left to compress. */
  void writeColumnFrame(byte[] bytes, int from, int to, boolean textsApart) throws IOException {
    begin();
    try (BlockContext context = BlockContext.borrow()) {
      markTexts(bytes, from, to, textsApart, context);
      putBlock(bytes, from, to, false, context);
      broken = false;
    }
  }

  private static void markTexts(
      byte[] bytes, int from, int to, boolean apart, BlockContext context) {
    FrameView frame = context.frame;
    frame.parse(bytes, from, to);
    context.segments.clear();
    context.segments.markText(from, from + frame.headerLength());
    try {
      for (ByteSource column = new ByteSource(); frame.data.remaining() > 0; ) {
        frame.data.getSection(column);
        int start = column.take(0);
        int end = frame.data.take(0);
        if (ColumnKind.isCompressible(column.copy())) {
          int text = apart ? ColumnKind.textLength(column, context.scratch) : 0;
          if (text >= Math.max(MIN_APART, (end - start) / 2)) {
            context.segments.markApart(end - text, end);
          } else {
            context.segments.markText(start, end);
          }
        }
      }
    } catch (MalformedException ignored) {
      // Whatever this is, it is still stored whole.
    }
  }

  private int putBytes(byte[] bytes, int from, int to, boolean last, BlockContext context)
      throws IOException {
    if (to > from) {
      context.segments.clear();
      context.segments.markText(from, to);
      putBlock(bytes, from, to, last, context);
    }
    return to;
  }

  /** Writes records as columns or whole under LZ4, whichever seems or proves to be smaller. */
  private int putRecords(
      RecordRun run, byte[] bytes, int from, int to, boolean last, BlockContext context)
      throws IOException {
    int size = to - from;
    int estimate = run.estimateLz4(context.estimator);
    ByteSink whole = context.lz4Block;
    boolean tried = fallback.startsWithLz4(size, run.count(), estimate);
    if (tried) {
      encodeWhole(run, bytes, from, to, context);
      if (fallback.acceptsLz4(whole.size(), size, run.count())) {
        send(whole, last, context);
        return to;
      }
    }
    int columns = encodeColumns(run, size, context);
    if (!tried && fallback.shouldTryLz4(columns, estimate)) {
      encodeWhole(run, bytes, from, to, context);
      tried = true;
    }
    if (tried) {
      fallback.learn(size, estimate, whole.size(), columns);
    }
    boolean columnsLost = tried && whole.size() < columns;
    wroteColumns |= !columnsLost;
    send(columnsLost ? whole : context.block, last, context);
    return to;
  }

  /** Fills the context's block and returns its size, or a size that loses to any other. */
  private int encodeColumns(RecordRun run, int size, BlockContext context) {
    context.rollBack(0);
    backoff.startColumns();
    run.packColumns();
    ByteSink body = context.body;
    boolean fits = body.size() <= BlockType.MAX_CONTENT;
    if (fits) {
      encode(run.type(), size, body.array(), 0, body.size(), context.segments, context.block);
    }
    backoff.endColumns();
    return fits ? context.block.size() : Integer.MAX_VALUE;
  }

  /** Fills the context's LZ4 block. */
  private void encodeWhole(RecordRun run, byte[] bytes, int from, int to, BlockContext context) {
    context.rollBack(0);
    ByteSink body = context.body;
    Segments segments = context.segments;
    if (run.packWhole()) {
      encode(run.type(), to - from, body.array(), 0, body.size(), segments, context.lz4Block);
    } else {
      segments.markText(from, to);
      encode(BlockType.BYTES, to - from, bytes, from, to, segments, context.lz4Block);
    }
  }

  /** Writes a block of bytes that have their text marked in the context's segments. */
  private void putBlock(byte[] bytes, int from, int to, boolean last, BlockContext context)
      throws IOException {
    encode(BlockType.BYTES, to - from, bytes, from, to, context.segments, context.block);
    send(context.block, last, context);
  }

  /** Makes a block, all but for its checksum and the mark of a stream's last. */
  private void encode(
      BlockType type,
      int contentSize,
      byte[] body,
      int from,
      int to,
      Segments segments,
      ByteSink block) {
    block.setSize(0);
    block.putByte(BlockType.MAGIC | BlockType.VERSION);
    block.putByte(type.code);
    int section = block.beginSection();
    block.putUnsigned(contentSize);
    segments.write(body, from, to, zstd, backoff, block);
    block.endSection(section);
  }

  private void send(ByteSink block, boolean last, BlockContext context) throws IOException {
    block.array()[1] |= (byte) (last ? BlockType.LAST : 0);
    block.putInt(chain.next(block.array(), block.size(), last, context.crc));
    ended = last;
    written += block.size();
    out.write(block.array(), 0, block.size());
  }
}
