package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.MalformedException;
import java.util.Arrays;

/**
 * A run of records as Spark streams them: a big-endian length, in a sorter's spill a sort prefix,
 * and a row. Where an aggregation spills, the record is a key's length, a key row and a value row.
 */
final class RowRun implements RecordRun {
  private static final int MAX_RECORD = 1 << 28;

  /** A length and one word. */
  private static final int MIN_RECORD = Integer.BYTES + Long.BYTES;

  private static final int CACHE_LINE = 64;

  /** By now it is plain that the bytes are rows, and how long those are. */
  private static final int ROWS_BEFORE_PREFETCH = 8;

  private final BlockType type;
  private final Spans records;

  final int start;

  /** Where the last whole record ends. */
  int end;

  /**
   * The size of the incomplete record after {@link #end}, if known; -1 if what follows is no row.
   */
  int pending;

  private final byte[] bytes;
  private final BlockContext context;

  /** Finds the longest run at an offset. */
  RowRun(BlockType type, byte[] bytes, int from, int to, BlockContext context) {
    this.context = context;
    this.type = type;
    this.bytes = bytes;
    start = from;
    records = context.ints.spans(Math.max(to - from, 0) / MIN_RECORD);
    scan(from, to);
  }

  private void scan(int from, int to) {
    int[] starts = records.starts;
    int[] lengths = records.lengths;
    int header = headerSize(type);
    int remainder =
        type == BlockType.SORTED_ROWS && to - from >= header ? lengthAt(from) & Integer.BYTES : 0;
    int count = 0;
    int at = from;
    while (to - at >= header + Integer.BYTES) {
      int length = lengthAt(at);
      if (length <= 0
          || length > MAX_RECORD
          || (length & (Long.BYTES - 1)) != remainder
          || (remainder != 0 && !holdsKey(at + header, length))) {
        pending = -1;
        break;
      }
      if (header + length > to - at) {
        pending = header + length;
        break;
      }
      starts[count] = at + header;
      lengths[count++] = length;
      at += header + length;
      if (count == ROWS_BEFORE_PREFETCH && at - from >= count * CACHE_LINE) {
        prefetch(at, to);
      }
    }
    records.count = count;
    end = at;
  }

  /**
   * Loads the bytes into the cache. Each row's length says where the next one is, so otherwise long
   * rows would wait for memory one at a time.
   */
  private void prefetch(int from, int to) {
    int sum = 0;
    for (int at = from; at < to; at += CACHE_LINE) {
      sum += bytes[at];
    }
    context.prefetched = sum;
  }

  private int lengthAt(int offset) {
    return Integer.reverseBytes(LittleEndian.getInt(bytes, offset));
  }

  private static int headerSize(BlockType type) {
    return Integer.BYTES + (type == BlockType.SORTED_ROWS ? Long.BYTES : 0);
  }

  private boolean holdsKey(int record, int length) {
    int keyLength = LittleEndian.getInt(bytes, record);
    return keyLength >= 0 && keyLength % Long.BYTES == 0 && keyLength < length;
  }

  @Override
  public BlockType type() {
    return type;
  }

  @Override
  public int count() {
    return records.count;
  }

  @Override
  public int estimateLz4(Lz4Estimator estimator) {
    return estimator.estimate(bytes, start, end, records.count, Integer.BYTES);
  }

  @Override
  public boolean packWhole() {
    return false;
  }

  @Override
  public void packColumns() {
    ByteSink out = context.body;
    RowPacker packer = new RowPacker(bytes, context);
    int count = records.count;
    out.putUnsigned(count);
    context.numbers.packLengths(records);
    if (type == BlockType.SORTED_ROWS) {
      long[] prefixes = context.scratch.borrow(count);
      for (int i = 0; i < count; i++) {
        prefixes[i] =
            Long.reverseBytes(LittleEndian.getLong(bytes, records.starts[i] - Long.BYTES));
      }
      LongEncoding.pack(prefixes, count, out, context.scratch);
      context.scratch.giveBack();
    }
    if (records.lengths[0] % Long.BYTES == 0) {
      packer.packRows(records);
      return;
    }
    Spans keys = context.ints.spans(count);
    for (int i = 0; i < count; i++) {
      keys.starts[i] = records.starts[i] + Integer.BYTES;
      keys.lengths[i] = LittleEndian.getInt(bytes, records.starts[i]);
    }
    context.numbers.packLengths(keys);
    packer.packRows(keys);
    packer.packRows(records.after(keys, context.ints));
  }

  /** Restores a run of the given size into an empty sink. */
  static void unpack(
      BlockType type, ByteSource in, int size, ByteSink content, BlockContext context) {
    byte[] bytes = content.reserve(size + TextPacker.SLACK);
    Arrays.fill(bytes, 0, size, (byte) 0);
    content.setSize(size);
    RowUnpacker unpacker = new RowUnpacker(in, bytes, context);
    int header = headerSize(type);
    int count = in.getCount(size / header);
    Spans records = context.numbers.unpackLengths(in, count);
    int end = 0;
    for (int i = 0; i < count; i++) {
      records.starts[i] = end + header;
      end = ByteSource.checkCount((long) end + header + records.lengths[i], size);
      LittleEndian.putInt(
          bytes, records.starts[i] - header, Integer.reverseBytes(records.lengths[i]));
    }
    if (end != size) {
      throw new MalformedException("the rows do not fill their block");
    }
    if (type == BlockType.SORTED_ROWS) {
      long[] prefixes = context.scratch.borrow(count);
      LongEncoding.unpack(in, prefixes, count, context.scratch);
      for (int i = 0; i < count; i++) {
        LittleEndian.putLong(bytes, records.starts[i] - Long.BYTES, Long.reverseBytes(prefixes[i]));
      }
      context.scratch.giveBack();
    }
    if (records.lengths[0] % Long.BYTES == 0) {
      unpacker.unpackRows(records, 0);
      return;
    }
    Spans keys = context.numbers.unpackLengths(in, count);
    for (int i = 0; i < count; i++) {
      keys.starts[i] = records.starts[i] + Integer.BYTES;
      LittleEndian.putInt(bytes, records.starts[i], keys.lengths[i]);
    }
    Spans values = records.after(keys, context.ints);
    unpacker.unpackRows(keys, 0);
    unpacker.unpackRows(values, 0);
  }
}
