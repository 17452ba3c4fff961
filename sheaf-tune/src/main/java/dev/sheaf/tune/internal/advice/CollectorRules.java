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

import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.gc.Collector;
import dev.sheaf.tune.internal.gc.GcLog;
import dev.sheaf.tune.internal.gc.PauseCount;
import dev.sheaf.tune.internal.gc.Trigger;
import java.util.List;

/** Advice on the choice of collector, and on collections that a full heap did not cause. */
final class CollectorRules {
  private static final List<String> OTHER_COLLECTORS =
      List.of(
          "UseSerialGC", "UseParallelGC", "UseParallelOldGC", "UseConcMarkSweepGC", "UseParNewGC");

  private static final String CLEANER = "spark.cleaner.periodicGC.interval";

  private final Evidence e;
  private final Proposal p;

  CollectorRules(Evidence evidence, Proposal proposal) {
    e = evidence;
    p = proposal;
  }

  void moveToG1() {
    GcLog log = e.log;
    if (log == null || !e.partitioned() || known(p.young) || p.heap < 2 * GB) {
      return;
    }
    PauseCount lengthy = log.pauses.lengthy;
    boolean rule = lengthy.count() >= 2 && lengthy.ms() >= log.pauses.all.ms() / 2;
    // A heap that is too full pauses under any collector, so that is mended first.
    if (!rule || p.memoryShort || !(e.mayCost(NOTICEABLE) || log.pauses.longestMs() >= 5000)) {
      return;
    }
    p.collector = Collector.G1;
    p.flag("-XX:+UseG1GC");
    leaveOldCollector();
    p.advise(
        "move-to-g1",
        "Long pauses rule",
        "%s%s of a second or more took %s; the longest took %s."
            .formatted(
                e.where(),
                count((double) lengthy.count(), "pause"),
                time(lengthy.ms()),
                time(log.pauses.longestMs())),
        "Move to G1, without the old collector's flags and sizes.",
        "G1 marks the old generation while tasks run and frees it in short steps. It may cost a few"
            + " percent of throughput.");
  }

  /** A JVM refuses two collectors, so one that cannot be removed is switched off. */
  private void leaveOldCollector() {
    JobOptions options = e.options;
    p.drop(OTHER_COLLECTORS);
    p.drop(YoungRules.PINS);
    p.drop(List.of("SurvivorRatio", "UseAdaptiveSizePolicy"));
    p.drop(
        options.extra().words().stream()
            .map(JvmOptions::name)
            .filter(name -> name.matches("(Use)?CMS\\w+"))
            .toList());

    for (String name : OTHER_COLLECTORS) {
      boolean running = e.collector != null && e.collector.flag().equals(name);
      boolean elsewhere =
          (running || options.observed().enabled(name)) && !options.extra().enabled(name);
      if (options.defaults().enabled(name) || elsewhere) {
        p.flag("-XX:-" + name);
      }
    }
  }

  /** Under G1, a size that the defaults fix would keep it from meeting its pause goal. */
  void freeYoung() {
    if (p.collector != e.collector
        && !known(p.young)
        && e.options.defaults().has(YoungRules.PINS)) {
      YoungRules.overridePin(p, Math.floor(p.heap / 20 / MB) * MB);
      p.advise(
          "free-young-generation",
          "Let G1 size the young generation",
          "The default Java options fix the young generation's size.",
          "Override that with G1's usual bounds, 5% and 60% of the heap.",
          "G1 meets its pause goal by resizing the young generation.");
    }
  }

  private boolean dominates(GcLog log, PauseCount fulls) {
    return fulls.count() >= 2 && fulls.ms() >= log.pauses.all.ms() / 3 && e.mayCost(COSTLY / 2);
  }

  void explicitCollections() {
    GcLog log = e.log;
    if (log == null || !dominates(log, log.pauses.full(Trigger.EXPLICIT))) {
      return;
    }
    PauseCount fulls = log.pauses.full(Trigger.EXPLICIT);
    boolean concurrent = p.collector == Collector.CMS || !Evidence.partitioned(p.collector);
    Application app = e.job.app();
    String action;
    String risk = "";
    if (e.job.driver()
        && app != null
        && app.settings().get(CLEANER).matches("\\d+(ms|s)?|\\dm(in)?")) {
      p.set(CLEANER, "30min");
      action = "Spark's cleaner makes them: set " + CLEANER + " back to its default, 30min.";
    } else if (concurrent) {
      p.flag("-XX:+ExplicitGCInvokesConcurrent");
      action = p.changes() ? "Have those collections run beside the tasks." : "";
    } else {
      action = "Remove those calls from the job or its libraries.";
      risk =
          " -XX:+DisableExplicitGC would stop them too, but the JDK needs that call to free direct"
              + " buffers, and Spark's driver to free old shuffles.";
    }
    if (!action.isEmpty()) {
      p.advise(
          "explicit-collections",
          "Some code calls System.gc()",
          "%s%s took %s."
              .formatted(e.where(), count((double) fulls.count(), "such call"), time(fulls.ms())),
          action,
          "Each call stops every task to collect a heap that is not full." + risk);
    }
  }

  void metaspace() {
    GcLog log = e.log;
    if (log == null) {
      return;
    }
    PauseCount fulls = log.pauses.full(Trigger.METADATA);
    // One that comes a little later costs as much as the whole live set, so it goes with any
    // change.
    if (!dominates(log, fulls) && !(p.resized && fulls.count() > 0)) {
      return;
    }
    double size = Math.max(256 * MB, or(2 * e.options.all().value("MetaspaceSize"), 0));
    if (e.options.all().value("MaxMetaspaceSize") < size) {
      p.flag("-XX:MaxMetaspaceSize=" + option(2 * size));
    }
    p.flag("-XX:MetaspaceSize=" + option(size));
    p.advise(
        "metaspace",
        "Loading classes sets off full collections",
        "%s%s for class metadata took %s."
            .formatted(
                e.where(), count((double) fulls.count(), "full collection"), time(fulls.ms())),
        "Raise the first threshold for metadata to " + bytes(size) + ".",
        "The JVM collects the whole heap each time metadata passes a threshold, which starts far"
            + " below what Spark loads.");
  }

  /** Sizes within the heap are shares of what it has grown to, so they need it at full size. */
  void startAtFullSize() {
    GcLog log = e.log;
    double initial =
        or(
            e.options.all().value("Xms"),
            log == null ? UNKNOWN : or(log.initialHeap(), log.heap.leastCapacity()));
    boolean growing =
        log != null
            && e.partitioned()
            && log.pauses.forcedFull.count() >= 3
            && e.costs(COSTLY / 2)
            && e.heapCertain();
    // Python workers may rely on what the heap has not taken, and Kubernetes' images set -Xms.
    if (!(p.resized || growing)
        || e.sharesContainer()
        || !known(p.heap)
        || initial >= 0.85 * p.heap) {
      return;
    }
    // The JVM refuses an -Xms above -Xmx, and a GC log shows -Xmx rounded up.
    boolean exact = e.heapExact || p.heap != e.heap;
    double size = exact ? p.heap : Math.floor(p.heap / (32 * MB) - 1) * 32 * MB;
    if (size > or(initial, 0)) {
      if (known(e.hints.heap()) && p.heap == e.heap && p.heap != e.configuredHeap) {
        p.set(e.memoryKey(), option(p.heap)); // Or the job might keep a smaller -Xmx.
      }
      p.drop(List.of("InitialHeapSize"));
      p.flag("-Xms" + option(Math.floor(size / MB) * MB));
      // Where a live set fills the heap, the collector is the first to touch most of its pages.
      boolean touch =
          p.memoryShort && size <= 16 * GB && !e.options.all().has(List.of("AlwaysPreTouch"));
      if (touch) {
        p.flag("-XX:+AlwaysPreTouch");
      }
      p.advise(
          "initial-heap",
          "Start the heap at full size",
          known(initial)
              ? "The heap starts at " + bytes(initial) + "."
              : "By default the heap starts at a 64th of the machine's memory.",
          "Start it at " + bytes(size) + (touch ? ", with every page touched." : "."),
          "The JVM collects before it grows the heap, and sizes each generation by what it has so"
              + " far."
              + (touch ? " Pages that it first touches within a pause lengthen that pause." : ""));
    }
  }
}
