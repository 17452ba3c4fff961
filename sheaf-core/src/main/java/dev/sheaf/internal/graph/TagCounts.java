package dev.sheaf.internal.graph;

/**
 * Counts the tags of a place's values. Up to eight counters are kept as the bytes of one long:
 * adding to an array at unpredictable indexes stalls the processor.
 */
public final class TagCounts {
  /** The most tags whose counters fit a long. */
  public static final int MAX_TAGS = Long.BYTES;

  /** The most values that such a long can count. */
  public static final int MAX_VALUES = 0xFF;

  private TagCounts() {}

  /** Adds a range of tags to the counts, which has room for every tag. */
  public static void add(long[] tags, int from, int to, int[] counts) {
    if (counts.length > MAX_TAGS) {
      for (int i = from; i < to; i++) {
        counts[(int) tags[i]]++;
      }
      return;
    }
    while (from < to) {
      long counters = 0;
      for (int end = Math.min(to, from + MAX_VALUES); from < end; from++) {
        counters = increment(counters, (int) tags[from]);
      }
      for (int tag = 0; tag < counts.length; tag++) {
        counts[tag] += get(counters, tag);
      }
    }
  }

  public static long increment(long counters, int tag) {
    return counters + (1L << (Byte.SIZE * tag));
  }

  public static int get(long counters, int tag) {
    return (int) (counters >>> (Byte.SIZE * tag)) & MAX_VALUES;
  }
}
