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

  private final JobFacts facts;
  private final Proposal proposal;

  CollectorRules(JobFacts facts, Proposal proposal) {
    this.facts = facts;
    this.proposal = proposal;
  }

  void moveToG1() {
    GcLog log = facts.log;
    if (log == null
        || !facts.hasFixedGenerations()
        || known(proposal.young)
        || proposal.heap < 2 * GB) {
      return;
    }
    PauseCount lengthy = log.pauses.lengthy;
    boolean dominant = lengthy.count() >= 2 && lengthy.ms() >= log.pauses.all.ms() / 2;
    // A heap that is too full pauses under any collector, so fix that first.
    if (!dominant
        || proposal.memoryShort
        || !(facts.mayCost(NOTICEABLE) || log.pauses.longestMs() >= 5000)) {
      return;
    }
    proposal.collector = Collector.G1;
    proposal.flag("-XX:+UseG1GC");
    leaveOldCollector();
    proposal.advise(
        "move-to-g1",
        "Long pauses rule",
        "%s%s of a second or more took %s; the longest took %s."
            .formatted(
                facts.where(),
                count((double) lengthy.count(), "pause"),
                time(lengthy.ms()),
                time(log.pauses.longestMs())),
        "Move to G1, without the old collector's flags and sizes.",
        "G1 marks the old generation while tasks run and frees it in short steps. It may cost a few"
            + " percent of throughput.");
  }

  /** Removes the old collector's flags, and switches off any that cannot be removed. */
  private void leaveOldCollector() {
    JobOptions options = facts.options;
    proposal.drop(OTHER_COLLECTORS);
    proposal.drop(YoungRules.PINS);
    proposal.drop(List.of("SurvivorRatio", "UseAdaptiveSizePolicy"));
    proposal.drop(
        options.extra().words().stream()
            .map(JvmOptions::name)
            .filter(name -> name.matches("(Use)?CMS\\w+"))
            .toList());

    for (String name : OTHER_COLLECTORS) {
      boolean running = facts.collector != null && facts.collector.flag().equals(name);
      boolean elsewhere =
          (running || options.observed().enabled(name)) && !options.extra().enabled(name);
      if (options.defaults().enabled(name) || elsewhere) {
        proposal.flag("-XX:-" + name);
      }
    }
  }

  /**
   * After a move to G1, overrides a young size in the default options, which defeats its pause
   * goal.
   */
  void unpinYoung() {
    if (proposal.collector != facts.collector
        && !known(proposal.young)
        && facts.options.defaults().has(YoungRules.PINS)) {
      YoungRules.overridePin(proposal, Math.floor(proposal.heap / 20 / MB) * MB);
      proposal.advise(
          "free-young-generation",
          "Let G1 size the young generation",
          "The default Java options fix the young generation's size.",
          "Override that with G1's usual bounds, 5% and 60% of the heap.",
          "G1 meets its pause goal by resizing the young generation.");
    }
  }

  private boolean dominates(GcLog log, PauseCount fulls) {
    return fulls.count() >= 2 && fulls.ms() >= log.pauses.all.ms() / 3 && facts.mayCost(COSTLY / 2);
  }

  void explicitCollections() {
    GcLog log = facts.log;
    if (log == null || !dominates(log, log.pauses.full(Trigger.EXPLICIT))) {
      return;
    }
    PauseCount fulls = log.pauses.full(Trigger.EXPLICIT);
    boolean concurrent =
        proposal.collector == Collector.CMS || !JobFacts.hasFixedGenerations(proposal.collector);
    Application app = facts.job.app();
    String action;
    String risk = "";
    if (facts.job.driver()
        && app != null
        && app.settings().get(CLEANER).matches("\\d+(ms|s)?|\\dm(in)?")) {
      proposal.set(CLEANER, "30min");
      action = "Spark's cleaner makes them: set " + CLEANER + " back to its default, 30min.";
    } else if (concurrent) {
      proposal.flag("-XX:+ExplicitGCInvokesConcurrent");
      action = proposal.changes() ? "Have those collections run beside the tasks." : "";
    } else {
      action = "Remove those calls from the job or its libraries.";
      risk =
          " -XX:+DisableExplicitGC would stop them too, but the JDK needs that call to free direct"
              + " buffers, and Spark's driver to free old shuffles.";
    }
    if (!action.isEmpty()) {
      proposal.advise(
          "explicit-collections",
          "Some code calls System.gc()",
          "%s%s took %s."
              .formatted(
                  facts.where(), count((double) fulls.count(), "such call"), time(fulls.ms())),
          action,
          "Each call stops every task to collect a heap that is not full." + risk);
    }
  }

  void metaspace() {
    GcLog log = facts.log;
    if (log == null) {
      return;
    }
    PauseCount fulls = log.pauses.full(Trigger.METADATA);
    // A later collection for metadata would cost as much as a full one, so add this to any
    // resizing.
    if (!dominates(log, fulls) && !(proposal.resized && fulls.count() > 0)) {
      return;
    }
    double size = Math.max(256 * MB, or(2 * facts.options.all().value("MetaspaceSize"), 0));
    if (facts.options.all().value("MaxMetaspaceSize") < size) {
      proposal.flag("-XX:MaxMetaspaceSize=" + option(2 * size));
    }
    proposal.flag("-XX:MetaspaceSize=" + option(size));
    proposal.advise(
        "metaspace",
        "Loading classes sets off full collections",
        "%s%s for class metadata took %s."
            .formatted(
                facts.where(), count((double) fulls.count(), "full collection"), time(fulls.ms())),
        "Raise the first threshold for metadata to " + bytes(size) + ".",
        "The JVM collects the whole heap each time metadata passes a threshold, which starts far"
            + " below what Spark loads.");
  }

  /** Sets {@code -Xms}. Generations are sized as shares of the current heap, not of its limit. */
  void startAtFullSize() {
    GcLog log = facts.log;
    double initial =
        or(
            facts.options.all().value("Xms"),
            log == null ? UNKNOWN : or(log.initialHeap(), log.heap.leastCapacity()));
    boolean growing =
        log != null
            && facts.hasFixedGenerations()
            && log.pauses.forcedFull.count() >= 3
            && facts.costs(COSTLY / 2)
            && facts.heapCertain();
    // Leave a shared container alone: Python workers may need the memory, and Kubernetes sets -Xms.
    if (!(proposal.resized || growing)
        || facts.offHeapIsScarce()
        || !known(proposal.heap)
        || initial >= 0.85 * proposal.heap) {
      return;
    }
    // The JVM refuses an -Xms above -Xmx, and a GC log shows -Xmx rounded up.
    boolean exact = facts.heapExact || proposal.heap != facts.heap;
    double size = exact ? proposal.heap : Math.floor(proposal.heap / (32 * MB) - 1) * 32 * MB;
    if (size > or(initial, 0)) {
      if (known(facts.hints.heap())
          && proposal.heap == facts.heap
          && proposal.heap != facts.configuredHeap) {
        proposal.set(
            facts.memoryKey(), option(proposal.heap)); // Or the job might keep a smaller -Xmx.
      }
      proposal.drop(List.of("InitialHeapSize"));
      proposal.flag("-Xms" + option(Math.floor(size / MB) * MB));
      // In a full heap the collector is the first to touch most pages, which lengthens its pauses.
      boolean touch =
          proposal.memoryShort
              && size <= 16 * GB
              && !facts.options.all().has(List.of("AlwaysPreTouch"));
      if (touch) {
        proposal.flag("-XX:+AlwaysPreTouch");
      }
      proposal.advise(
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
