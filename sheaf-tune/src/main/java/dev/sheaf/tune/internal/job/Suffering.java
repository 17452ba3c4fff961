package dev.sheaf.tune.internal.job;

import static dev.sheaf.tune.internal.Figures.UNKNOWN;
import static dev.sheaf.tune.internal.Figures.known;
import static dev.sheaf.tune.internal.Figures.sum;

import dev.sheaf.tune.internal.gc.GcLog;

/** What GC logs show for the time in which a task or stage ran. */
public record Suffering(double pauseMs, double fulls, double humongous, double failures) {
  public static final Suffering NOT_JOINED = new Suffering(UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN);

  static Suffering of(GcLog log, double from, double to) {
    return new Suffering(
        log.showsPauses() ? log.timeline.ms(from, to) : UNKNOWN,
        (double) log.fullTimeline.count(from, to),
        known(log.humongousCount()) ? (double) log.humongousTimeline.count(from, to) : UNKNOWN,
        known(log.failureCount()) ? (double) log.failureTimeline.count(from, to) : UNKNOWN);
  }

  Suffering plus(Suffering other) {
    return new Suffering(
        sum(pauseMs, other.pauseMs),
        sum(fulls, other.fulls),
        sum(humongous, other.humongous),
        sum(failures, other.failures));
  }
}
