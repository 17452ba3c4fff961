package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Display.bytes;
import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.Display.megabytes;
import static dev.sheaf.tune.internal.Display.option;
import static dev.sheaf.tune.internal.Display.percent;
import static dev.sheaf.tune.internal.Display.time;
import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.max;
import static dev.sheaf.tune.internal.NanMath.or;

import dev.sheaf.tune.TuneException;
import dev.sheaf.tune.internal.advice.JobReview.Status;
import dev.sheaf.tune.internal.job.Job;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Runs the rules, and ranks what they find by the time that it costs. */
public final class Adviser {

  private Adviser() {}

  public static JobReview review(Job job, Overrides hints) {
    JobFacts facts = new JobFacts(job, hints);
    Proposal proposal = new Proposal(facts);
    CacheRule cache = new CacheRule(facts);
    proposal.cacheHeap = cache.heap();
    collectorRules(facts, proposal);
    List<Advice> gc = take(proposal);
    if (facts.app != null) {
      cache.advise(proposal);
      new StageRules(facts, facts.app).advise(proposal);
      new ContainerRule(facts, facts.app).advise(proposal);
    }
    List<Advice> others = take(proposal);
    boolean change = !gc.isEmpty() || !others.isEmpty();
    MeasurementRules measurements = new MeasurementRules(facts, proposal);
    measurements.logging();
    boolean unexplained = gc.isEmpty() && facts.log == null && facts.costs(JobFacts.COSTLY);
    if (unexplained) {
      gc = take(proposal);
    }
    measurements.serialization();
    proposal.advice.addAll(0, ranked(facts, gc, others));

    long unread = Math.round(or(job.sum(log -> (double) log.unreadPauses()), 0));
    if (change && others.contains(proposal.advice.get(0))) {
      return finish(facts, proposal, Status.CHANGE, leadingVerdict(facts, proposal.advice.get(0)));
    } else if (unexplained) {
      String verdict = cost(facts) + ", and only a GC log can show why.";
      return finish(facts, proposal, change ? Status.CHANGE : Status.UNKNOWN, verdict);
    } else if (change) {
      String verdict =
          proposal.advice.get(0).title() + (known(facts.share) ? ": " + cost(facts) : "") + ".";
      return finish(facts, proposal, Status.CHANGE, verdict);
    } else if (unread > 0) {
      String verdict =
          "No verdict: %s of the GC log %s could not be read%s."
              .formatted(
                  count((double) unread, "line"),
                  unread == 1 ? "that looks like a pause" : "that look like pauses",
                  facts.share > 0 ? ". In the rest, " + cost(facts) : "");
      return finish(facts, proposal, Status.UNKNOWN, verdict);
    } else if (!known(facts.share)) {
      String verdict =
          "Nothing to change on this evidence, but the logs do not show what GC costs.";
      return finish(facts, proposal, Status.UNKNOWN, verdict);
    }
    return finish(
        facts, proposal, Status.HEALTHY, cost(facts) + whyNoAdvice(facts) + ": nothing to change.");
  }

  /**
   * Runs the GC rules in order: the heap's size, then the collector, then the sizes within the
   * heap.
   */
  private static void collectorRules(JobFacts facts, Proposal proposal) {
    MemoryRules memory = new MemoryRules(facts, proposal);
    CollectorRules collector = new CollectorRules(facts, proposal);
    YoungRules young = new YoungRules(facts, proposal);
    SurvivorRules survivors = new SurvivorRules(facts, proposal);
    memory.shortage();
    // If the heap grows to fit a cache, the GC log no longer describes it, so skip the sizing.
    boolean sizing = !known(proposal.cacheHeap);
    if (sizing) {
      collector.moveToG1();
      new RegionRules(facts, proposal).size();
      young.roomForLargeObjects();
      young.size();
      collector.unpinYoung();
      survivors.overflow();
      survivors.tenuring();
    }
    collector.explicitCollections();
    collector.metaspace();
    if (sizing) {
      memory.growHeapAsLastResort();
    }
    collector.startAtFullSize();
  }

  private static List<Advice> take(Proposal proposal) {
    List<Advice> taken = List.copyOf(proposal.advice);
    proposal.advice.clear();
    return taken;
  }

  /** Sorts advice by cost. The GC advice stays together, since its pieces build on each other. */
  private static List<Advice> ranked(JobFacts facts, List<Advice> gc, List<Advice> others) {
    List<Advice> all = new ArrayList<>(others);
    if (!gc.isEmpty()) {
      boolean ranOut = facts.app != null && facts.app.outOfMemory() > 0;
      all.add(0, gc.get(0).costing(max(facts.gcClockMs(), ranOut ? facts.failureMs() : UNKNOWN)));
    }
    Advice first = gc.isEmpty() ? null : all.get(0);
    // An unknown cost sorts first: it belongs to a failure, or to the only finding.
    all.sort(Comparator.comparingDouble(piece -> -or(piece.costMs(), Double.MAX_VALUE)));
    if (first != null) {
      all.addAll(all.indexOf(first) + 1, gc.subList(1, gc.size()));
    }
    return all;
  }

  private static String leadingVerdict(JobFacts facts, Advice piece) {
    double total = facts.app == null ? UNKNOWN : facts.app.durationMs();
    if (facts.app != null && facts.app.failedJobs() > 0 && piece.costMs() >= total) {
      return piece.title() + ", and a job failed.";
    }
    return piece.costMs() < total
        ? "%s: that costs %s of %s.".formatted(piece.title(), piece.cost(), time(total))
        : piece.title() + ".";
  }

  private static String cost(JobFacts facts) {
    if (facts.share == facts.taskShare || facts.worst == null) {
      return "GC takes " + percent(facts.share) + " of task time";
    }
    return "GC takes "
        + percent(facts.share)
        + " of the time"
        + (facts.job.jvms().size() > 1 ? " on " + facts.worst.label() : "");
  }

  /** A clause that says why a high share of GC led to no advice, or an empty string. */
  private static String whyNoAdvice(JobFacts facts) {
    if (facts.share < JobFacts.COSTLY) {
      return "";
    }
    return facts.costs(JobFacts.COSTLY)
        ? (facts.fillingCache()
            ? ", mostly once, to build the cache"
            : ", but no setting is at fault")
        : ", but only " + time(facts.gcMs()) + " in all";
  }

  public static JobReview plan(Job job, Overrides hints) {
    JobFacts facts = new JobFacts(job, hints);
    if (facts.heap < JobFacts.LEAST_HEAP) {
      throw new TuneException("Spark needs a heap of at least 450m, not " + bytes(facts.heap));
    }
    Proposal proposal = new Proposal(facts);
    String subject =
        "For a heap of %s and %s under %s"
            .formatted(bytes(facts.heap), count(facts.concurrentTasks(), "core"), facts.collector);
    if (facts.collector != null && facts.collector.concurrent()) {
      return finish(
          facts,
          proposal,
          Status.PLAN,
          subject + ", which sizes its own spaces: nothing to change.");
    }
    proposal.set(facts.memoryKey(), option(facts.heap));
    if (facts.collector != null) { // A JVM with one core would otherwise pick Serial.
      proposal.flag("-XX:+" + facts.collector.flag());
    }
    new YoungRules(facts, proposal).plan();
    new RegionRules(facts, proposal).size();
    new CollectorRules(facts, proposal).startAtFullSize();
    return finish(
        facts,
        proposal,
        Status.PLAN,
        "%s: an Eden of %s in a young generation of %s."
            .formatted(subject, megabytes(proposal.young * 3 / 4), megabytes(proposal.young)));
  }

  private static JobReview finish(
      JobFacts facts, Proposal proposal, Status status, String verdict) {
    return new JobReview(
        facts.job,
        facts.worst,
        status,
        verdict,
        List.copyOf(proposal.advice),
        ConfLines.of(proposal, facts.options, facts.hints.showOptions()),
        facts.heap,
        facts.taskShare,
        facts.mayCost(JobFacts.COSTLY / 2),
        facts.options.all().plain().words());
  }
}
