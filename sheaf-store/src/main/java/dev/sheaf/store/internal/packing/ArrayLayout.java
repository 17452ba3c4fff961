package dev.sheaf.store.internal.packing;

import static dev.sheaf.internal.encoding.LittleEndian.getLong;

import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.MalformedException;
import org.jspecify.annotations.Nullable;

/**
 * Where the elements of a column of Spark's {@code UnsafeArrayData} stand. Such an array has its
 * count, words of null bits, and elements of one width, which may be pointers as in a row.
 */
final class ArrayLayout {
  private static final int RUN_AHEAD = 8;

  final Holders holders;
  final int width;

  /** The positions of all words of null bits. */
  final Spans nullWords;

  /** The position of each element, and in place of its length the array that it is in. */
  final Spans elements;

  /** Throws if the counts do not fit the arrays. */
  ArrayLayout(Spans arrays, long[] counts, int width) {
    this.width = width;
    holders = new Holders(arrays);
    int total = 0;
    for (int i = 0; i < arrays.count; i++) {
      long fixed = fixedSize(counts[i], width);
      if (fixed > arrays.lengths[i]) {
        throw new MalformedException("an array's elements do not fit it");
      }
      holders.filled[i] = (int) fixed;
      total += (int) counts[i];
    }
    nullWords = new Spans(arrays.count + total / Long.SIZE);
    elements = new Spans(total + RUN_AHEAD);
    for (int i = 0; i < arrays.count; i++) {
      int at = arrays.starts[i] + Long.BYTES;
      for (int bit = 0; bit < counts[i]; bit += Long.SIZE, at += Long.BYTES) {
        nullWords.add(at, i);
      }
      addElements(at, (int) counts[i], i);
    }
  }

  /**
   * Adds in whole runs and then takes back the excess, so that short arrays need no guess at a
   * loop's end.
   */
  private void addElements(int at, int count, int array) {
    int[] positions = elements.starts;
    int[] owners = elements.lengths;
    int end = elements.count + count;
    for (int next = elements.count; next < end; next += RUN_AHEAD, at += RUN_AHEAD * width) {
      for (int i = 0; i < RUN_AHEAD; i++) {
        positions[next + i] = at + i * width;
        owners[next + i] = array;
      }
    }
    elements.count = end;
  }

  private static long fixedSize(long count, int width) {
    return count < 0 || count > BlockType.MAX_CONTENT
        ? Long.MAX_VALUE
        : Long.BYTES * (1 + ((count + 63) >> 6)) + RowLayout.roundUp((int) count * width);
  }

  /** Returns null unless the values look like arrays. Puts their counts in {@code counts}. */
  static @Nullable ArrayLayout guess(byte[] bytes, Spans arrays, long[] counts) {
    boolean ints = true;
    boolean words = true;
    for (int i = 0; i < arrays.count && (ints || words); i++) {
      int length = arrays.lengths[i];
      long count = getLong(bytes, arrays.starts[i]);
      counts[i] = count;
      long asInts = fixedSize(count, Integer.BYTES);
      int padding =
          LittleEndian.getInt(bytes, arrays.starts[i] + length - Integer.BYTES)
              & -(int) (count & 1);
      ints &= asInts == length && padding == 0;
      words &= fixedSize(count, Long.BYTES) <= length && (count > 0 || length == Long.BYTES);
    }
    return ints || words
        ? new ArrayLayout(arrays, counts, ints ? Integer.BYTES : Long.BYTES)
        : null;
  }

  /** Whether the arrays go on past their elements, which must then be pointers. */
  boolean hasPointers() {
    for (int i = 0; i < holders.spans.count; i++) {
      if (holders.filled[i] != holders.spans.lengths[i]) {
        return true;
      }
    }
    return false;
  }
}
