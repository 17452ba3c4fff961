package dev.sheaf.store.internal.packing;

/**
 * Remembers which parts of a block did not compress, so that the next few blocks of a stream or
 * task do not try them. A part is identified by its position in its block and its rough size.
 */
final class Backoff {
  private static final int SKIPS = 15;
  private static final int POSITIONS = 32;
  private static final int SIZE_CLASSES = 8;

  private final byte[] skipsLeft = new byte[POSITIONS * SIZE_CLASSES];
  private int position = POSITIONS;
  private int slot;

  void startColumns() {
    position = 0;
  }

  /** Turns the backoff off until the next {@link #startColumns}. */
  void endColumns() {
    position = POSITIONS;
  }

  /** Moves to the block's next part, and returns whether to store it uncompressed. */
  boolean skipsNext(int size) {
    if (position == POSITIONS) {
      slot = -1;
      return false;
    }
    int sizeClass = Integer.SIZE - Integer.numberOfLeadingZeros(size >> 9);
    slot = SIZE_CLASSES * position++ + Math.min(sizeClass, SIZE_CLASSES - 1);
    if (skipsLeft[slot] == 0) {
      return false;
    }
    skipsLeft[slot]--;
    return true;
  }

  /** Notes that the current part did not compress. */
  void recordFailure() {
    if (slot >= 0) {
      skipsLeft[slot] = SKIPS;
    }
  }
}
