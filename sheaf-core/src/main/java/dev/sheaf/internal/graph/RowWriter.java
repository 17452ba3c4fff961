package dev.sheaf.internal.graph;

/** Writes whole records of one shape into a row frame, or declines. Belongs to one stream. */
public abstract class RowWriter {
  /**
   * How many records go straight to the general path after one is declined. Each earlier success
   * pays for one of them.
   */
  private static final int PENALTY = 8;

  private static final int MAX_CREDIT = 8 * PENALTY;

  private int credit = MAX_CREDIT;

  /** Returns false as soon as the record turns out to need the general path. */
  public abstract boolean write(Object record);

  /** Whether so many records have been declined lately that the next should not be tried. */
  final boolean isPaused() {
    return credit < 0;
  }

  /** Counts a record that was written, or was not tried. */
  final void reward() {
    credit = Math.min(credit + 1, MAX_CREDIT);
  }

  final void penalise() {
    credit -= PENALTY;
  }
}
