package dev.sheaf.store.internal.packing;

import static dev.sheaf.internal.encoding.LittleEndian.getLong;

import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.MalformedException;

/**
 * Locates the elements of a column of Spark's {@code UnsafeArrayData}. Such an array has its count,
 * words of null bits, and elements of one width, which may be pointers as in a row.
 */
final class ArrayLayout {
  /** The result of {@link #guessWidth} for values that are not arrays. */
  static final int NO_WIDTH = 0;

  private static final int RUN_AHEAD = 8;

  final VariableRegions regions;
  final int width;

  /** The positions of all words of null bits. */
  final Spans nullWords;

  /** Each element's position in {@code starts}, and the index of its array in {@code lengths}. */
  final Spans elements;

  /** Whether the arrays have bytes after their elements, which must then be pointers. */
  final boolean hasPointers;

  /** Throws if the counts do not fit the arrays. */
  ArrayLayout(Spans arrays, long[] counts, int width, IntArrays ints) {
    this.width = width;
    regions = new VariableRegions(arrays, ints);
    int total = 0;
    boolean longer = false;
    for (int i = 0; i < arrays.count; i++) {
      long fixed = fixedSize(counts[i], width);
      if (fixed > arrays.lengths[i]) {
        throw new MalformedException("an array's elements do not fit it");
      }
      longer |= fixed < arrays.lengths[i];
      regions.filled[i] = (int) fixed;
      total += (int) counts[i];
    }
    hasPointers = longer;
    nullWords = ints.spans(arrays.count + total / Long.SIZE);
    elements = ints.spans(total + RUN_AHEAD);
    nullWords.count = 0;
    elements.count = 0;
    for (int i = 0; i < arrays.count; i++) {
      int at = arrays.starts[i] + Long.BYTES;
      for (int bit = 0; bit < counts[i]; bit += Long.SIZE, at += Long.BYTES) {
        nullWords.add(at, i);
      }
      addElements(at, (int) counts[i], i);
    }
  }

  /**
   * Adds an array's elements in fixed groups and then drops the excess, which spares short arrays a
   * mispredicted branch at the loop's end.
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

  /** Takes the null elements out of {@link #elements}, and returns whether all of them are zero. */
  boolean dropNulls(byte[] bytes) {
    int[] positions = elements.starts;
    int[] owners = elements.lengths;
    long underNulls = 0;
    int kept = 0;
    for (int i = 0, index = 0, previous = -1; i < elements.count; i++, index++) {
      int owner = owners[i];
      index = owner == previous ? index : 0;
      previous = owner;
      int isNull = bytes[regions.spans.starts[owner] + Long.BYTES + index / 8] >> (index % 8) & 1;
      underNulls |= get(bytes, positions[i], width) & -isNull;
      positions[kept] = positions[i];
      owners[kept] = owner;
      kept += 1 - isNull;
    }
    elements.count = kept;
    return underNulls == 0;
  }

  /** Reads an element, with its sign. */
  static long get(byte[] bytes, int at, int width) {
    int spare = Long.SIZE - Byte.SIZE * width;
    return getLong(bytes, at) << spare >> spare;
  }

  static void put(byte[] bytes, int at, int width, long element) {
    if (width == Long.BYTES) {
      LittleEndian.putLong(bytes, at, element);
    } else if (width == Integer.BYTES) {
      LittleEndian.putInt(bytes, at, (int) element);
    } else {
      bytes[at + width - 1] = (byte) (element >> Byte.SIZE);
      bytes[at] = (byte) element;
    }
  }

  /** The bytes that an array of this count has before its elements. */
  static int headerSize(int count) {
    return Long.BYTES * (1 + ((count + 63) >> 6));
  }

  static long fixedSize(long count, int width) {
    return count < 0 || count > BlockType.MAX_CONTENT
        ? Long.MAX_VALUE
        : headerSize((int) count) + RowLayout.roundUp((int) count * width);
  }

  /** Returns the width of the elements, or {@link #NO_WIDTH}. Puts the counts in {@code counts}. */
  static int guessWidth(byte[] bytes, Spans arrays, long[] counts) {
    for (int i = 0; i < arrays.count; i++) {
      counts[i] = getLong(bytes, arrays.starts[i]);
    }
    for (int width = 1; width < Long.BYTES; width *= 2) {
      if (areFilledBy(width, bytes, arrays, counts)) {
        return width;
      }
    }
    for (int i = 0; i < arrays.count; i++) {
      int length = arrays.lengths[i];
      if (fixedSize(counts[i], Long.BYTES) > length || (counts[i] == 0 && length != Long.BYTES)) {
        return NO_WIDTH;
      }
    }
    return Long.BYTES;
  }

  private static boolean areFilledBy(int width, byte[] bytes, Spans arrays, long[] counts) {
    for (int i = 0; i < arrays.count; i++) {
      int count = (int) counts[i];
      if (fixedSize(counts[i], width) != arrays.lengths[i]
          || RowLayout.paddingAfter(bytes, arrays.starts[i] + headerSize(count), count * width)
              != 0) {
        return false;
      }
    }
    return true;
  }
}
