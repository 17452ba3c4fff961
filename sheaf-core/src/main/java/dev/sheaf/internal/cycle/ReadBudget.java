package dev.sheaf.internal.cycle;

import dev.sheaf.SheafException;
import dev.sheaf.internal.frame.FrameReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Limits what a small input can make a reader spend: hashing steps and spare buffer capacity. See
 * {@code docs/reference/trust.md}.
 */
public final class ReadBudget {
  private static final long HASH_STEPS = 1 << 26;
  private static final long HASH_STEPS_PER_FRAME = 1 << 22;
  private static final int SPARE_BYTES = 32 << 20;

  private final FrameReader frame;

  private boolean enforced;
  private long firstFrame;
  private long hashSteps;
  private long spareBytes;

  public ReadBudget(FrameReader frame) {
    this.frame = frame;
  }

  public void beginStream(boolean enforced) {
    this.enforced = enforced;
    firstFrame = frame.number();
    hashSteps = 0;
    spareBytes = 0;
  }

  public void resetSpare() {
    spareBytes = 0;
  }

  boolean isEnforced() {
    return enforced;
  }

  /** Throws if hashing the keys would exceed the stream's budget, which grows with each frame. */
  void chargeHashing(List<@Nullable Object> keys) {
    long limit = HASH_STEPS + (frame.number() - firstFrame) * HASH_STEPS_PER_FRAME;
    for (Object key : keys) {
      hashSteps += HashCost.of(key, limit - hashSteps);
      if (hashSteps > limit) {
        throw exceeded(
            "its keys share so many parts that hashing them takes over " + limit + " steps");
      }
    }
  }

  public void chargeSpare(int bytes) {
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
