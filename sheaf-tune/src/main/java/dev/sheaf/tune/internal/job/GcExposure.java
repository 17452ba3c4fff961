package dev.sheaf.tune.internal.job;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.sum;

import dev.sheaf.tune.internal.gc.GcLog;

/** What GC logs show for the time in which a task or stage ran. */
public record GcExposure(double pauseMs, double fulls, double humongous, double failures) {
  public static final GcExposure NOT_JOINED = new GcExposure(UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN);

  static GcExposure of(GcLog log, double from, double to) {
    return new GcExposure(
        log.showsPauses() ? log.timeline.ms(from, to) : UNKNOWN,
        (double) log.fullTimeline.count(from, to),
        known(log.humongousCount()) ? (double) log.humongousTimeline.count(from, to) : UNKNOWN,
        known(log.failureCount()) ? (double) log.failureTimeline.count(from, to) : UNKNOWN);
  }

  GcExposure plus(GcExposure other) {
    return new GcExposure(
        sum(pauseMs, other.pauseMs),
        sum(fulls, other.fulls),
        sum(humongous, other.humongous),
        sum(failures, other.failures));
  }
}
