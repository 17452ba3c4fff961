package dev.sheaf.store.internal.packing;

import java.util.HashMap;
import java.util.Map;

/**
 * Forecasts the size of a map task's pieces under Spark's LZ4 codec. It sorts pieces into buckets
 * by their size and by how well they packed, compresses a sample of each bucket, and scales the
 * rest from those.
 */
final class Lz4Forecast {
  /** Spark's default {@code spark.io.compression.lz4.blockSize}. */
  private static final int BLOCK = 32 << 10;

  private static final int BLOCK_HEADER = 21;

  /** A task's first bytes are all measured, so a small task's sizes are exact. */
  private static final int MEASURED_START = 256 << 10;

  /** At least one in this many pieces of a bucket is measured. */
  private static final int MAX_INTERVAL = 64;

  /** Each new sample multiplies the weight of earlier ones by this, to follow data that drift. */
  private static final double DECAY = 0.875;

  /** The relative error that a forecast may have, besides the noise of a small piece. */
  private static final double TOLERANCE = 0.015;

  private static final double DECAY_AFTER_MISS = 0.3;

  private final Map<Integer, Bucket> buckets = new HashMap<>();
  private long seen;

  private static final class Bucket {
    double scale;
    double compressed;
    int interval = 1;
    int untilSample;
  }

  long of(byte[] bytes, int size, long packed, boolean inColumns) {
    if (size == 0) {
      return 0;
    }
    seen += size;
    int sizeClass = (int) (2 * log2(Math.min(size, 2 * BLOCK)));
    int ratioClass = (int) (8 * log2((double) size / packed));
    int key = (ratioClass << Byte.SIZE | sizeClass) << 1 | (inColumns ? 1 : 0);
    Bucket bucket = buckets.computeIfAbsent(key, unused -> new Bucket());
    // For a piece in columns, LZ4's size tracks the geometric mean of its raw and packed sizes.
    double scale = inColumns ? Math.sqrt((double) size * packed) : (double) packed;
    if (seen > MEASURED_START && bucket.untilSample-- > 0) {
      return Math.round(scale * bucket.compressed / bucket.scale);
    }
    long compressed = measure(bytes, size);
    // A missed forecast means that the data vary: discount old samples, and sample more often.
    double expected = scale * bucket.compressed;
    double tolerance = TOLERANCE * compressed + 3 * Math.sqrt((double) compressed);
    boolean missed = Math.abs(expected - compressed * bucket.scale) > tolerance * bucket.scale;
    double decay = missed ? DECAY_AFTER_MISS : DECAY;
    bucket.scale = decay * bucket.scale + scale;
    bucket.compressed = decay * bucket.compressed + compressed;
    bucket.interval =
        missed ? Math.max(1, bucket.interval / 16) : Math.min(3 * bucket.interval, MAX_INTERVAL);
    bucket.untilSample = bucket.interval - 1;
    return compressed;
  }

  private static double log2(double value) {
    return Math.log(value) / Math.log(2);
  }

  private static long measure(byte[] bytes, int size) {
    try (BlockContext context = BlockContext.borrow()) {
      long total = 0;
      for (int at = 0; at < size; at += BLOCK) {
        int length = Math.min(BLOCK, size - at);
        total +=
            BLOCK_HEADER + Math.min(length, Segments.lz4Size(bytes, at, length, context.block));
      }
      return total;
    }
  }
}
