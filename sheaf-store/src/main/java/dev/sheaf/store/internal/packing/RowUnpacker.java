package dev.sheaf.store.internal.packing;

import static dev.sheaf.internal.encoding.LittleEndian.putLong;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.Scratch;
import java.util.Arrays;

/** Restores the rows that a {@link RowPacker} packed, into an array of zeros. */
final class RowUnpacker {
  private final ByteSource in;
  private final byte[] bytes;
  private final BlockContext context;
  private final Scratch scratch;
  private final IntArrays ints;
  private final ValueUnpacker values;

  RowUnpacker(ByteSource in, byte[] bytes, BlockContext context) {
    this.in = in;
    this.bytes = bytes;
    this.context = context;
    scratch = context.scratch;
    ints = context.ints;
    values = new ValueUnpacker(in, bytes, context, this);
  }

  void unpackRows(Spans rows, int nesting) {
    int head = in.getCount(2 * (rows.shortest() / Long.BYTES) + 1);
    int words = head / 2;
    int nullWords = in.getCount(words);
    VariableRegions regions = new VariableRegions(rows, ints);
    Arrays.fill(regions.filled, 0, rows.count, words * Long.BYTES);
    for (int word = nullWords; word < words; word++) {
      unpackField(regions, word, word - nullWords, nesting);
    }
    if (head % 2 == 1) {
      values.unpackBytes(in, RowPacker.tailsOf(rows, words, ints));
    }
  }

  private void unpackField(VariableRegions regions, int word, int field, int nesting) {
    int mark = ints.mark();
    int flags = in.getByte();
    int[] starts = regions.spans.starts;
    int count = regions.spans.count;
    int[] owners = ints.indexes(count);
    long[] words = scratch.borrow(count);
    if ((flags & RowPacker.NULL_BITS) != 0) {
      LongEncoding.unpack(in, words, count, scratch);
      scatterNulls(bytes, starts, field, words, count);
      if ((flags & RowPacker.SKIPS_NULLS) != 0) {
        owners = ints.borrow(count);
        int[] kept = ints.borrow(count);
        count = dropNulls(words, starts, owners, kept, count);
        starts = kept;
      }
    }
    if ((flags & RowPacker.POINTER) != 0) {
      values.unpackPointers(regions, words, owners, count, nesting);
    } else {
      context.numbers.unpack(in, words, count);
    }
    scatter(bytes, starts, word * Long.BYTES, words, count);
    scratch.giveBack();
    ints.giveBackTo(mark);
  }

  private static void scatterNulls(byte[] bytes, int[] starts, int bit, long[] nulls, int count) {
    int offset = bit / Byte.SIZE;
    int shift = bit % Byte.SIZE;
    for (int i = 0; i < count; i++) {
      bytes[starts[i] + offset] |= (byte) (((int) nulls[i] & 1) << shift);
    }
  }

  /** Notes the index and the start of each row that is not null, and returns how many they are. */
  private static int dropNulls(long[] nulls, int[] starts, int[] owners, int[] kept, int rows) {
    int count = 0;
    for (int i = 0; i < rows; i++) {
      owners[count] = i;
      kept[count] = starts[i];
      count += ~(int) nulls[i] & 1;
    }
    return count;
  }

  private static void scatter(byte[] bytes, int[] starts, int offset, long[] words, int count) {
    for (int i = 0; i < count; i++) {
      putLong(bytes, starts[i] + offset, words[i]);
    }
  }
}
