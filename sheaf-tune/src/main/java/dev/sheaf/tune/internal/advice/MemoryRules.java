package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Display.bytes;
import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.Display.number;
import static dev.sheaf.tune.internal.Display.option;
import static dev.sheaf.tune.internal.Display.percent;
import static dev.sheaf.tune.internal.Display.time;
import static dev.sheaf.tune.internal.NanMath.GB;
import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.max;
import static dev.sheaf.tune.internal.NanMath.min;
import static dev.sheaf.tune.internal.NanMath.or;
import static dev.sheaf.tune.internal.advice.JobFacts.COSTLY;
import static dev.sheaf.tune.internal.advice.JobFacts.RESERVED;

import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.Cache;
import dev.sheaf.tune.internal.events.Stage;
import dev.sheaf.tune.internal.gc.GcLog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Advice for a heap that is too full. */
final class MemoryRules {
  /** The share of the old generation that the live set should take at most. */
  private static final double OLD_TARGET = 0.55;

  /**
   * The share of G1's whole heap that the live set should take at most. Above 45%, G1 marks without
   * a break.
   */
  private static final double G1_TARGET = 0.4;

  private static final double LEAST_FRACTION = 0.2;

  private final JobFacts facts;
  private final Proposal proposal;
  private final double live;

  MemoryRules(JobFacts facts, Proposal proposal) {
    this.facts = facts;
    this.proposal = proposal;
    live = facts.log == null ? UNKNOWN : facts.log.heap.liveSet();
  }

  void shortage() {
    MemoryShortage shortage = new MemoryShortage(facts, live);
    double fill = live / facts.oldCapacity();
    List<String> signs = shortage.signs(fill);
    if ((signs.isEmpty() && !shortage.crowded(fill)) || !known(facts.heap)) {
      return;
    }
    String title = signs.isEmpty() ? "The old generation is nearly full" : "Memory is short";
    String rule = signs.isEmpty() ? "old-generation-full" : "memory-short";
    if (known(fill)) {
      signs.add(
          "%s stayed live, %s of the %s's %s."
              .formatted(
                  bytes(live),
                  percent(Math.min(1, fill)),
                  facts.hasFixedGenerations() ? "old generation" : "heap",
                  bytes(facts.oldCapacity())));
    }
    proposal.memoryShort = true;
    proposal.resized = true;
    String evidence = facts.where() + String.join(" ", signs);
    if (known(proposal.cacheHeap)
        || (!shrinkYoung(rule, title, evidence) && !lowerFraction(rule, title, evidence))) {
      growHeap(
          rule,
          title,
          evidence,
          live / (facts.hasFixedGenerations() ? OLD_TARGET * 2 / 3 : G1_TARGET));
    }
  }

  /**
   * Advises a smaller young generation if it leaves the old one too small. Returns whether it did.
   */
  private boolean shrinkYoung(String rule, String title, String evidence) {
    if (!facts.hasFixedGenerations()
        || facts.oldCapacity() > 0.55 * facts.heap
        || !known(live)
        || live > OLD_TARGET * facts.heap * 2 / 3) {
      return false;
    }
    YoungRules.setYoungSize(facts, proposal, Math.floor(facts.heap / 3 / MB) * MB);
    proposal.advise(
        rule,
        title,
        evidence,
        "Shrink the young generation to %s, a third of the heap.".formatted(bytes(proposal.young)),
        "The young generation takes so much of the heap that long-lived data has no room.");
    return true;
  }

  /** The part of the live set that Spark manages, and so can be told to give up. */
  private double managed() {
    Application app = facts.app;
    if (app == null
        || (facts.caches().isEmpty()
            && (app.totals.spilledFromMemory() == 0 || app.settings().offHeap() > 0))) {
      return app == null ? UNKNOWN : app.highest(executor -> executor.peaks.unified());
    }
    return min(live, unified());
  }

  private double unified() {
    return or(facts.unified(), (facts.heap - RESERVED) * facts.fraction());
  }

  /**
   * Advises a lower {@code spark.memory.fraction} if recomputing the evicted blocks costs less than
   * the GC. Returns whether it did.
   */
  private boolean lowerFraction(String rule, String title, String evidence) {
    Application app = facts.app;
    GcLog log = facts.log;
    if (app == null
        || log == null
        || app.outOfMemory() > 0
        || facts.caches().isEmpty()
        || app.totals.spillingTasks() > 0) {
      return false;
    }
    double keep =
        facts.oldCapacity() * (facts.hasFixedGenerations() ? OLD_TARGET : G1_TARGET)
            - (live - managed());
    double fraction = Math.floor(20 * facts.fraction() * keep / unified()) / 20;
    double again = recomputeMs();
    boolean pays =
        fraction >= LEAST_FRACTION
            && fraction < facts.fraction()
            && facts.taskShare >= 0.4
            && log.pauses.forcedFull.ms() >= 0.8 * log.pauses.all.ms()
            && again < 0.5 * (double) app.totals.gcMs();
    if (pays) {
      proposal.set("spark.memory.fraction", number(fraction));
      proposal.advise(
          rule,
          title,
          evidence,
          "Lower spark.memory.fraction from %s to %s, which holds the cache to %s."
              .formatted(
                  number(facts.fraction()),
                  number(fraction),
                  bytes(unified() * fraction / facts.fraction())),
          "The cache leaves each full collection almost nothing to free. Computing the blocks that"
              + " no"
              + " longer fit costs at most %s of task time, against %s lost to GC. To keep them all, %sraise %s."
                  .formatted(
                      time(again),
                      time((double) app.totals.gcMs()),
                      cachesObjects() ? "cache serialized (MEMORY_ONLY_SER) or " : "",
                      facts.memoryKey()));
    }
    return pays;
  }

  /**
   * The task time that recomputing every cached RDD at each use would take, judged by its first
   * use.
   */
  private double recomputeMs() {
    Map<Integer, Long> firstMs = new HashMap<>();
    double total = 0;
    for (Stage stage : facts.stages()) {
      Cache cache = stage.cache();
      if (cache != null && cache.overflowsToDisk()) {
        return UNKNOWN; // No log shows what writing the blocks and reading them back would cost.
      } else if (cache != null) {
        Long first =
            firstMs.putIfAbsent(
                cache.rdd(), Math.max(0, stage.totals.runMs() - stage.totals.gcMs()));
        total += first == null ? 0 : (double) first;
      }
    }
    return total;
  }

  private boolean cachesObjects() {
    return facts.caches().stream().anyMatch(Cache::objects);
  }

  private void growHeap(String rule, String title, String evidence, double wanted) {
    String action = raiseHeap(wanted);
    String reason =
        facts.collector != null && facts.collector.concurrent()
            ? "A concurrent collector needs free room for all that is allocated during a cycle."
            : "Collections are rare only while the live set leaves about half of its space free.";
    // Otherwise a cache or a sort would grow with the heap, and fill it again.
    double usable =
        (unified() / facts.fraction() + RESERVED) * proposal.heap / facts.heap - RESERVED;
    double fraction = Math.max(LEAST_FRACTION, Math.ceil(20 * unified() / usable) / 20);
    if (!known(proposal.cacheHeap)
        && managed() >= 0.4 * or(live, facts.heap)
        && fraction < facts.fraction()) {
      proposal.set("spark.memory.fraction", number(fraction));
      action +=
          " Lower spark.memory.fraction from %s to %s, so that Spark keeps its %s and the new room stays free."
              .formatted(number(facts.fraction()), number(fraction), bytes(unified()));
    }
    if (cachesObjects() || facts.app == null) {
      reason +=
          " If no more memory can be had, cache serialized (MEMORY_ONLY_SER) or cache less by a"
              + " lower spark.memory.fraction, both at some cost in CPU time.";
    } else {
      reason += " If no more memory can be had, use more partitions or fewer cores for each JVM.";
    }
    if (!facts.heapCertain()) {
      reason += " The log shows only how far the heap grew: if its limit is higher, pass --heap.";
    }
    proposal.advise(rule, title, evidence, action, reason);
  }

  private String raiseHeap(double wanted) {
    double size = max(wanted, facts.heap * (known(wanted) && !facts.costs(COSTLY) ? 1.5 : 2));
    if (facts.hasFixedGenerations() && facts.fixedYoung() > size / 3) {
      size = max(size, facts.fixedYoung() + live / OLD_TARGET);
    }
    return setHeap(facts, proposal, size);
  }

  /** Raises the heap to a round size, and returns the sentence that says so. */
  static String setHeap(JobFacts facts, Proposal proposal, double wanted) {
    double least = max(wanted, proposal.cacheHeap);
    double step = least > 4 * GB ? GB : 256 * MB;
    double size = Math.max(512 * MB, Math.ceil(least / step) * step);
    // From 32 GB references double in size, so a slightly larger heap holds less.
    if (size >= 32 * GB && size < 48 * GB) {
      size = facts.heap <= 24 * GB && !(proposal.cacheHeap > 31 * GB) ? 31 * GB : 48 * GB;
    }
    proposal.heap = max(proposal.heap, size);
    proposal.resized = true;
    proposal.set(facts.memoryKey(), option(proposal.heap));
    return "Raise %s from %s to %s."
        .formatted(facts.memoryKey(), option(facts.heap), option(proposal.heap));
  }

  /** Advises a larger heap as a last resort, for costly collections that no other rule explains. */
  void growHeapAsLastResort() {
    GcLog log = facts.log;
    List<String> signs = new MemoryShortage(facts, live).signs(UNKNOWN);
    if (log != null && proposal.advice.isEmpty() && known(facts.heap) && !signs.isEmpty()) {
      proposal.memoryShort = true;
      growHeap("memory-short", "Memory is short", facts.where() + String.join(" ", signs), UNKNOWN);
    }
    if (log == null
        || !proposal.advice.isEmpty()
        || facts.fillingCache()
        || log.pauses.all.count() < 30
        || !facts.costs(2 * COSTLY)
        || !known(facts.heap)) {
      return;
    }
    String action = raiseHeap(UNKNOWN);
    proposal.advise(
        "heap-too-small",
        "The heap is small for this rate of allocation",
        "%s%s took %s in a heap of %s."
            .formatted(
                facts.where(),
                count(log.pauseCount(), "pause"),
                time(log.pauseMs()),
                bytes(facts.heap)),
        action,
        "No size within the heap is at fault. With twice the room, collections come half as often"
            + " and more objects die before they are copied.");
  }
}
