package dev.sheaf.store.internal.packing;

import static dev.sheaf.internal.encoding.LittleEndian.getLong;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.Scratch;
import java.util.Arrays;

/**
 * Turns rows into columns by guessing their layout. Each guess is checked against every byte that
 * it would omit, and a wrong one is replaced by a simpler one, so packing is lossless.
 */
final class RowPacker {
  // Flags that describe a field's word.
  static final int POINTER = 1;
  static final int NULL_BITS = 2;
  static final int SKIPS_NULLS = 4;

  private final byte[] bytes;
  private final BlockContext context;
  private final ByteSink out;
  private final Scratch scratch;
  private final IntArrays ints;
  private final ValuePacker values;

  /** The array must reach {@link TextPacker#SLACK} bytes past the rows. */
  RowPacker(byte[] bytes, BlockContext context) {
    this.bytes = bytes;
    this.context = context;
    out = context.body;
    scratch = context.scratch;
    ints = context.ints;
    values = new ValuePacker(bytes, context, this);
  }

  /** Packs rows of whole words, whose lengths the reader has already. */
  void packRows(Spans rows) {
    if (!tryRows(rows, 0)) {
      tryRows(rows, RowLayout.plain(rows), true, 0);
    }
  }

  /** Packs rows or structs by a guessed layout. If that fails, writes nothing and returns false. */
  boolean tryRows(Spans rows, int nesting) {
    return tryRows(rows, RowLayout.guess(bytes, rows), false, nesting);
  }

  private boolean tryRows(Spans rows, RowLayout layout, boolean withTails, int nesting) {
    int start = out.size();
    out.putUnsigned(2L * layout.words() + (withTails ? 1 : 0));
    out.putUnsigned(layout.nullWords());
    VariableRegions regions = new VariableRegions(rows, ints);
    Arrays.fill(regions.filled, 0, rows.count, layout.words() * Long.BYTES);
    long nullUnion = 0;
    for (int word = layout.nullWords(); word < layout.words(); word++) {
      int field = word - layout.nullWords();
      if (layout.nullWords() > 0 && field % Long.SIZE == 0) {
        nullUnion = layout.nullUnion(bytes, rows, field / Long.SIZE);
      }
      int nullBit = (nullUnion >>> field & 1) == 0 ? -1 : field;
      if (!tryField(regions, word, nullBit, layout.pointers()[word], nesting)) {
        return context.rollBack(start);
      }
    }
    if (withTails) {
      packTails(tailsOf(rows, layout.words(), ints));
    }
    return withTails || regions.areFull(bytes) || context.rollBack(start);
  }

  static Spans tailsOf(Spans rows, int words, IntArrays ints) {
    Spans tails = ints.spans(rows.count);
    for (int i = 0; i < rows.count; i++) {
      tails.starts[i] = rows.starts[i] + words * Long.BYTES;
      tails.lengths[i] = rows.lengths[i] - words * Long.BYTES;
    }
    return tails;
  }

  private boolean tryField(
      VariableRegions regions, int word, int nullBit, boolean pointer, int nesting) {
    int mark = ints.mark();
    int[] starts = regions.spans.starts;
    int rows = regions.spans.count;
    long[] words = scratch.borrow(rows);
    long union = gather(bytes, starts, word * Long.BYTES, words, rows);
    int[] owners = ints.indexes(rows);
    int count = rows;
    int flags = pointer ? POINTER : 0;
    if (nullBit < 0) {
      out.putByte(flags);
    } else {
      long[] nulls = scratch.borrow(rows);
      if (gatherNulls(starts, nullBit, words, nulls, rows) == 0) {
        flags |= SKIPS_NULLS;
        owners = ints.borrow(rows);
        count = dropNulls(words, nulls, owners, rows);
      }
      out.putByte(flags | NULL_BITS);
      LongEncoding.packCodes(nulls, rows, 2, out, scratch);
      scratch.giveBack();
    }
    boolean packed = true;
    if (pointer) {
      packed = values.tryPointers(regions, words, owners, count, nesting);
    } else {
      context.numbers.pack(words, count, union);
    }
    scratch.giveBack();
    ints.giveBackTo(mark);
    return packed;
  }

  /** Copies one word of each row into {@code words}, and returns their bitwise OR. */
  private static long gather(byte[] bytes, int[] starts, int offset, long[] words, int count) {
    long union = 0;
    for (int i = 0; i < count; i++) {
      long word = getLong(bytes, starts[i] + offset);
      words[i] = word;
      union |= word;
    }
    return union;
  }

  /**
   * Copies each row's null bit into {@code nulls}, and returns the bitwise OR of the null words.
   */
  private long gatherNulls(int[] starts, int bit, long[] words, long[] nulls, int count) {
    byte[] source = bytes;
    int offset = bit / Byte.SIZE;
    int shift = bit % Byte.SIZE;
    long underNulls = 0;
    for (int i = 0; i < count; i++) {
      long isNull = source[starts[i] + offset] >> shift & 1;
      nulls[i] = isNull;
      underNulls |= words[i] & -isNull;
    }
    return underNulls;
  }

  /** Keeps the words that are not null, notes their rows, and returns how many they are. */
  private static int dropNulls(long[] words, long[] nulls, int[] owners, int rows) {
    int count = 0;
    for (int i = 0; i < rows; i++) {
      owners[count] = i;
      words[count] = words[i];
      count += 1 - (int) nulls[i];
    }
    return count;
  }

  private void packTails(Spans tails) {
    int start = out.size();
    for (int i = 0; i < tails.count; i++) {
      out.putBytes(bytes, tails.starts[i], tails.lengths[i]);
    }
    context.segments.markText(start, out.size());
  }
}
