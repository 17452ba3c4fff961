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
import static dev.sheaf.tune.internal.advice.Evidence.COSTLY;
import static dev.sheaf.tune.internal.advice.Evidence.NOTICEABLE;
import static dev.sheaf.tune.internal.advice.Evidence.RESERVED;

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

  private final Evidence e;
  private final Proposal p;

  YoungRules(Evidence evidence, Proposal proposal) {
    e = evidence;
    p = proposal;
  }

  /** Many minor collections, and few full ones or none that more memory would cure. */
  void size() {
    GcLog log = e.log;
    if (known(p.young) || !known(p.heap) || (p.collector != null && p.collector.concurrent())) {
      return;
    } else if (log == null) {
      sizeByFlags();
      return;
    }
    double eden = log.heap.eden();
    double minors = (double) log.pauses.minor.count() - (double) log.pauses.humongous.count();
    double minorMs = log.pauses.minor.ms() - log.pauses.humongous.ms();
    boolean many = minors >= 20 && minors >= 4 * (double) log.pauses.forcedFull.count();
    boolean tiny = eden < p.heap / 12 && minors >= 50 && minors * 1000 >= or(log.spanMs(), 0);
    boolean promotesGarbage = !p.memoryShort && log.pauses.forcedFull.count() >= 3;
    boolean dominant = minorMs >= log.pauses.all.ms() / (tiny ? 5 : 2) || promotesGarbage;
    // A larger heap brings a larger young generation, unless a flag holds that back.
    boolean growsAnyway = p.memoryShort && !tiny && !known(e.fixedYoung());
    if (!many
        || !dominant
        || growsAnyway
        || (!tiny && e.fillingCache())
        || !(tiny ? e.mayCost(NOTICEABLE) : e.costs(COSTLY))) {
      return;
    }
    // If each pause cost the same, this Eden would bring their share down to 1%.
    Sizing sizing = sizing(eden * max(4, e.share / 0.01));
    if (sizing.eden() >= 1.5 * eden) {
      apply(
          sizing,
          "%s%s took %s, each after %s of allocation. %s."
              .formatted(
                  e.where(),
                  count(minors, "minor collection"),
                  time(minorMs),
                  bytes(eden),
                  log.pauses.forcedFull.count() == 0
                      ? "The old generation never filled"
                      : "The old generation filled "
                          + count((double) log.pauses.forcedFull.count(), "time")));
    }
  }

  /** Objects that are no longer humongous fill Eden instead, and would set off as many pauses. */
  void roomForLargeObjects() {
    GcLog log = e.log;
    if (log == null || !p.regionsGrown || known(p.young) || p.memoryShort) {
      return;
    }
    double perPause = log.heap.allocated() / (double) log.pauses.minor.count();
    double wanted = 4 * perPause * log.pauses.minor.ms() / log.pauses.all.ms();
    // Objects that were alive while humongous will be alive still.
    double held = or(log.heap.heldBesideHumongous(), p.heap / 4) + e.keptHumongous();
    double heap = (wanted + 1.25 * held) / 0.85;
    String action =
        heap > 1.25 * p.heap && e.costs(COSTLY / 2) && e.heapCertain()
            ? MemoryRules.setHeap(e, p, Math.min(heap, 2 * p.heap)) + " "
            : "";
    double young =
        Math.floor(Math.min(wanted, Math.min(0.7 * p.heap, 0.85 * p.heap - 1.25 * held)) / MB) * MB;
    if (young >= p.heap / 10 || !action.isEmpty()) {
      p.advise(
          "young-generation",
          "Make room for large objects in Eden",
          "%sA collection came after every %s of allocation, and %s of ordinary objects outlived them."
              .formatted(e.where(), bytes(perPause), bytes(held)),
          (action + (young >= p.heap / 10 ? fix(e, p, young) : "")).strip(),
          "Objects that are no longer humongous fill Eden instead. Collections get rarer only if it"
              + " holds several times as much as came between them.");
    }
  }

  private void sizeByFlags() {
    Sizing sizing = sizing(e.fixedYoung() * 3);
    if (e.costs(COSTLY) && e.fixedYoung() < p.heap / 10 && sizing.young() >= 2 * e.fixedYoung()) {
      apply(
          sizing,
          "The JVM options fix the young generation at %s of a %s heap."
              .formatted(bytes(e.fixedYoung()), bytes(e.heap)));
    }
  }

  private void apply(Sizing sizing, String evidence) {
    p.advise(
        "young-generation",
        "The young generation is too small",
        evidence,
        fix(e, p, sizing.young()) + " " + sizing.working(),
        REASON);
  }

  private Sizing sizing(double leastEden) {
    HeapTotals heap = e.log == null ? null : e.log.heap;
    double live = heap == null || !known(heap.liveUnderLoad()) ? UNKNOWN : heap.liveSet();
    // Until the old generation is collected, nothing tells its garbage from its live data.
    double held = or(live, heap == null ? UNKNOWN : heap.peakAfterYoung());
    if (p.settings.containsKey("spark.memory.fraction") && p.heap == e.heap) {
      held = e.oldRoom() / 2;
    }
    double room = p.heap - (p.memoryShort ? 2 : 1.5) * or(held, p.heap / 2.25);
    if (!known(live) && e.caches().isEmpty()) {
      room = Math.max(room, p.heap / 3);
    }
    if (p.collector == Collector.G1 && e.keptHumongous() > 0) {
      held = max(held, e.keptHumongous());
      room = Math.min(room, p.heap - 1.5 * e.keptHumongous());
    }
    return room >= p.heap / 2
        ? Sizing.of(e, p, p.heap / 2, "half of the heap must stay old", leastEden)
        : Sizing.of(
            e,
            p,
            Math.max(0, room),
            known(held)
                ? "the old generation must hold " + bytes(held) + " with room to spare"
                : "the live set is unknown",
            leastEden);
  }

  /** The same sizing without logs. The old generation must hold all that Spark may keep. */
  void plan() {
    double managed = 0.6 * (p.heap - RESERVED);
    double room = Math.min(p.heap / 2, Math.max(p.heap / 4, p.heap - managed - RESERVED));
    Sizing sizing =
        Sizing.of(
            e,
            p,
            room,
            "the old generation must hold the %s that Spark manages".formatted(bytes(managed)),
            UNKNOWN);
    p.advise(
        "young-generation",
        "Size the young generation",
        sizing.working(),
        fix(e, p, sizing.young())
            + (p.collector == Collector.G1
                ? " Under Parallel, Serial or CMS (see --collector) that is -Xmn"
                    + Math.round(sizing.young() / MB)
                    + "m."
                : ""),
        REASON);
  }

  /** Sets the young generation in the terms of the collector, and says what was set. */
  static String fix(Evidence e, Proposal p, double young) {
    p.young = young;
    p.betweenCollections = 0.75 * young;
    p.resized = true;
    p.drop(PINS);
    if (p.collector != Collector.G1) {
      p.flag("-Xmn" + Math.round(young / MB) + "m");
      return "Give the young generation %s, for an Eden of about %s."
          .formatted(megabytes(young), megabytes(young * 3 / 4));
    }
    long floor = Math.max(1, Math.round(100 * young / p.heap));
    p.drop(List.of("G1MaxNewSizePercent"));
    String action =
        "Have G1 keep at least %d%% of the heap young (%s, for an Eden of about %s)."
            .formatted(floor, megabytes(young), megabytes(young * 3 / 4));
    if (pinnedOutOfReach(e)) {
      overridePin(p, young);
      return action
          + " G1NewSizePercent would be ignored beside a size that is fixed elsewhere, so these"
          + " flags override that.";
    }
    p.flag("-XX:+UnlockExperimentalVMOptions");
    p.flag("-XX:G1NewSizePercent=" + floor);
    if (floor > G1_CEILING) {
      p.flag("-XX:G1MaxNewSizePercent=" + floor);
    }
    return action;
  }

  /** A flag in the defaults cannot be removed, but later bounds win. */
  static void overridePin(Proposal p, double floor) {
    p.drop(List.of("G1NewSizePercent"));
    p.flag("-XX:NewSize=" + option(floor));
    p.flag(
        "-XX:MaxNewSize="
            + option(Math.max(floor, Math.floor(G1_CEILING * p.heap / 100 / MB) * MB)));
  }

  private static boolean pinnedOutOfReach(Evidence e) {
    JobOptions options = e.options;
    if (options.defaults().has(PINS) || options.defaults().has(List.of("G1MaxNewSizePercent"))) {
      return true;
    } else if (e.log == null
        || options.extra().has(PINS)
        || options.extra().has(List.of("G1MaxNewSizePercent"))) {
      return false;
    }
    // Left to itself G1 varies Eden, and keeps the young generation above 5% of the heap.
    HeapTotals heap = e.log.heap;
    return options.observed().has(PINS)
        || (e.collector == Collector.G1
            && e.log.minorCount() - e.log.humongousCount() >= 20
            && (heap.peakEden() < 0.04 * heap.capacity() || heap.peakEden() < 1.3 * heap.eden()));
  }
}
