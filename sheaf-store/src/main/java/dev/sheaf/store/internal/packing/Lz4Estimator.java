package dev.sheaf.store.internal.packing;

import static dev.sheaf.internal.encoding.LittleEndian.getInt;
import static dev.sheaf.internal.encoding.LittleEndian.getLong;

import java.util.Arrays;

/**
 * Roughly estimates LZ4's size for a run of records, in a few percent of LZ4's time. It simulates
 * LZ4 on one short sample of each 32 KB. Before that it indexes every position just before the
 * sample and a few further back, which is enough to hit a long repeat and extend it both ways.
 */
final class Lz4Estimator {
  private static final int WINDOW = 32 << 10;
  private static final int MIN_STRETCH = 192;
  private static final int MAX_SAMPLE = 4096;

  /**
   * Far from a sample, one position in this many is indexed. A prime rarely divides a row's size.
   */
  private static final int FAR_STRIDE = 31;

  private static final int MAX_TABLE_BITS = 12;
  private static final long MIXER = 0x9E3779B97F4A7C15L;
  private static final int TOP_BITS = 0x8080_8080;

  /** The cost of one byte. Costs are in eighths of a byte. */
  private static final int BYTE = 8;

  private static final int MATCH_COST = 3 * BYTE;

  /** The cost of four zeros, which are mostly part of a short match. */
  private static final int ZEROS_COST = 2 * BYTE;

  /** The cost of four bytes of text, which short matches shrink to about five eighths. */
  private static final int TEXT_COST = 20;

  private final int[] table = new int[1 << MAX_TABLE_BITS];

  /** The cumulative cost up to each step of the sample. */
  private final int[] costs = new int[MAX_SAMPLE];

  private int hashShift;

  /**
   * Returns the estimate in bytes.
   *
   * @param step 4 if repeats lie a multiple of four bytes apart, as in rows, and otherwise 1
   */
  int estimate(byte[] bytes, int from, int to, int records, int step) {
    int size = to - from;
    int windows = (size + WINDOW - 1) / WINDOW;
    int window = size / windows;
    int sample = Math.max(Math.max(size / records, window / 64), MIN_STRETCH);
    sample = Math.min(Math.min(sample, MAX_SAMPLE), window / 2 - Long.BYTES) & -step;
    if (sample <= 0) {
      return size;
    }
    int entries = (2 * sample + window / FAR_STRIDE) / step;
    int bits = Math.min(MAX_TABLE_BITS, Integer.SIZE + 1 - Integer.numberOfLeadingZeros(entries));
    hashShift = Long.SIZE - bits;
    Arrays.fill(table, 0, 1 << bits, from);
    long cost = 0;
    for (int i = 1, indexed = from; i <= windows; i++) {
      int end = from + ((i * window - Long.BYTES) & -step);
      index(bytes, indexed, end - 2 * sample, FAR_STRIDE * step);
      index(bytes, end - 2 * sample, end - sample, step);
      cost += simulate(bytes, from, end - sample, end, step);
      indexed = end;
    }
    return (int) (cost * size / ((long) BYTE * windows * sample));
  }

  private void index(byte[] bytes, int from, int to, int stride) {
    int[] positions = table;
    int shift = hashShift;
    for (int at = from; at < to; at += stride) {
      positions[(int) ((getLong(bytes, at) * MIXER) >>> shift)] = at;
    }
  }

  /** Returns the cost of a sample, whose matches may reach back to {@code first}. */
  private int simulate(byte[] bytes, int first, int from, int to, int step) {
    int stepShift = Integer.numberOfTrailingZeros(step);
    int cost = 0;
    for (int at = from; at < to; ) {
      long word = getLong(bytes, at);
      int slot = (int) ((word * MIXER) >>> hashShift);
      int distance = at - table[slot];
      table[slot] = at;
      costs[(at - from) >> stepShift] = cost;
      if (getLong(bytes, at - distance) != word) {
        cost += literalCost((int) word) << stepShift >> 2;
        at += step;
        continue;
      }
      int start = at;
      while (start > from && start - distance > first && repeats(bytes, start - step, distance)) {
        start -= step;
      }
      // A match that began before the sample costs the sample nothing.
      cost = start == from ? 0 : costs[(start - from) >> stepShift] + MATCH_COST;
      do {
        costs[(at - from) >> stepShift] = cost;
        at += step;
      } while (at < to && repeats(bytes, at, distance));
    }
    return cost;
  }

  private static boolean repeats(byte[] bytes, int at, int distance) {
    return getInt(bytes, at) == getInt(bytes, at - distance);
  }

  /** The cost of four bytes that start no long match. */
  private static int literalCost(int four) {
    int nonZero = Integer.bitCount((((four & ~TOP_BITS) + ~TOP_BITS) | four) & TOP_BITS);
    if (nonZero == Integer.BYTES && (four & TOP_BITS) == 0) {
      return TEXT_COST;
    }
    return nonZero == 0 ? ZEROS_COST : nonZero * BYTE;
  }
}
