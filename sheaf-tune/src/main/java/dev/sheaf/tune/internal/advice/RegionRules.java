package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Figures.GB;
import static dev.sheaf.tune.internal.Figures.MB;
import static dev.sheaf.tune.internal.Figures.UNKNOWN;
import static dev.sheaf.tune.internal.Figures.known;
import static dev.sheaf.tune.internal.Figures.or;
import static dev.sheaf.tune.internal.Words.bytes;
import static dev.sheaf.tune.internal.Words.count;
import static dev.sheaf.tune.internal.Words.option;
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
      forHumongous(e.log, present);
    } else if (p.heap >= 16 * GB
        && (e.job.jvms().isEmpty() ? e.app == null : e.costs(COSTLY / 2))) {
      forBigHeap(known(flag) || p.heap == e.heap ? present : byDefault(p.heap));
    }
  }

  private static double byDefault(double heap) {
    return Math.max(MB, Math.min(USUAL_LIMIT, 2 * powerOfTwoBelow(heap / 2048 - 1)));
  }

  private static double powerOfTwoBelow(double size) {
    return (double) Long.highestOneBit((long) size);
  }

  /** No log gives the objects' size, so take the largest region that the heap can bear. */
  private void forHumongous(GcLog log, double present) {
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
    String action;
    if (size > present) {
      p.flag("-XX:G1HeapRegionSize=" + option(size));
      p.resized = true;
      action =
          "Raise the region size from %s to %s, so that objects under %s are ordinary."
              .formatted(bytes(present), bytes(size), bytes(size / 2));
    } else {
      action =
          "Regions can be no larger on this heap and JDK. Split records, arrays and batches to under %s."
              .formatted(bytes(present / 2));
    }
    p.advise(
        "humongous-objects",
        "Humongous objects drive the collections",
        evidence,
        action,
        "G1 puts each such object straight into old regions of its own. That wastes the rest of the"
            + " last one, and starts a marking cycle for data that Eden would have freed at no cost.");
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
