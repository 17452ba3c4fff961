package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Display.bytes;
import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.Display.percent;
import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.or;
import static dev.sheaf.tune.internal.advice.JobFacts.COSTLY;

import dev.sheaf.tune.internal.gc.Collector;
import dev.sheaf.tune.internal.gc.GcLog;
import dev.sheaf.tune.internal.gc.HeapTotals;
import java.util.List;

/** Advice on when objects leave the young generation. */
final class SurvivorRules {
  /** The collections that an object should survive, once they are rare, before it is promoted. */
  private static final int AGE = 2;

  private final JobFacts facts;
  private final Proposal proposal;

  SurvivorRules(JobFacts facts, Proposal proposal) {
    this.facts = facts;
    this.proposal = proposal;
  }

  /**
   * Advises earlier promotion. An object's age counts collections, so once those are rare,
   * long-lived data would stay in the young generation for long.
   */
  void tenuring() {
    GcLog log = facts.log;
    JvmOptions flags = facts.options.all();
    if (log == null
        || proposal.survivorsOverflow
        || flags.value("MaxTenuringThreshold") <= AGE
        || flags.has(List.of("InitialTenuringThreshold"))) {
      return;
    }
    double rarer =
        proposal.betweenCollections * (double) log.pauses.minor.count() / log.heap.allocated();
    if (rarer >= 2) {
      proposal.flag("-XX:MaxTenuringThreshold=" + AGE);
      proposal.advise(
          "tenuring",
          "Copy long-lived objects less often",
          "Minor collections will come about %s times less often.".formatted(count(rarer)),
          "Promote what has survived %d of them.".formatted(AGE),
          "Whatever lives that long is there to stay, such as a cache or Spark's own state."
              + " Otherwise it is copied at each of up to 15 collections.");
    }
  }

  void overflow() {
    GcLog log = facts.log;
    if (log == null
        || proposal.memoryShort
        || (facts.fillingCache() && !known(proposal.young))
        || proposal.collector != facts.collector
        || log.pauses.minor.count() < 10) {
      return;
    }
    HeapTotals heap = log.heap;
    JvmOptions flags = facts.options.all();
    double ratio =
        or(flags.value("SurvivorRatio"), Math.rint(heap.eden() / heap.survivorCapacity()));
    boolean ageless = flags.value("MaxTenuringThreshold") <= 1;
    // Promotion is premature only if the old generation later frees the promoted objects.
    boolean garbage =
        heap.promoted() > 2 * heap.liveUnderLoad()
            || (known(proposal.young) && facts.caches().isEmpty());
    if (!(heap.overflowShare() >= 0.5 || ageless)
        || !garbage
        || !(known(proposal.young) || facts.mayCost(COSTLY / 2))) {
      return;
    }
    double young =
        or(proposal.young, or(facts.fixedYoung(), heap.eden() + 2 * heap.survivorCapacity()));
    double fitting =
        Math.floor(young / (1.25 * heap.surviving())) - (facts.hasFixedGenerations() ? 2 : 0);
    // A survivor ratio of 6 leaves Eden the three quarters that the sizing assumes.
    long wanted = known(proposal.young) ? 6 : (long) Math.max(2, Math.min(6, or(fitting, 4)));
    wanted = Math.max(wanted, (long) Math.ceil(young / proposal.largestSurvivor()) - 2);
    String action = "";
    if (known(proposal.young)
        ? flags.value("SurvivorRatio") > 8 || (fitting < 8 && ratio > wanted)
        : ratio > wanted) {
      proposal.flag("-XX:SurvivorRatio=" + wanted);
      if (proposal.collector == Collector.PARALLEL && !known(proposal.young)) {
        proposal.flag("-XX:-UseAdaptiveSizePolicy"); // It would shrink the spaces again.
        if (!known(facts.fixedYoung())) { // Without the policy it stays at its default.

          young = Math.floor(facts.heap / 3 / MB) * MB;
        }
      }
      action =
          "Enlarge each survivor space to about %s. "
              .formatted(bytes(young / (double) (wanted + (facts.hasFixedGenerations() ? 2 : 0))));
    }
    if (ageless) {
      proposal.flag("-XX:MaxTenuringThreshold=" + (known(proposal.young) ? AGE : 15));
      action += "Let objects age before they are promoted.";
    }
    if (proposal.changes()) {
      proposal.resized = true;
      proposal.survivorsOverflow = true;
      proposal.advise(
          "survivor-spaces",
          "Objects are promoted early",
          "%s%s of minor collections overflowed survivor spaces of %s, and %s was promoted in all."
              .formatted(
                  facts.where(),
                  percent(heap.overflowShare()),
                  bytes(heap.survivorCapacity()),
                  bytes(heap.promoted())),
          action.strip(),
          "What does not fit a survivor space moves to the old generation, where it dies and takes"
              + " a costlier collection to free.");
    }
  }
}
