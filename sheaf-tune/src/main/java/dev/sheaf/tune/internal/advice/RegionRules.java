package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Display.bytes;
import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.Display.option;
import static dev.sheaf.tune.internal.Display.time;
import static dev.sheaf.tune.internal.NanMath.GB;
import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.or;
import static dev.sheaf.tune.internal.advice.Evidence.COSTLY;
import static dev.sheaf.tune.internal.advice.Evidence.NOTICEABLE;

import dev.sheaf.tune.internal.gc.Collector;
import dev.sheaf.tune.internal.gc.GcLog;

/** Advice on the size of G1's regions. */
final class RegionRules {
  /** The largest region that JDK 17 and earlier accept, and that any JDK picks by itself. */
  private static final double USUAL_LIMIT = 32 * MB;

  private static final double LIMIT_FROM_18 = 512 * MB;

  /** With fewer regions than this G1 has too little to choose from. */
  private static final int LEAST_REGIONS = 32;

  /** What a pause takes to copy large arrays, on a few cores. */
  private static final double COPY_MS_PER_MB = 0.25;

  /** The percentage of the heap at which marking can start and still end in time. */
  private static final int LATE_MARKING = 70;

  private static final String TITLE = "Humongous objects drive the collections";

  private final Evidence e;
  private final Proposal p;

  RegionRules(Evidence evidence, Proposal proposal) {
    e = evidence;
    p = proposal;
  }

  /** Whether humongous objects drive the collections. */
  static boolean humongous(Evidence e) {
    GcLog log = e.log;
    if (log == null || e.collector != Collector.G1) {
      return false;
    }
    double caused = log.humongousCount();
    double collections = (double) (log.pauses.minor.count() + log.pauses.full.count());
    boolean driving = caused >= 10 && caused >= collections / 5;
    boolean filling = log.heap.peakHumongous() >= e.heap / 4 && collections >= 10;
    return (driving && e.mayCost(NOTICEABLE)) || (filling && e.costs(COSTLY / 2));
  }

  void size() {
    if (p.collector != Collector.G1 || !known(p.heap)) {
      return;
    }
    double flag = e.options.all().value("G1HeapRegionSize");
    double present = or(e.log == null ? UNKNOWN : e.log.regionSize(), or(flag, byDefault(e.heap)));
    if (e.log != null && humongous(e)) {
      if (!sparksPages()) {
        forHumongous(e.log, present);
      }
    } else if (p.heap >= 16 * GB
        && (e.job.jvms().isEmpty() ? e.app == null : e.costs(COSTLY / 2))) {
      forBigHeap(known(flag) || p.heap == e.heap ? present : byDefault(p.heap));
    }
  }

  /**
   * Whether the humongous objects are the pages in which Spark sorts and joins. They live as long
   * as their task, so larger regions would copy them, or leave more of a region empty behind each.
   * An aggregation of objects reports no peak for the pages that it sorts in, but it does spill.
   */
  private boolean sparksPages() {
    return e.log != null
        && e.app != null
        && e.app.settings().offHeap() == 0
        && ((double) e.app.totals.peakMemory() * e.concurrentTasks()
                >= e.log.heap.peakHumongous() / 4
            || (e.app.totals.spillers() > 0 && e.caches().isEmpty()));
  }

  private static double byDefault(double heap) {
    return Math.max(MB, Math.min(USUAL_LIMIT, 2 * powerOfTwoBelow(heap / 2048 - 1)));
  }

  private static double powerOfTwoBelow(double size) {
    return (double) Long.highestOneBit((long) size);
  }

  private void forHumongous(GcLog log, double present) {
    // No log gives the objects' size, so take the largest region that the heap can bear.
    double size = Math.min(USUAL_LIMIT, powerOfTwoBelow(p.heap / LEAST_REGIONS));
    if (size <= 2 * present && e.jdk >= 18) {
      size =
          Math.max(
              size, Math.min(LIMIT_FROM_18, Math.min(4 * present, powerOfTwoBelow(p.heap / 64))));
    }
    String evidence =
        "%s%s began with the allocation of an object over %s, half a region.%s"
            .formatted(
                e.where(),
                count(log.humongousCount(), "collection"),
                bytes(present / 2),
                known(log.heap.peakHumongous())
                    ? " Such objects held up to " + bytes(log.heap.peakHumongous()) + "."
                    : "");
    double copyMs = copyMs(log);
    if (size <= present) {
      markLater(log, evidence, "G1HeapRegionSize can be no larger on this heap and JDK.");
    } else if (e.keptHumongous() >= p.heap / 3) {
      markLater(
          log,
          evidence,
          "Up to %s of them are alive at once, which larger regions would have to copy."
              .formatted(bytes(e.keptHumongous())));
    } else if (copyMs > 0.6 * log.pauses.all.ms() && !p.memoryShort) {
      markLater(
          log,
          evidence,
          "A larger G1HeapRegionSize would make them ordinary, but the %s of them that outlive a collection would then be copied, for about %s in all."
              .formatted(bytes(log.heap.liveHumongous()), time(copyMs)));
    } else {
      p.flag("-XX:G1HeapRegionSize=" + option(size));
      p.resized = true;
      p.regionsGrown = true;
      p.advise(
          "humongous-objects",
          TITLE,
          evidence,
          "Raise the region size from %s to %s, so that objects under %s are ordinary."
              .formatted(bytes(present), bytes(size), bytes(size / 2)),
          "G1 puts each such object straight into old regions of its own. That wastes the rest of"
              + " the last one, and starts a marking cycle for data that Eden would have freed at"
              + " no cost.");
    }
  }

  /** What the live humongous objects, which G1 never copies, would cost as ordinary ones. */
  private double copyMs(GcLog log) {
    // A cache is copied only until it is promoted. If its size is unknown, it may be all there is.
    double passing = log.heap.liveHumongous() - (e.caches().isEmpty() ? 0 : e.cached());
    double collections = log.heap.allocated() / (0.6 * p.heap);
    return collections * passing / MB * COPY_MS_PER_MB;
  }

  /** For objects that stay humongous: lets more of them gather before each collection. */
  private void markLater(GcLog log, String evidence, String whyNotRegions) {
    String action = "";
    if (!p.memoryShort && e.costs(COSTLY) && e.heapCertain()) {
      action = MemoryRules.setHeap(e, p, 2 * p.heap) + " ";
    }
    // A late marking needs free room in which to finish.
    if (!p.memoryShort
        && !(log.heap.peakAfterYoung() > p.heap / 2)
        && !(e.options.all().value("InitiatingHeapOccupancyPercent") >= LATE_MARKING)) {
      if (!(e.jdk <= 8)) {
        p.flag("-XX:-G1UseAdaptiveIHOP");
      }
      p.flag("-XX:InitiatingHeapOccupancyPercent=" + LATE_MARKING);
      action += "Start marking only when the heap is " + LATE_MARKING + "% full. ";
      p.betweenCollections = p.heap * LATE_MARKING / 100 - or(log.heap.peakAfterYoung(), 0);
      p.resized = true;
    }
    p.advise(
        "humongous-objects",
        TITLE,
        evidence,
        action + "Where you can, reuse or split the large arrays, records and batches.",
        "Each time such objects take the heap past a threshold, G1 stops to free the dead ones. "
            + whyNotRegions);
  }

  private void forBigHeap(double present) {
    double size = Math.min(USUAL_LIMIT, powerOfTwoBelow(p.heap / 1024));
    if (size > present) {
      p.flag("-XX:G1HeapRegionSize=" + option(size));
      p.advise(
          "region-size",
          "Use larger regions",
          "A heap of %s has %s regions of %s."
              .formatted(bytes(p.heap), count(p.heap / present), bytes(present)),
          "Raise the region size to " + bytes(size) + ".",
          "Fewer regions mean fewer references between them to track, and fewer of Spark's buffers"
              + " count as humongous.");
    }
  }
}
