package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Display.bytes;
import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.Display.percent;
import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.or;
import static dev.sheaf.tune.internal.advice.Evidence.COSTLY;

import dev.sheaf.tune.internal.gc.Collector;
import dev.sheaf.tune.internal.gc.GcLog;
import dev.sheaf.tune.internal.gc.HeapTotals;
import java.util.List;

/** Advice on when objects leave the young generation. */
final class SurvivorRules {
  /** The collections that an object should survive, once they are rare, before it is promoted. */
  private static final int AGE = 2;

  private final Evidence e;
  private final Proposal p;

  SurvivorRules(Evidence evidence, Proposal proposal) {
    e = evidence;
    p = proposal;
  }

  /**
   * An object's age counts collections, so making them rare keeps long-lived data young for long.
   */
  void tenuring() {
    GcLog log = e.log;
    JvmOptions flags = e.options.all();
    if (log == null
        || p.survivorsOverflow
        || flags.value("MaxTenuringThreshold") <= AGE
        || flags.has(List.of("InitialTenuringThreshold"))) {
      return;
    }
    double rarer = p.betweenCollections * (double) log.pauses.minor.count() / log.heap.allocated();
    if (rarer >= 2) {
      p.flag("-XX:MaxTenuringThreshold=" + AGE);
      p.advise(
          "tenuring",
          "Copy long-lived objects less often",
          "Minor collections will come about %s times less often.".formatted(count(rarer)),
          "Promote what has survived %d of them.".formatted(AGE),
          "Whatever lives that long is there to stay, such as a cache or Spark's own state."
              + " Otherwise it is copied at each of up to 15 collections.");
    }
  }

  void overflow() {
    GcLog log = e.log;
    if (log == null
        || p.memoryShort
        || (e.fillingCache() && !known(p.young))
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
    wanted = Math.max(wanted, (long) Math.ceil(young / p.largestSurvivor()) - 2);
    String action = "";
    if (known(p.young)
        ? flags.value("SurvivorRatio") > 8 || (fitting < 8 && ratio > wanted)
        : ratio > wanted) {
      p.flag("-XX:SurvivorRatio=" + wanted);
      if (p.collector == Collector.PARALLEL && !known(p.young)) {
        p.flag("-XX:-UseAdaptiveSizePolicy"); // It would shrink the spaces again.
        if (!known(e.fixedYoung())) { // Without the policy it stays at its default.

          young = Math.floor(e.heap / 3 / MB) * MB;
        }
      }
      action =
          "Enlarge each survivor space to about %s. "
              .formatted(bytes(young / (double) (wanted + (e.partitioned() ? 2 : 0))));
    }
    if (ageless) {
      p.flag("-XX:MaxTenuringThreshold=" + (known(p.young) ? AGE : 15));
      action += "Let objects age before they are promoted.";
    }
    if (p.changes()) {
      p.resized = true;
      p.survivorsOverflow = true;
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
          "What does not fit a survivor space moves to the old generation, where it dies and takes"
              + " a costlier collection to free.");
    }
  }
}
