package dev.sheaf.internal.encoding;

import static dev.sheaf.internal.encoding.LittleEndian.getInt;
import static dev.sheaf.internal.encoding.LittleEndian.getLong;

import java.util.Arrays;

/** Judges from samples how much a compressor such as LZ4 would find in a text. */
final class RepeatEstimate {
  private static final int TABLE_BITS = 11;
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private static final int NEAR_SAMPLE = 320;

  /** How far LZ4 looks back. */
  private static final int WINDOW = 1 << 16;

  /** Longer than most words, so that only whole phrases count. */
  private static final int PHRASE = 2 * Long.BYTES;

  /**
   * The distance between indexed phrases. It is prime, so that it never aligns with fixed-width
   * values.
   */
  private static final int STRIDE = 61;

  private static final int FAR_SAMPLES = 4;
  private static final int FAR_SAMPLE = 2 * STRIDE;

  private final int[] table = new int[1 << TABLE_BITS];

  /**
   * The share of bytes saved by short repeats close by. A match costs three bytes, so it saves one
   * for each run of four that has been seen before.
   */
  double nearShare(byte[] text, int length) {
    Arrays.fill(table, 0);
    countRuns(text, length / 4);
    return (double) countRuns(text, length - NEAR_SAMPLE - Integer.BYTES) / NEAR_SAMPLE;
  }

  private int countRuns(byte[] text, int from) {
    int[] seen = table;
    int repeats = 0;
    for (int i = from; i < from + NEAR_SAMPLE; i++) {
      int run = getInt(text, i);
      int slot = (run * (int) (MIXER >>> Integer.SIZE)) >>> (Integer.SIZE - TABLE_BITS);
      repeats += same(seen[slot], run);
      seen[slot] = run;
    }
    return repeats;
  }

  /**
   * The share of bytes in long repeats at any distance. One phrase in each stride is indexed, so a
   * sample finds one match for each stride of it that repeats.
   */
  double farShare(byte[] text, int length) {
    Arrays.fill(table, 0);
    int[] seen = table;
    int repeats = 0;
    int noted = 0;
    for (int sample = 1; sample <= FAR_SAMPLES; sample++) {
      int from = length / FAR_SAMPLES * sample - FAR_SAMPLE - PHRASE;
      for (noted = Math.max(noted, from - WINDOW); noted < from; noted += STRIDE) {
        long hash = hashOfPhrase(text, noted);
        seen[(int) (hash >>> (Long.SIZE - TABLE_BITS))] = (int) (hash >>> 20);
      }
      for (int i = from; i < from + FAR_SAMPLE; i++) {
        long hash = hashOfPhrase(text, i);
        repeats += same(seen[(int) (hash >>> (Long.SIZE - TABLE_BITS))], (int) (hash >>> 20));
      }
    }
    return Math.min(1, (double) repeats * STRIDE / (FAR_SAMPLES * FAR_SAMPLE));
  }

  private static long hashOfPhrase(byte[] text, int at) {
    return (getLong(text, at) + Long.rotateLeft(getLong(text, at + Long.BYTES) * MIXER, 29))
        * MIXER;
  }

  /** Returns 1 if the two are equal and 0 otherwise, without a branch. */
  private static int same(int a, int b) {
    return Integer.numberOfLeadingZeros(a ^ b) >>> 5;
  }
}
