package dev.sheaf.internal.encoding;

/**
 * Estimates a column's range, deltas and runs from a few evenly spaced values and their
 * predecessors.
 */
final class ColumnSample {
  private static final int TARGET_SIZE = 32;

  /** Values this close to the first have offsets and deltas that fit an int. */
  private static final int NEAR = 1 << 29;

  /** Up to this many values are all looked at, but only a few of their deltas. */
  private static final int MAX_SHORT = 2 * TARGET_SIZE;

  private static final int SHORT_DELTAS = 6;

  /** Whether {@link #min} and {@link #max} are those of the whole column. */
  boolean exact;

  long min;
  long max;
  long minDelta;
  long maxDelta;
  int size;

  /** How many sampled values differ from the one before. */
  int changes;

  /** The step between sampled positions. It is odd, to keep out of phase with periodic data. */
  static int stride(int count) {
    return (count / TARGET_SIZE) | 1;
  }

  /** Samples a column, in place of the last one. */
  ColumnSample of(long[] values, int count) {
    exact = count <= MAX_SHORT && tryShort(values, count);
    if (!exact) {
      takeAny(values, count);
    }
    return this;
  }

  /** Like {@link #of}, but finds only {@link #changes} and {@link #size}. */
  ColumnSample ofChanges(long[] values, int count) {
    int taken = 0;
    int changed = 0;
    for (int i = 1, stride = stride(count); i < count; i += stride, taken++) {
      long difference = values[i] ^ values[i - 1];
      changed += (int) ((difference | -difference) >>> 63);
    }
    size = taken;
    changes = changed;
    return this;
  }

  /**
   * Samples a short column as int offsets, because Java 17 has a branch-free minimum for ints but
   * not for longs.
   */
  private boolean tryShort(long[] values, int count) {
    long origin = values[0] - NEAR;
    long union = values[count - 1] - origin;
    if (union >>> 30 != 0) {
      return false;
    }
    int least = NEAR;
    int greatest = NEAR;
    for (int i = 1; i < count; i++) {
      long offset = values[i] - origin;
      union |= offset;
      least = Math.min(least, (int) offset);
      greatest = Math.max(greatest, (int) offset);
    }
    int leastDelta = Integer.MAX_VALUE;
    int greatestDelta = Integer.MIN_VALUE;
    int unchanged = 0;
    for (int k = 0; count > 1 && k < SHORT_DELTAS; k++) {
      int i = 1 + (count - 1) * k / SHORT_DELTAS;
      int delta = (int) (values[i] - values[i - 1]);
      leastDelta = Math.min(leastDelta, delta);
      greatestDelta = Math.max(greatestDelta, delta);
      unchanged += Integer.numberOfLeadingZeros(delta) >>> 5;
    }
    min = origin + least;
    max = origin + greatest;
    minDelta = leastDelta;
    maxDelta = greatestDelta;
    size = SHORT_DELTAS;
    changes = SHORT_DELTAS - unchanged;
    return union >>> 30 == 0;
  }

  private void takeAny(long[] values, int count) {
    long least = Math.min(values[0], values[count - 1]);
    long greatest = Math.max(values[0], values[count - 1]);
    long leastDelta = Long.MAX_VALUE;
    long greatestDelta = Long.MIN_VALUE;
    int taken = 0;
    int changed = 0;
    for (int i = 1, stride = stride(count); i < count; i += stride, taken++) {
      long delta = values[i] - values[i - 1];
      least = Math.min(least, values[i]);
      greatest = Math.max(greatest, values[i]);
      leastDelta = Math.min(leastDelta, delta);
      greatestDelta = Math.max(greatestDelta, delta);
      changed += (int) ((delta | -delta) >>> 63);
    }
    min = least;
    max = greatest;
    minDelta = leastDelta;
    maxDelta = greatestDelta;
    size = taken;
    changes = changed;
  }
}
