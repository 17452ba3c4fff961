package dev.sheaf.store.internal.packing;

/**
 * Remembers attempts to shrink a part of a block that gained nothing, so that the next few blocks
 * of a stream or task skip them. A part is known by its position in its block and its rough size.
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

  /** From here to the next {@link #startColumns}, nothing is skipped or noted. */
  void endColumns() {
    position = POSITIONS;
  }

  /** Moves on to the block's next part, and says whether to leave it as it is. */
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

  /** Notes that the attempt on the present part gained nothing. */
  void recordFailure() {
    if (slot >= 0) {
      skipsLeft[slot] = SKIPS;
    }
  }
}
