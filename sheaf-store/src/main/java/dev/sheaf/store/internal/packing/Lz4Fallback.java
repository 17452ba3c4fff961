package dev.sheaf.store.internal.packing;

/**
 * Decides when a block of records is tried under LZ4 as well as in columns. Columns lose repeats
 * that span values or fields, and trying both on every block would take longer than LZ4 alone. It
 * learns from the earlier blocks of one stream or one shuffle task, and from nothing else.
 */
final class Lz4Fallback {
  /** After LZ4 wins, this many similar blocks use LZ4 without trying columns. */
  private static final int LZ4_BLOCKS = 32;

  /** Two blocks are similar if their compression ratios are within this factor. */
  private static final double SIMILAR_RATIO = 1.5;

  /** Below one, because the estimate misses short repeats that lie far apart. */
  private static final double MIN_TOLERANCE = 0.9;

  private static final double MAX_TOLERANCE = 1.75;
  private static final double TOLERANCE_DECAY = 0.99;

  /** How far columns may exceed the estimate of LZ4's size before LZ4 is really run. */
  private double tolerance = MIN_TOLERANCE;

  private int lz4BlocksLeft;
  private double lz4Share;
  private double columnShare;

  /**
   * The LZ4 size below which columns are not worth their time. That time grows with the content's
   * size and its number of fields, while LZ4 is fastest on what it shrinks most.
   */
  private static int negligible(int size, int records) {
    return size / 16 + 2 * size / records;
  }

  /** Whether to run LZ4 before making columns. */
  boolean startsWithLz4(int size, int records, int estimate) {
    return lz4BlocksLeft > 0 || estimate < negligible(size, records) * 3 / 4;
  }

  /** Whether to keep LZ4's result without trying columns. */
  boolean acceptsLz4(int lz4, int size, int records) {
    double share = (double) lz4 / size;
    return lz4 < negligible(size, records)
        || (lz4BlocksLeft-- > 0
            && share <= Math.min(columnShare, SIMILAR_RATIO * lz4Share)
            && share >= lz4Share / SIMILAR_RATIO);
  }

  /** Whether to run LZ4 after columns came to this size. */
  boolean shouldTryLz4(int columns, int estimate) {
    boolean doubtful = columns > tolerance * estimate;
    tolerance = Math.max(MIN_TOLERANCE, TOLERANCE_DECAY * tolerance);
    return doubtful;
  }

  /** Makes sure that the next block is tried both ways. */
  void tryBothNext() {
    tolerance = 0;
  }

  /** Learns from a block that was tried both ways. */
  void learn(int size, int estimate, int lz4, int columns) {
    boolean lz4Won = lz4 < columns;
    lz4BlocksLeft = lz4Won ? LZ4_BLOCKS : 0;
    lz4Share = (double) lz4 / size;
    columnShare = (double) columns / size;
    tolerance =
        lz4Won
            ? MIN_TOLERANCE
            : Math.max(MIN_TOLERANCE, Math.min(MAX_TOLERANCE, lz4 / (estimate + 1.0)));
  }
}
