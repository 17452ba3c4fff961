package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Figures.MB;
import static dev.sheaf.tune.internal.Figures.UNKNOWN;
import static dev.sheaf.tune.internal.Figures.known;
import static dev.sheaf.tune.internal.Figures.max;
import static dev.sheaf.tune.internal.Figures.or;
import static dev.sheaf.tune.internal.Words.bytes;
import static dev.sheaf.tune.internal.Words.count;
import static dev.sheaf.tune.internal.Words.megabytes;
import static dev.sheaf.tune.internal.Words.option;
import static dev.sheaf.tune.internal.Words.percent;
import static dev.sheaf.tune.internal.Words.time;
import static dev.sheaf.tune.internal.advice.Evidence.COSTLY;
import static dev.sheaf.tune.internal.advice.Evidence.NOTICEABLE;
import static dev.sheaf.tune.internal.advice.Evidence.RESERVED;

import dev.sheaf.tune.internal.gc.Collector;
import dev.sheaf.tune.internal.gc.GcLog;
import dev.sheaf.tune.internal.gc.HeapTotals;
import java.util.List;

/** Advice on the young generation and its survivor spaces. */
final class YoungRules {
  /** The flags that fix the young generation's size. */
  static final List<String> PINS = List.of("Xmn", "NewSize", "MaxNewSize", "NewRatio");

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
    if (!many || !dominant || !(tiny ? e.mayCost(NOTICEABLE) : e.costs(COSTLY))) {
      return;
    }
    // If each pause cost the same, this Eden would bring their share down to 1%.
    Sizing sizing = sizing(eden * max(4, e.share / 0.01));
    if (sizing.eden() >= 1.5 * eden) {
      apply(
          sizing,
          "%s%s took %s, each after %s of allocation, against %s."
              .formatted(
                  e.where(),
                  count(minors, "minor collection"),
                  time(minorMs),
                  bytes(eden),
                  count((double) log.pauses.forcedFull.count(), "full one")));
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
    double room = p.heap - 1.5 * or(held, p.heap / 2.25);
    if (!known(live) && e.caches().isEmpty()) {
      room = Math.max(room, p.heap / 3);
    }
    return room >= p.heap / 2
        ? Sizing.of(e, p.heap / 2, "half of the heap must stay old", leastEden)
        : Sizing.of(
            e,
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
            room,
            "the old generation must hold the %s that Spark manages".formatted(bytes(managed)),
            UNKNOWN);
    p.advise(
        "young-generation",
        "Size the young generation",
        sizing.working(),
        fix(e, p, sizing.young())
            + (p.collector == Collector.G1
                ? " For Parallel, Serial or CMS, pass --collector."
                : ""),
        REASON);
  }

  /** Sets the young generation in the terms of the collector, and says what was set. */
  static String fix(Evidence e, Proposal p, double young) {
    p.young = young;
    p.resized = true;
    p.drop(PINS);
    if (p.collector != Collector.G1) {
      p.flag("-Xmn" + Math.round(young / MB) + "m");
      return "Give the young generation %s, for an Eden of about %s."
          .formatted(megabytes(young), megabytes(young * 3 / 4));
    }
    long floor = Math.max(1, Math.round(100 * young / p.heap));
    if (e.options.all().has(List.of("G1MaxNewSizePercent"))) {
      p.drop(List.of("G1MaxNewSizePercent"));
    }
    String action =
        "Have G1 keep at least %d%% of the heap young (%s, for an Eden of about %s), and let it grow that as it sees fit."
            .formatted(floor, megabytes(young), megabytes(young * 3 / 4));
    if (pinnedOutOfReach(e)) {
      overridePin(p, young);
      return action
          + " G1NewSizePercent would be ignored beside a size that is fixed elsewhere, so these flags override that.";
    }
    p.flag("-XX:+UnlockExperimentalVMOptions");
    p.flag("-XX:G1NewSizePercent=" + floor);
    return action;
  }

  /** A flag in the defaults cannot be removed, but later bounds win. 60% is G1's own ceiling. */
  static void overridePin(Proposal p, double floor) {
    p.drop(List.of("G1NewSizePercent"));
    p.flag("-XX:NewSize=" + option(floor));
    p.flag("-XX:MaxNewSize=" + option(Math.floor(0.6 * p.heap / MB) * MB));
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
            && (heap.peakEden() < 0.04 * heap.capacity() || heap.peakEden() < 1.3 * heap.eden()));
  }

  void survivors() {
    GcLog log = e.log;
    if (log == null
        || p.memoryShort
        || p.collector != e.collector
        || log.pauses.minor.count() < 10) {
      return;
    }
    HeapTotals heap = log.heap;
    JvmOptions flags = e.options.all();
    double ratio =
        or(flags.value("SurvivorRatio"), Math.rint(heap.eden() / heap.survivorCapacity()));
    boolean ageless = flags.value("MaxTenuringThreshold") <= 1;
    // Promoting what lives long is right. It is early only if the old generation then frees it.
    boolean garbage =
        heap.promoted() > 2 * heap.liveUnderLoad() || (known(p.young) && e.caches().isEmpty());
    if (!(heap.overflowShare() >= 0.5 || ageless)
        || !garbage
        || !(known(p.young) || e.mayCost(COSTLY / 2))) {
      return;
    }
    double young = or(p.young, or(e.fixedYoung(), heap.eden() + 2 * heap.survivorCapacity()));
    double fitting = Math.floor(young / (1.25 * heap.surviving())) - (e.partitioned() ? 2 : 0);
    // 6 leaves Eden the three quarters that the sizing counts on.
    long wanted = known(p.young) ? 6 : (long) Math.max(2, Math.min(6, or(fitting, 4)));
    String action = "";
    if (known(p.young)
        ? flags.value("SurvivorRatio") > 8 || (fitting < 8 && ratio > wanted)
        : ratio > wanted) {
      p.flag("-XX:SurvivorRatio=" + wanted);
      if (p.collector == Collector.PARALLEL && !known(p.young)) {
        p.flag("-XX:-UseAdaptiveSizePolicy"); // It would shrink the spaces again.
        if (!known(e.fixedYoung())) {
          young = Math.floor(e.heap / 3 / MB) * MB;
        }
      }
      action =
          "Enlarge each survivor space to about %s. "
              .formatted(bytes(young / (double) (wanted + (e.partitioned() ? 2 : 0))));
    }
    if (ageless) {
      p.flag("-XX:MaxTenuringThreshold=15");
      action += "Let objects age before they are promoted.";
    }
    if (p.changes()) {
      p.resized = true;
      p.advise(
          "survivor-spaces",
          "Objects are promoted early",
          "%s%s of minor collections overflowed survivor spaces of %s, and %s was promoted in all."
              .formatted(
                  e.where(),
                  percent(heap.overflowShare()),
                  bytes(heap.survivorCapacity()),
                  bytes(heap.promoted())),
          action.strip(),
          "What does not fit a survivor space moves to the old generation, where it dies and takes a"
              + " costlier collection to free.");
    }
  }
}
