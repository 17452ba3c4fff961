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
final class RowRun {
  private static final int MAX_RECORD = 1 << 28;

  final BlockType type;
  final Spans records = new Spans(64);

  final int start;

  /** Where the last whole record ends. */
  int end;

  /** The size of a next record that is not whole yet, where known; -1 if the run cannot go on. */
  int pending;

  private final byte[] bytes;

  /** Finds the longest run at an offset. */
  RowRun(BlockType type, byte[] bytes, int from, int to) {
    this.type = type;
    this.bytes = bytes;
    start = from;
    int header = headerSize(type);
    int remainder = -1;
    for (end = from; to - end >= header + Integer.BYTES; end += pending, pending = 0) {
      int length = Integer.reverseBytes(LittleEndian.getInt(bytes, end));
      if (remainder < 0) {
        remainder = type == BlockType.SORTED_ROWS ? length & Integer.BYTES : 0;
      }
      if (length <= 0
          || length > MAX_RECORD
          || length % Long.BYTES != remainder
          || (remainder != 0 && !holdsKey(end + header, length))) {
        pending = -1;
        return;
      }
      pending = header + length;
      if (pending > to - end) {
        return;
      }
      records.add(end + header, length);
    }
  }

  private static int headerSize(BlockType type) {
    return Integer.BYTES + (type == BlockType.SORTED_ROWS ? Long.BYTES : 0);
  }

  private boolean holdsKey(int record, int length) {
    int keyLength = LittleEndian.getInt(bytes, record);
    return keyLength >= 0 && keyLength % Long.BYTES == 0 && keyLength < length;
  }

  void pack(Workshop workshop) {
    ByteSink out = workshop.body;
    RowPacker packer = new RowPacker(bytes, workshop);
    int count = records.count;
    out.putUnsigned(count);
    packer.packLengths(records);
    if (type == BlockType.SORTED_ROWS) {
      long[] prefixes = workshop.scratch.borrow(count);
      for (int i = 0; i < count; i++) {
        prefixes[i] =
            Long.reverseBytes(LittleEndian.getLong(bytes, records.starts[i] - Long.BYTES));
      }
      LongEncoding.pack(prefixes, count, out, workshop.scratch);
      workshop.scratch.giveBack();
    }
    if (records.lengths[0] % Long.BYTES == 0) {
      packer.packRows(records);
      return;
    }
    Spans keys = new Spans(count);
    for (int i = 0; i < count; i++) {
      keys.add(records.starts[i] + Integer.BYTES, LittleEndian.getInt(bytes, records.starts[i]));
    }
    packer.packLengths(keys);
    packer.packRows(keys);
    packer.packRows(valuesAfter(keys, records));
  }

  private static Spans valuesAfter(Spans keys, Spans records) {
    Spans values = new Spans(keys.count);
    for (int i = 0; i < keys.count; i++) {
      int length = records.lengths[i] - Integer.BYTES - keys.lengths[i];
      values.add(keys.starts[i] + keys.lengths[i], ByteSource.checkCount(length, MAX_RECORD));
    }
    return values;
  }

  /** Restores a run of the given size into an empty sink. */
  static void unpack(BlockType type, ByteSource in, int size, ByteSink content, Workshop workshop) {
    byte[] bytes = content.reserve(size + Texts.SLACK);
    Arrays.fill(bytes, 0, size, (byte) 0);
    content.setSize(size);
    RowUnpacker unpacker = new RowUnpacker(in, bytes, workshop);
    int header = headerSize(type);
    int count = in.getCount(size / header);
    Spans records = unpacker.unpackLengths(count);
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
      long[] prefixes = workshop.scratch.borrow(count);
      LongEncoding.unpack(in, prefixes, count, workshop.scratch);
      for (int i = 0; i < count; i++) {
        LittleEndian.putLong(bytes, records.starts[i] - Long.BYTES, Long.reverseBytes(prefixes[i]));
      }
      workshop.scratch.giveBack();
    }
    if (records.lengths[0] % Long.BYTES == 0) {
      unpacker.unpackRows(records, 0);
      return;
    }
    Spans keys = unpacker.unpackLengths(count);
    for (int i = 0; i < count; i++) {
      keys.starts[i] = records.starts[i] + Integer.BYTES;
      LittleEndian.putInt(bytes, records.starts[i], keys.lengths[i]);
    }
    Spans values = valuesAfter(keys, records);
    unpacker.unpackRows(keys, 0);
    unpacker.unpackRows(values, 0);
  }
}
