package dev.sheaf.internal.encoding;

/** What a few spread values of a column, each with the one before it, suggest about the whole. */
final class Sample {
  private static final int TARGET_SIZE = 32;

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
  Sample of(long[] values, int count) {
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
    return this;
  }
}
