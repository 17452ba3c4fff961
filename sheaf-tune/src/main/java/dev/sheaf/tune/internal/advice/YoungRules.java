package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Display.bytes;
import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.Display.megabytes;
import static dev.sheaf.tune.internal.Display.option;
import static dev.sheaf.tune.internal.Display.time;
import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.max;
import static dev.sheaf.tune.internal.NanMath.or;
import static dev.sheaf.tune.internal.advice.JobFacts.COSTLY;
import static dev.sheaf.tune.internal.advice.JobFacts.NOTICEABLE;
import static dev.sheaf.tune.internal.advice.JobFacts.RESERVED;

import dev.sheaf.tune.internal.gc.Collector;
import dev.sheaf.tune.internal.gc.GcLog;
import dev.sheaf.tune.internal.gc.HeapTotals;
import java.util.List;

/** Advice on the young generation's size. */
final class YoungRules {
  /** The flags that fix the young generation's size. */
  static final List<String> PINS = List.of("Xmn", "NewSize", "MaxNewSize", "NewRatio");

  /** The percentage of the heap that G1 makes young at most, unless told otherwise. */
  private static final int G1_CEILING = 60;

  private static final String REASON =
      "A minor collection costs what survives it, not what it frees. In a larger Eden collections"
          + " are rarer, and most objects are dead by then.";

  private final JobFacts facts;
  private final Proposal proposal;

  YoungRules(JobFacts facts, Proposal proposal) {
    this.facts = facts;
    this.proposal = proposal;
  }

  /** Advises a larger young generation where minor collections are many and dominate the pauses. */
  void size() {
    GcLog log = facts.log;
    if (known(proposal.young)
        || !known(proposal.heap)
        || (proposal.collector != null && proposal.collector.concurrent())) {
      return;
    } else if (log == null) {
      sizeByFlags();
      return;
    }
    double eden = log.heap.eden();
    double minors = (double) log.pauses.minor.count() - (double) log.pauses.humongous.count();
    double minorMs = log.pauses.minor.ms() - log.pauses.humongous.ms();
    boolean many = minors >= 20 && minors >= 4 * (double) log.pauses.forcedFull.count();
    boolean tiny =
        eden < proposal.heap / 12 && minors >= 50 && minors * 1000 >= or(log.spanMs(), 0);
    boolean promotesGarbage = !proposal.memoryShort && log.pauses.forcedFull.count() >= 3;
    boolean dominant = minorMs >= log.pauses.all.ms() / (tiny ? 5 : 2) || promotesGarbage;
    // A larger heap brings a larger young generation, unless a flag fixes its size.
    boolean growsAnyway = proposal.memoryShort && !tiny && !known(facts.fixedYoung());
    if (!many
        || !dominant
        || growsAnyway
        || (!tiny && facts.fillingCache())
        || !(tiny ? facts.mayCost(NOTICEABLE) : facts.costs(COSTLY))) {
      return;
    }
    // If each pause cost the same, this Eden would bring their share down to 1%.
    Sizing sizing = sizing(eden * max(4, facts.share / 0.01));
    if (sizing.eden() >= 1.5 * eden) {
      apply(
          sizing,
          "%s%s took %s, each after %s of allocation. %s."
              .formatted(
                  facts.where(),
                  count(minors, "minor collection"),
                  time(minorMs),
                  bytes(eden),
                  log.pauses.forcedFull.count() == 0
                      ? "The old generation never filled"
                      : "The old generation filled "
                          + count((double) log.pauses.forcedFull.count(), "time")));
    }
  }

  /**
   * Enlarges Eden after the regions have grown, since formerly humongous objects will now fill it.
   */
  void roomForLargeObjects() {
    GcLog log = facts.log;
    if (log == null || !proposal.regionsGrown || known(proposal.young) || proposal.memoryShort) {
      return;
    }
    double perPause = log.heap.allocated() / (double) log.pauses.minor.count();
    double wanted = 4 * perPause * log.pauses.minor.ms() / log.pauses.all.ms();
    // Objects that were alive while humongous will be alive still.
    double held = or(log.heap.meanNonHumongous(), proposal.heap / 4) + facts.keptHumongous();
    double heap = (wanted + 1.25 * held) / 0.85;
    String action =
        heap > 1.25 * proposal.heap && facts.costs(COSTLY / 2) && facts.heapCertain()
            ? MemoryRules.setHeap(facts, proposal, Math.min(heap, 2 * proposal.heap)) + " "
            : "";
    double young =
        Math.floor(
                Math.min(wanted, Math.min(0.7 * proposal.heap, 0.85 * proposal.heap - 1.25 * held))
                    / MB)
            * MB;
    if (young >= proposal.heap / 10 || !action.isEmpty()) {
      proposal.advise(
          "young-generation",
          "Make room for large objects in Eden",
          "%sA collection came after every %s of allocation, and %s of ordinary objects outlived them."
              .formatted(facts.where(), bytes(perPause), bytes(held)),
          (action + (young >= proposal.heap / 10 ? setYoungSize(facts, proposal, young) : ""))
              .strip(),
          "Objects that are no longer humongous fill Eden instead. Collections get rarer only if it"
              + " holds several times as much as came between them.");
    }
  }

  private void sizeByFlags() {
    Sizing sizing = sizing(facts.fixedYoung() * 3);
    if (facts.costs(COSTLY)
        && facts.fixedYoung() < proposal.heap / 10
        && sizing.young() >= 2 * facts.fixedYoung()) {
      apply(
          sizing,
          "The JVM options fix the young generation at %s of a %s heap."
              .formatted(bytes(facts.fixedYoung()), bytes(facts.heap)));
    }
  }

  private void apply(Sizing sizing, String evidence) {
    proposal.advise(
        "young-generation",
        "The young generation is too small",
        evidence,
        setYoungSize(facts, proposal, sizing.young()) + " " + sizing.working(),
        REASON);
  }

  private Sizing sizing(double leastEden) {
    HeapTotals heap = facts.log == null ? null : facts.log.heap;
    double live = heap == null || !known(heap.liveUnderLoad()) ? UNKNOWN : heap.liveSet();
    // Until the old generation is collected, nothing tells its garbage from its live data.
    double held = or(live, heap == null ? UNKNOWN : heap.peakAfterYoung());
    if (proposal.settings.containsKey("spark.memory.fraction") && proposal.heap == facts.heap) {
      held = facts.oldCapacity() / 2;
    }
    double room = proposal.heap - (proposal.memoryShort ? 2 : 1.5) * or(held, proposal.heap / 2.25);
    if (!known(live) && facts.caches().isEmpty()) {
      room = Math.max(room, proposal.heap / 3);
    }
    if (proposal.collector == Collector.G1 && facts.keptHumongous() > 0) {
      held = max(held, facts.keptHumongous());
      room = Math.min(room, proposal.heap - 1.5 * facts.keptHumongous());
    }
    return room >= proposal.heap / 2
        ? Sizing.of(facts, proposal, proposal.heap / 2, "half of the heap must stay old", leastEden)
        : Sizing.of(
            facts,
            proposal,
            Math.max(0, room),
            known(held)
                ? "the old generation must hold " + bytes(held) + " with room to spare"
                : "the live set is unknown",
            leastEden);
  }

  /** Sizes the young generation without logs. The old one must hold all that Spark may keep. */
  void plan() {
    double managed = 0.6 * (proposal.heap - RESERVED);
    double room =
        Math.min(
            proposal.heap / 2, Math.max(proposal.heap / 4, proposal.heap - managed - RESERVED));
    Sizing sizing =
        Sizing.of(
            facts,
            proposal,
            room,
            "the old generation must hold the %s that Spark manages".formatted(bytes(managed)),
            UNKNOWN);
    proposal.advise(
        "young-generation",
        "Size the young generation",
        sizing.working(),
        setYoungSize(facts, proposal, sizing.young())
            + (proposal.collector == Collector.G1
                ? " Under Parallel, Serial or CMS (see --collector) that is -Xmn"
                    + Math.round(sizing.young() / MB)
                    + "m."
                : ""),
        REASON);
  }

  /**
   * Sets the young generation with the collector's flags, and returns the sentence that says so.
   */
  static String setYoungSize(JobFacts facts, Proposal proposal, double young) {
    proposal.young = young;
    proposal.betweenCollections = 0.75 * young;
    proposal.resized = true;
    proposal.drop(PINS);
    if (proposal.collector != Collector.G1) {
      proposal.flag("-Xmn" + Math.round(young / MB) + "m");
      return "Give the young generation %s, for an Eden of about %s."
          .formatted(megabytes(young), megabytes(young * 3 / 4));
    }
    long floor = Math.max(1, Math.round(100 * young / proposal.heap));
    proposal.drop(List.of("G1MaxNewSizePercent"));
    String action =
        "Have G1 keep at least %d%% of the heap young (%s, for an Eden of about %s)."
            .formatted(floor, megabytes(young), megabytes(young * 3 / 4));
    if (isPinnedOutsideExtraOptions(facts)) {
      overridePin(proposal, young);
      return action
          + " G1NewSizePercent would be ignored beside a size that is fixed elsewhere, so these"
          + " flags override that.";
    }
    proposal.flag("-XX:+UnlockExperimentalVMOptions");
    proposal.flag("-XX:G1NewSizePercent=" + floor);
    if (floor > G1_CEILING) {
      proposal.flag("-XX:G1MaxNewSizePercent=" + floor);
    }
    return action;
  }

  /** Overrides a young size in the default options, which cannot be removed, with later flags. */
  static void overridePin(Proposal proposal, double floor) {
    proposal.drop(List.of("G1NewSizePercent"));
    proposal.flag("-XX:NewSize=" + option(floor));
    proposal.flag(
        "-XX:MaxNewSize="
            + option(Math.max(floor, Math.floor(G1_CEILING * proposal.heap / 100 / MB) * MB)));
  }

  private static boolean isPinnedOutsideExtraOptions(JobFacts facts) {
    JobOptions options = facts.options;
    if (options.defaults().has(PINS) || options.defaults().has(List.of("G1MaxNewSizePercent"))) {
      return true;
    } else if (facts.log == null
        || options.extra().has(PINS)
        || options.extra().has(List.of("G1MaxNewSizePercent"))) {
      return false;
    }
    // Infer a fixed size from the log: otherwise G1 varies Eden, and keeps it above 5% of the heap.
    HeapTotals heap = facts.log.heap;
    return options.observed().has(PINS)
        || (facts.collector == Collector.G1
            && facts.log.minorCount() - facts.log.humongousCount() >= 20
            && (heap.peakEden() < 0.04 * heap.capacity() || heap.peakEden() < 1.3 * heap.eden()));
  }
}
