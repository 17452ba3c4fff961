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
import static dev.sheaf.tune.internal.advice.JobFacts.COSTLY;
import static dev.sheaf.tune.internal.advice.JobFacts.NOTICEABLE;

import dev.sheaf.tune.internal.gc.Collector;
import dev.sheaf.tune.internal.gc.GcLog;

/** Advice on the size of G1's regions. */
final class RegionRules {
  /** The largest region that JDK 17 and earlier accept, and that any JDK picks by itself. */
  private static final double USUAL_LIMIT = 32 * MB;

  private static final double LIMIT_FROM_18 = 512 * MB;

  /** With fewer regions than this G1 has too little to choose from. */
  private static final int LEAST_REGIONS = 32;

  /** The pause time to copy a megabyte of large arrays, on a few cores. */
  private static final double COPY_MS_PER_MB = 0.25;

  /** The percentage of the heap at which marking can start and still end in time. */
  private static final int LATE_MARKING = 70;

  private static final String TITLE = "Humongous objects drive the collections";

  private final JobFacts facts;
  private final Proposal proposal;

  RegionRules(JobFacts facts, Proposal proposal) {
    this.facts = facts;
    this.proposal = proposal;
  }

  /** Whether humongous objects drive the collections. */
  static boolean humongous(JobFacts facts) {
    GcLog log = facts.log;
    if (log == null || facts.collector != Collector.G1) {
      return false;
    }
    double caused = log.humongousCount();
    double collections = (double) (log.pauses.minor.count() + log.pauses.full.count());
    boolean driving = caused >= 10 && caused >= collections / 5;
    boolean filling = log.heap.peakHumongous() >= facts.heap / 4 && collections >= 10;
    return (driving && facts.mayCost(NOTICEABLE)) || (filling && facts.costs(COSTLY / 2));
  }

  void size() {
    if (proposal.collector != Collector.G1 || !known(proposal.heap)) {
      return;
    }
    double flag = facts.options.all().value("G1HeapRegionSize");
    double present =
        or(facts.log == null ? UNKNOWN : facts.log.regionSize(), or(flag, byDefault(facts.heap)));
    if (facts.log != null && humongous(facts)) {
      if (!areSparkPages()) {
        forHumongous(facts.log, present);
      }
    } else if (proposal.heap >= 16 * GB
        && (facts.job.jvms().isEmpty() ? facts.app == null : facts.costs(COSTLY / 2))) {
      forBigHeap(known(flag) || proposal.heap == facts.heap ? present : byDefault(proposal.heap));
    }
  }

  /**
   * Whether the humongous objects are the pages in which Spark sorts and joins. They live as long
   * as their task, so larger regions would copy them, or leave more of a region empty behind each.
   * An aggregation of objects reports no peak for the pages that it sorts in, but it does spill.
   */
  private boolean areSparkPages() {
    return facts.log != null
        && facts.app != null
        && facts.app.settings().offHeap() == 0
        && ((double) facts.app.totals.peakMemory() * facts.concurrentTasks()
                >= facts.log.heap.peakHumongous() / 4
            || (facts.app.totals.spillingTasks() > 0 && facts.caches().isEmpty()));
  }

  private static double byDefault(double heap) {
    return Math.max(MB, Math.min(USUAL_LIMIT, 2 * powerOfTwoBelow(heap / 2048 - 1)));
  }

  private static double powerOfTwoBelow(double size) {
    return (double) Long.highestOneBit((long) size);
  }

  private void forHumongous(GcLog log, double present) {
    // No log gives the objects' size, so take the largest region that the heap allows.
    double size = Math.min(USUAL_LIMIT, powerOfTwoBelow(proposal.heap / LEAST_REGIONS));
    if (size <= 2 * present && facts.jdk >= 18) {
      size =
          Math.max(
              size,
              Math.min(LIMIT_FROM_18, Math.min(4 * present, powerOfTwoBelow(proposal.heap / 64))));
    }
    String evidence =
        "%s%s began with the allocation of an object over %s, half a region.%s"
            .formatted(
                facts.where(),
                count(log.humongousCount(), "collection"),
                bytes(present / 2),
                known(log.heap.peakHumongous())
                    ? " Such objects held up to " + bytes(log.heap.peakHumongous()) + "."
                    : "");
    double copyMs = copyMs(log);
    if (size <= present) {
      delayMarking(log, evidence, "G1HeapRegionSize can be no larger on this heap and JDK.");
    } else if (facts.keptHumongous() >= proposal.heap / 3) {
      delayMarking(
          log,
          evidence,
          "Up to %s of them are alive at once, which larger regions would have to copy."
              .formatted(bytes(facts.keptHumongous())));
    } else if (copyMs > 0.6 * log.pauses.all.ms() && !proposal.memoryShort) {
      delayMarking(
          log,
          evidence,
          "A larger G1HeapRegionSize would make them ordinary, but the %s of them that outlive a collection would then be copied, for about %s in all."
              .formatted(bytes(log.heap.liveHumongous()), time(copyMs)));
    } else {
      proposal.flag("-XX:G1HeapRegionSize=" + option(size));
      proposal.resized = true;
      proposal.regionsGrown = true;
      proposal.advise(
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
    // Leave the cache out, since it is copied only until it is promoted. An unknown size gives an
    // unknown cost.
    double passing = log.heap.liveHumongous() - (facts.caches().isEmpty() ? 0 : facts.cached());
    double collections = log.heap.allocated() / (0.6 * proposal.heap);
    return collections * passing / MB * COPY_MS_PER_MB;
  }

  /** For objects that stay humongous: lets more of them gather before each collection. */
  private void delayMarking(GcLog log, String evidence, String whyNotRegions) {
    String action = "";
    if (!proposal.memoryShort && facts.costs(COSTLY) && facts.heapCertain()) {
      action = MemoryRules.setHeap(facts, proposal, 2 * proposal.heap) + " ";
    }
    // A late marking needs free room in which to finish.
    if (!proposal.memoryShort
        && !(log.heap.peakAfterYoung() > proposal.heap / 2)
        && !(facts.options.all().value("InitiatingHeapOccupancyPercent") >= LATE_MARKING)) {
      if (!(facts.jdk <= 8)) {
        proposal.flag("-XX:-G1UseAdaptiveIHOP");
      }
      proposal.flag("-XX:InitiatingHeapOccupancyPercent=" + LATE_MARKING);
      action += "Start marking only when the heap is " + LATE_MARKING + "% full. ";
      proposal.betweenCollections =
          proposal.heap * LATE_MARKING / 100 - or(log.heap.peakAfterYoung(), 0);
      proposal.resized = true;
    }
    proposal.advise(
        "humongous-objects",
        TITLE,
        evidence,
        action + "Where you can, reuse or split the large arrays, records and batches.",
        "Each time such objects take the heap past a threshold, G1 stops to free the dead ones. "
            + whyNotRegions);
  }

  private void forBigHeap(double present) {
    double size = Math.min(USUAL_LIMIT, powerOfTwoBelow(proposal.heap / 1024));
    if (size > present) {
      proposal.flag("-XX:G1HeapRegionSize=" + option(size));
      proposal.advise(
          "region-size",
          "Use larger regions",
          "A heap of %s has %s regions of %s."
              .formatted(bytes(proposal.heap), count(proposal.heap / present), bytes(present)),
          "Raise the region size to " + bytes(size) + ".",
          "Fewer regions mean fewer references between them to track, and fewer of Spark's buffers"
              + " count as humongous.");
    }
  }
}
