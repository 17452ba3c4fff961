package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.Display.time;
import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.or;
import static dev.sheaf.tune.internal.advice.JobFacts.COSTLY;
import static dev.sheaf.tune.internal.advice.JobFacts.NOTICEABLE;

import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.gc.Collector;
import dev.sheaf.tune.internal.gc.GcLog;
import dev.sheaf.tune.internal.job.PauseImpact.FullGcTask;
import java.util.ArrayList;
import java.util.List;

/** What shows that a heap is too full. {@link MemoryRules} holds the remedies. */
record MemoryShortage(JobFacts facts, double live) {
  /** Whether the live set, which takes this share of the old generation, leaves too little room. */
  boolean crowded(double fill) {
    if (facts.log == null || !known(facts.log.heap.liveUnderLoad()) || !facts.heapCertain()) {
      return false;
    } else if (facts.hasFixedGenerations()) {
      return fill >= 0.9
          || (fill >= 0.75 && facts.mayCost(COSTLY / 2))
          || (fill >= 0.6 && facts.costs(2 * COSTLY));
    }
    return fill >= 0.85
        ? facts.mayCost(NOTICEABLE)
        : fill >= 0.65 && facts.costs(COSTLY) && !humongousChurn();
  }

  /**
   * Whether the live set may be mostly dead humongous objects, which look live until a marking
   * ends. {@link RegionRules} handles those.
   */
  private boolean humongousChurn() {
    return facts.log != null
        && live - or(facts.log.heap.peakHumongous(), 0) < 0.4 * facts.heap
        && RegionRules.humongous(facts);
  }

  /**
   * Sentences of evidence that memory is short. {@code fill} is the old generation's live share, if
   * known.
   */
  List<String> signs(double fill) {
    List<String> signs = new ArrayList<>();
    Application app = facts.app;
    GcLog log = facts.log;
    if (app != null && app.outOfMemory() > 0) {
      signs.add("The heap ran out " + count((double) app.outOfMemory(), "time") + ".");
    }
    if (log == null) {
      double major = app == null ? UNKNOWN : app.highest(executor -> executor.peaks.majorMs());
      double minor = app == null ? UNKNOWN : app.highest(executor -> executor.peaks.minorMs());
      if (facts.costs(COSTLY) && major > 2 * minor && major > 5000) {
        signs.add(
            "Executors report up to %s of major collections, against %s of minor ones."
                .formatted(time(major), time(minor)));
      }
      return signs;
    }
    // With little live data, full collections are caused by early promotion or humongous objects.
    boolean littleLiveData = fill < 0.45;
    FullGcTask mostFullGcs = facts.job.impact().mostFullGcs().orElse(null);
    if (mostFullGcs != null
        && mostFullGcs.fulls() >= (fill >= 0.75 ? 2 : 3)
        && !littleLiveData
        && facts.mayCost(NOTICEABLE)) {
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
        : frequent
            && (known(fill) ? fill >= 0.6 && facts.mayCost(COSTLY / 2) : facts.costs(COSTLY))) {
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
    if (facts.collector == Collector.G1
        && log.pauses.failed.count() >= 3
        && fill >= 0.55
        && facts.mayCost(COSTLY / 2)
        && !humongousChurn()) {
      signs.add(
          count((double) log.pauses.failed.count(), "evacuation")
              + " failed for lack of free regions.");
    }
    return signs;
  }
}
