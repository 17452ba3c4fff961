package dev.sheaf.store.internal.packing;

import static dev.sheaf.internal.encoding.LittleEndian.getLong;

import java.util.Arrays;

/** Finds the repeats among values that are too long for a dictionary of strings. */
final class DistinctValues {
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private DistinctValues() {}

  /**
   * Codes each value as 0 if it is new, or else by how far back it is among the distinct values so
   * far. Returns the total size of the repeated values.
   */
  static int find(byte[] bytes, Spans values, Spans distinct, long[] codes, IntArrays ints) {
    return find(bytes, values, /* sampled= */ true, distinct, codes, ints);
  }

  /**
   * Like {@link #find}, but hashes every byte, for values that no compressor will see afterwards.
   * Their array must reach a word past them.
   */
  static int findAll(byte[] bytes, Spans values, Spans distinct, long[] codes, IntArrays ints) {
    return find(bytes, values, /* sampled= */ false, distinct, codes, ints);
  }

  private static int find(
      byte[] bytes, Spans values, boolean sampled, Spans distinct, long[] codes, IntArrays ints) {
    int shift = Long.numberOfLeadingZeros(values.count) - 2;
    int slots = 1 << (Long.SIZE - shift);
    int[] table = ints.borrow(slots);
    Arrays.fill(table, 0, slots, -1);
    distinct.count = 0;
    int repeated = 0;
    for (int i = 0; i < values.count; i++) {
      int start = values.starts[i];
      int length = values.lengths[i];
      long hash = sampled ? hashOf(bytes, start, length) : fullHashOf(bytes, start, length);
      int slot = (int) (hash >>> shift);
      int known = table[slot];
      int other = known < 0 ? 0 : distinct.starts[known];
      if (known >= 0
          && distinct.lengths[known] == length
          && Arrays.equals(bytes, start, start + length, bytes, other, other + length)) {
        codes[i] = (long) distinct.count - known;
        repeated += length;
      } else {
        codes[i] = 0;
        table[slot] = distinct.count;
        distinct.add(start, length);
      }
    }
    return repeated;
  }

  private static long fullHashOf(byte[] bytes, int start, int length) {
    int tail = start + (length & -Long.BYTES);
    long hash = length + (getLong(bytes, tail) & ~(-1L << (length * Byte.SIZE)));
    for (int at = start; at < tail; at += Long.BYTES) {
      hash = Long.rotateLeft(hash, 11) + getLong(bytes, at);
    }
    return (hash ^ hash >>> 32) * MIXER;
  }

  /** Mixes four words from across a value. */
  private static long hashOf(byte[] bytes, int start, int length) {
    long hash = length;
    for (int i = 1; i <= 4 && length >= Long.BYTES; i++) {
      hash = (hash ^ hash >>> 32 ^ getLong(bytes, start + (length - Long.BYTES) * i / 4)) * MIXER;
    }
    return hash;
  }
}
