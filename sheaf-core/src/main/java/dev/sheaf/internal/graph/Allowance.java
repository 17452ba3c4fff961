package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import dev.sheaf.internal.frame.FrameReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bounds the work and memory that no value in the data pays for. See {@code docs/trust.md}. */
final class Allowance {
  private static final long HASH_STEPS = 1 << 26;
  private static final long HASH_STEPS_PER_FRAME = 1 << 22;
  private static final long COMPARISONS = 1 << 28;
  private static final int SPARE_BYTES = 32 << 20;

  private final FrameReader frame;

  private boolean enforced;
  private long firstFrame;
  private long hashSteps;
  private long comparisons;
  private long spareBytes;

  Allowance(FrameReader frame) {
    this.frame = frame;
  }

  void beginStream(boolean enforced) {
    this.enforced = enforced;
    firstFrame = frame.number();
    hashSteps = 0;
    comparisons = 0;
    spareBytes = 0;
  }

  void resetSpare() {
    spareBytes = 0;
  }

  /** Throws if hashing the keys would take more than the stream has earned. */
  void chargeHashing(List<@Nullable Object> keys) {
    if (enforced) {
      long limit = HASH_STEPS + earned();
      for (Object key : keys) {
        hashSteps += HashCost.of(key, limit - hashSteps);
        if (hashSteps > limit) {
          throw exceeded(
              "its keys share so many parts that hashing them takes over " + limit + " steps");
        }
      }
    }
  }

  boolean isEnforced() {
    return enforced;
  }

  private long earned() {
    return (frame.number() - firstFrame) * HASH_STEPS_PER_FRAME;
  }

  long comparisonsLeft() {
    return COMPARISONS + earned() - comparisons;
  }

  void chargeComparisons(long count) {
    comparisons += count;
    if (comparisonsLeft() < 0) {
      throw exceeded(
          "so many of its keys collide that hashing them takes over "
              + (COMPARISONS + earned())
              + " comparisons");
    }
  }

  void chargeSpare(int bytes) {
    spareBytes += bytes;
    if (enforced && spareBytes > SPARE_BYTES) {
      throw exceeded("its buffers ask for over " + (SPARE_BYTES >> 20) + " MB of spare capacity");
    }
  }

  private SheafException exceeded(String problem) {
    return new SheafException(
        "Cannot read the record at offset "
            + frame.offset()
            + ": "
            + problem
            + ". If you trust the data's source, add Sheaf.builder().allow(\"**\")",
        null);
  }
}
