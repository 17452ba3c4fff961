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
import static dev.sheaf.tune.internal.advice.Evidence.COSTLY;
import static dev.sheaf.tune.internal.advice.Evidence.RESERVED;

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

  /** The same for G1's whole heap. Above 45% it marks without a break. */
  private static final double G1_TARGET = 0.4;

  private static final double LEAST_FRACTION = 0.2;

  private final Evidence e;
  private final Proposal p;
  private final double live;

  MemoryRules(Evidence evidence, Proposal proposal) {
    e = evidence;
    p = proposal;
    live = e.log == null ? UNKNOWN : e.log.heap.liveSet();
  }

  void shortage() {
    MemoryShortage shortage = new MemoryShortage(e, live);
    double fill = live / e.oldRoom();
    List<String> signs = shortage.signs(fill);
    if ((signs.isEmpty() && !shortage.crowded(fill)) || !known(e.heap)) {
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
                  e.partitioned() ? "old generation" : "heap",
                  bytes(e.oldRoom())));
    }
    p.memoryShort = true;
    p.resized = true;
    String evidence = e.where() + String.join(" ", signs);
    if (known(p.cacheHeap)
        || (!shrinkYoung(rule, title, evidence) && !lowerFraction(rule, title, evidence))) {
      growHeap(rule, title, evidence, live / (e.partitioned() ? OLD_TARGET * 2 / 3 : G1_TARGET));
    }
  }

  /** A young generation that was set too large leaves the old one too small. */
  private boolean shrinkYoung(String rule, String title, String evidence) {
    if (!e.partitioned()
        || e.oldRoom() > 0.55 * e.heap
        || !known(live)
        || live > OLD_TARGET * e.heap * 2 / 3) {
      return false;
    }
    YoungRules.fix(e, p, Math.floor(e.heap / 3 / MB) * MB);
    p.advise(
        rule,
        title,
        evidence,
        "Shrink the young generation to %s, a third of the heap.".formatted(bytes(p.young)),
        "The young generation takes so much of the heap that long-lived data has no room.");
    return true;
  }

  /** The part of the live set that Spark manages, and so can be told to give up. */
  private double managed() {
    Application app = e.app;
    if (app == null
        || (e.caches().isEmpty()
            && (app.totals.spilledFromMemory() == 0 || app.settings().offHeap() > 0))) {
      return app == null ? UNKNOWN : app.highest(executor -> executor.peaks.unified());
    }
    return min(live, unified());
  }

  private double unified() {
    return or(e.unified(), (e.heap - RESERVED) * e.fraction());
  }

  /**
   * Costs no memory, but pays only if computing the dropped blocks again is cheaper than the GC.
   */
  private boolean lowerFraction(String rule, String title, String evidence) {
    Application app = e.app;
    GcLog log = e.log;
    if (app == null
        || log == null
        || app.outOfMemory() > 0
        || e.caches().isEmpty()
        || app.totals.spillers() > 0) {
      return false;
    }
    double keep = e.oldRoom() * (e.partitioned() ? OLD_TARGET : G1_TARGET) - (live - managed());
    double fraction = Math.floor(20 * e.fraction() * keep / unified()) / 20;
    double again = recomputeMs();
    boolean pays =
        fraction >= LEAST_FRACTION
            && fraction < e.fraction()
            && e.taskShare >= 0.4
            && log.pauses.forcedFull.ms() >= 0.8 * log.pauses.all.ms()
            && again < 0.5 * (double) app.totals.gcMs();
    if (pays) {
      p.set("spark.memory.fraction", number(fraction));
      p.advise(
          rule,
          title,
          evidence,
          "Lower spark.memory.fraction from %s to %s, which holds the cache to %s."
              .formatted(
                  number(e.fraction()),
                  number(fraction),
                  bytes(unified() * fraction / e.fraction())),
          "The cache leaves each full collection almost nothing to free. Computing the blocks that"
              + " no"
              + " longer fit costs at most %s of task time, against %s lost to GC. To keep them all, %sraise %s."
                  .formatted(
                      time(again),
                      time((double) app.totals.gcMs()),
                      cachesObjects() ? "cache serialized (MEMORY_ONLY_SER) or " : "",
                      e.memoryKey()));
    }
    return pays;
  }

  /** The task time that computing every cached RDD at each use would take, going by the first. */
  private double recomputeMs() {
    Map<Integer, Long> firstMs = new HashMap<>();
    double total = 0;
    for (Stage stage : e.stages()) {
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
    return e.caches().stream().anyMatch(Cache::objects);
  }

  private void growHeap(String rule, String title, String evidence, double wanted) {
    String action = raiseHeap(wanted);
    String reason =
        e.collector != null && e.collector.concurrent()
            ? "A concurrent collector needs free room for all that is allocated during a cycle."
            : "Collections are rare only while the live set leaves about half of its space free.";
    // Otherwise a cache or a sort would grow with the heap, and fill it again.
    double usable = (unified() / e.fraction() + RESERVED) * p.heap / e.heap - RESERVED;
    double fraction = Math.max(LEAST_FRACTION, Math.ceil(20 * unified() / usable) / 20);
    if (!known(p.cacheHeap) && managed() >= 0.4 * or(live, e.heap) && fraction < e.fraction()) {
      p.set("spark.memory.fraction", number(fraction));
      action +=
          " Lower spark.memory.fraction from %s to %s, so that Spark keeps its %s and the new room stays free."
              .formatted(number(e.fraction()), number(fraction), bytes(unified()));
    }
    if (cachesObjects() || e.app == null) {
      reason +=
          " If no more memory can be had, cache serialized (MEMORY_ONLY_SER) or cache less by a"
              + " lower spark.memory.fraction, both at some cost in CPU time.";
    } else {
      reason += " If no more memory can be had, use more partitions or fewer cores for each JVM.";
    }
    if (!e.heapCertain()) {
      reason += " The log shows only how far the heap grew: if its limit is higher, pass --heap.";
    }
    p.advise(rule, title, evidence, action, reason);
  }

  private String raiseHeap(double wanted) {
    double size = max(wanted, e.heap * (known(wanted) && !e.costs(COSTLY) ? 1.5 : 2));
    if (e.partitioned() && e.fixedYoung() > size / 3) {
      size = max(size, e.fixedYoung() + live / OLD_TARGET);
    }
    return setHeap(e, p, size);
  }

  /** Raises the heap to a round size, and says so. */
  static String setHeap(Evidence e, Proposal p, double wanted) {
    double least = max(wanted, p.cacheHeap);
    double step = least > 4 * GB ? GB : 256 * MB;
    double size = Math.max(512 * MB, Math.ceil(least / step) * step);
    // From 32 GB references double in size, so a slightly larger heap holds less.
    if (size >= 32 * GB && size < 48 * GB) {
      size = e.heap <= 24 * GB && !(p.cacheHeap > 31 * GB) ? 31 * GB : 48 * GB;
    }
    p.heap = max(p.heap, size);
    p.resized = true;
    p.set(e.memoryKey(), option(p.heap));
    return "Raise %s from %s to %s.".formatted(e.memoryKey(), option(e.heap), option(p.heap));
  }

  /** The last resort, for costly collections that no rule could put down to a setting. */
  void moreRoom() {
    GcLog log = e.log;
    List<String> signs = new MemoryShortage(e, live).signs(UNKNOWN);
    if (log != null && p.advice.isEmpty() && known(e.heap) && !signs.isEmpty()) {
      p.memoryShort = true;
      growHeap("memory-short", "Memory is short", e.where() + String.join(" ", signs), UNKNOWN);
    }
    if (log == null
        || !p.advice.isEmpty()
        || e.fillingCache()
        || log.pauses.all.count() < 30
        || !e.costs(2 * COSTLY)
        || !known(e.heap)) {
      return;
    }
    String action = raiseHeap(UNKNOWN);
    p.advise(
        "heap-too-small",
        "The heap is small for this rate of allocation",
        "%s%s took %s in a heap of %s."
            .formatted(
                e.where(), count(log.pauseCount(), "pause"), time(log.pauseMs()), bytes(e.heap)),
        action,
        "No size within the heap is at fault. With twice the room, collections come half as often"
            + " and more objects die before they are copied.");
  }
}
