package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.Display.time;
import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.or;
import static dev.sheaf.tune.internal.advice.Evidence.COSTLY;
import static dev.sheaf.tune.internal.advice.Evidence.NOTICEABLE;

import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.gc.Collector;
import dev.sheaf.tune.internal.gc.GcLog;
import dev.sheaf.tune.internal.job.PauseImpact.FullGcTask;
import java.util.ArrayList;
import java.util.List;

/** What shows that a heap is too full. {@link MemoryRules} holds the remedies. */
record MemoryShortage(Evidence e, double live) {
  /** Whether the live set, which takes this share of the old generation, leaves too little room. */
  boolean crowded(double fill) {
    if (e.log == null || !known(e.log.heap.liveUnderLoad()) || !e.heapCertain()) {
      return false;
    } else if (e.partitioned()) {
      return fill >= 0.9
          || (fill >= 0.75 && e.mayCost(COSTLY / 2))
          || (fill >= 0.6 && e.costs(2 * COSTLY));
    }
    return fill >= 0.85
        ? e.mayCost(NOTICEABLE)
        : fill >= 0.65 && e.costs(COSTLY) && !humongousChurn();
  }

  /**
   * Dead humongous objects pass for live ones until a marking ends, and have a rule of their own.
   */
  private boolean humongousChurn() {
    return e.log != null
        && live - or(e.log.heap.peakHumongous(), 0) < 0.4 * e.heap
        && RegionRules.humongous(e);
  }

  /** What shows a lack of memory, given how much of the old generation is live, if that counts. */
  List<String> signs(double fill) {
    List<String> signs = new ArrayList<>();
    Application app = e.app;
    GcLog log = e.log;
    if (app != null && app.outOfMemory() > 0) {
      signs.add("The heap ran out " + count((double) app.outOfMemory(), "time") + ".");
    }
    if (log == null) {
      double major = app == null ? UNKNOWN : app.highest(executor -> executor.peaks.majorMs());
      double minor = app == null ? UNKNOWN : app.highest(executor -> executor.peaks.minorMs());
      if (e.costs(COSTLY) && major > 2 * minor && major > 5000) {
        signs.add(
            "Executors report up to %s of major collections, against %s of minor ones."
                .formatted(time(major), time(minor)));
      }
      return signs;
    }
    // With little live data, full collections come of early promotion or of humongous objects.
    boolean roomy = fill < 0.45;
    FullGcTask mostFullGcs = e.job.impact().mostFullGcs().orElse(null);
    if (mostFullGcs != null
        && mostFullGcs.fulls() >= (fill >= 0.75 ? 2 : 3)
        && !roomy
        && e.mayCost(NOTICEABLE)) {
      signs.add(
          "Task %d of stage %s ran through %d full collections in %s."
              .formatted(
                  mostFullGcs.paused().task().id(),
                  mostFullGcs.paused().stage().label(),
                  mostFullGcs.fulls(),
                  time(mostFullGcs.paused().task().ms())));
    }
    long fulls = log.pauses.forcedFull.count();
    boolean frequent = fulls >= 3 && log.pauses.forcedFull.ms() >= log.pauses.all.ms() / 4;
    if (!signs.isEmpty()
        ? fulls > 0
        : frequent && (known(fill) ? fill >= 0.6 && e.mayCost(COSTLY / 2) : e.costs(COSTLY))) {
      signs.add(
          "%s took %s."
              .formatted(
                  count((double) fulls, "full collection"), time(log.pauses.forcedFull.ms())));
    }
    if (log.pauses.stalls.count() >= 3
        && log.pauses.stalls.ms() >= NOTICEABLE * or(log.spanMs(), 0)) {
      signs.add(
          "%s fell behind allocation %s, and threads waited %s."
              .formatted(
                  log.collector(),
                  count((double) log.pauses.stalls.count(), "time"),
                  time(
                      log.collector() == Collector.ZGC ? log.waitedMs() : log.pauses.stalls.ms())));
    }
    if (e.collector == Collector.G1
        && log.pauses.failed.count() >= 3
        && fill >= 0.55
        && e.mayCost(COSTLY / 2)
        && !humongousChurn()) {
      signs.add(
          count((double) log.pauses.failed.count(), "evacuation")
              + " failed for lack of free regions.");
    }
    return signs;
  }
}
