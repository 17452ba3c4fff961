package dev.sheaf.tune.internal.gc;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;

/**
 * Reads what Shenandoah says beside its pauses, which is the same in both log formats: how long it
 * held back threads that allocate, and how much a marking found dead.
 */
final class ShenandoahDetails {
  /** The log gives whole percentages, so a smaller one is too coarse to divide by. */
  private static final double LEAST_PERCENT = 10;

  private final GcLog log;
  private double longestPacing;
  private double usedAtStart = UNKNOWN;

  ShenandoahDetails(GcLog log) {
    this.log = log;
  }

  void accept(String line) {
    if (line.contains("%): ")) {
      pacing(line);
    } else if (line.contains("Collectable Garbage: ")) {
      // The percentage is of all the garbage, some of which the cycle leaves where it is.
      Cursor cursor = Cursor.after(line, "Collectable Garbage: ");
      double collectable = cursor.size();
      double percent = cursor.past("(").number();
      if (percent >= LEAST_PERCENT) {
        log.heap.addMarked(Math.max(0, usedAtStart - collectable * 100 / percent));
      }
    } else if (line.contains("Reserve: ") && line.contains("Free: ")) {
      // The heap as the cycle begins. By a marking's end it also holds all that is new since.
      Cursor cursor = Cursor.after(line, "Free: ");
      usedAtStart = log.maxHeap - cursor.size() - cursor.past("Reserve: ").size();
    }
  }

  /**
   * Reads {@code 77 of 160 ms (48.3%): main}, one line for each thread and then their total.
   * Threads wait at the same time, so a cycle costs what its slowest thread waited.
   */
  private void pacing(String line) {
    int of = line.indexOf(" of ");
    double ms =
        of < 0 || !line.contains(" ms (") ? UNKNOWN : Cursor.numberBefore(line, of).number();
    if (line.contains("%): <total>")) {
      if (longestPacing > 0) {
        log.pauses.stalls.add(longestPacing);
        log.waitedMs += longestPacing;
      }
      longestPacing = 0;
    } else if (GcLog.plausible(ms) && !line.contains("%): <average")) {
      longestPacing = Math.max(longestPacing, ms);
    }
  }
}
