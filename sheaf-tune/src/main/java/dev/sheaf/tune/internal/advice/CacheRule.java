package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Display.bytes;
import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.Display.number;
import static dev.sheaf.tune.internal.NanMath.GB;
import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.max;
import static dev.sheaf.tune.internal.advice.JobFacts.RESERVED;

import dev.sheaf.tune.internal.events.CacheUse;
import dev.sheaf.tune.internal.events.PersistedRdd;
import dev.sheaf.tune.internal.events.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds caches that do not fit, so that their partitions are computed again at each use. */
final class CacheRule {
  private static final double DEFAULT_FRACTION = 0.6;

  /** The share of the heap that a cache can take without crowding the collector. */
  private static final double HEAP_SHARE = 0.45;

  private record Miss(Stage stage, CacheUse use, double ms) {}

  private final JobFacts facts;
  private final List<Miss> misses = new ArrayList<>();
  private final double ms;

  CacheRule(JobFacts facts) {
    this.facts = facts;
    for (Stage stage : facts.stages()) {
      CacheUse use = stage.cacheUse();
      if (use != null && use.misses() > 0) {
        misses.add(new Miss(stage, use, facts.load.clockMs(stage, use.recomputeMs())));
      }
    }
    ms = misses.stream().mapToDouble(Miss::ms).sum();
  }

  boolean applies() {
    return facts.matters(ms, JobFacts.COSTLY / 2);
  }

  /** The memory that one executor needs: what it has now, plus its share of what did not fit. */
  private double needed() {
    Map<PersistedRdd, Double> missing = new HashMap<>();
    for (Miss miss : misses) {
      PersistedRdd rdd = miss.use.rdd;
      double executors = Math.max(1, miss.stage.slots() / facts.concurrentTasks());
      missing.merge(rdd, rdd.bytes() * miss.use.misses() / rdd.partitions / executors, Math::max);
    }
    return facts.unified() + missing.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  /** The heap that would hold the cache. Unknown if the cache fits, or would need too much. */
  double heap() {
    double fraction = Math.max(facts.fraction(), DEFAULT_FRACTION);
    double heap = Math.max(needed() / HEAP_SHARE, 1.2 * needed() / fraction + RESERVED);
    boolean reasonable = heap <= Math.max(2 * facts.heap, Math.min(4 * facts.heap, 16 * GB));
    return applies() && reasonable ? max(heap, facts.heap) : UNKNOWN;
  }

  void advise(Proposal proposal) {
    if (!applies()) {
      return;
    }
    Miss worst = misses.stream().max(Comparator.comparingDouble(Miss::ms)).orElseThrow();
    PersistedRdd rdd = worst.use.rdd;
    String evidence =
        "Stage %s%s computed %s of the %s of cached RDD %d again%s.%s"
            .formatted(
                worst.stage.label(),
                StageLoss.place(worst.stage),
                count(worst.use.misses()),
                count(rdd.partitions, "partition"),
                rdd.id,
                misses.size() > 1
                    ? ", and " + count(misses.size() - 1, "other stage") + " did likewise"
                    : "",
                known(rdd.bytes())
                    ? " The RDD needs about %s, and an executor has %s for caches and tasks."
                        .formatted(bytes(rdd.bytes()), bytes(facts.unified()))
                    : "");
    String toDisk =
        "ersist it at MEMORY_AND_DISK, or at MEMORY_AND_DISK_SER, which is smaller. Either pays if"
            + " reading a partition back is faster than computing it.";
    String reason = "A partition that does not fit is dropped, and computed again at each use.";
    String action = "";
    if (known(heap())) {
      action =
          proposal.heap > facts.heap || heap() > facts.heap
              ? MemoryRules.setHeap(facts, proposal, heap()) + " "
              : "";
      if (facts.fraction() < DEFAULT_FRACTION
          && (proposal.heap - RESERVED) * facts.fraction() < 1.2 * needed()) {
        proposal.set("spark.memory.fraction", number(DEFAULT_FRACTION));
        action +=
            "Raise spark.memory.fraction from %s to its default, 0.6."
                .formatted(number(facts.fraction()));
      }
    }
    proposal.advise(
        "evicted-cache",
        "A cache does not fit, and is computed again",
        evidence,
        action.isEmpty() ? "P" + toDisk + " Unpersist what is no longer used." : action.strip(),
        action.isEmpty() ? reason : reason + " If no more memory can be had, p" + toDisk,
        ms);
  }
}
