package dev.sheaf.store.internal.packing;

import java.util.HashMap;
import java.util.Map;

/**
 * Forecasts the size of a task's pieces under Spark's LZ4 codec. It compresses a few, and takes the
 * rest to be like those of their kind: pieces of about one size that packed about as well.
 */
final class Lz4Forecast {
  /** Spark's default {@code spark.io.compression.lz4.blockSize}. */
  private static final int BLOCK = 32 << 10;

  private static final int BLOCK_HEADER = 21;

  /** A task's first bytes are all measured, so a small task's sizes are exact. */
  private static final int MEASURED_START = 256 << 10;

  /** Of the pieces of one kind, at least one in this many is measured. */
  private static final int MAX_INTERVAL = 64;

  /** The weight of earlier samples fades by this at each new one, to follow data that drift. */
  private static final double FADE = 0.875;

  /** The share by which a sample may miss its forecast, besides the noise of a small piece. */
  private static final double TOLERANCE = 0.015;

  private static final double FADE_AFTER_MISS = 0.3;

  private final Map<Integer, Kind> kinds = new HashMap<>();
  private long seen;

  private static final class Kind {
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
    Kind kind = kinds.computeIfAbsent(key, unused -> new Kind());
    // Beside columns, LZ4's size follows the raw size and the packed size about equally.
    double scale = inColumns ? Math.sqrt((double) size * packed) : (double) packed;
    if (seen > MEASURED_START && kind.untilSample-- > 0) {
      return Math.round(scale * kind.compressed / kind.scale);
    }
    long compressed = measure(bytes, size);
    // After a miss the data have changed or vary much: old samples fade fast, and new ones follow.
    double expected = scale * kind.compressed;
    double tolerance = TOLERANCE * compressed + 3 * Math.sqrt((double) compressed);
    boolean missed = Math.abs(expected - compressed * kind.scale) > tolerance * kind.scale;
    double fade = missed ? FADE_AFTER_MISS : FADE;
    kind.scale = fade * kind.scale + scale;
    kind.compressed = fade * kind.compressed + compressed;
    kind.interval =
        missed ? Math.max(1, kind.interval / 16) : Math.min(3 * kind.interval, MAX_INTERVAL);
    kind.untilSample = kind.interval - 1;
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
