package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Figures.known;
import static dev.sheaf.tune.internal.Words.bytes;
import static dev.sheaf.tune.internal.Words.count;
import static dev.sheaf.tune.internal.Words.megabytes;
import static dev.sheaf.tune.internal.Words.option;
import static dev.sheaf.tune.internal.Words.percent;
import static dev.sheaf.tune.internal.Words.time;

import dev.sheaf.tune.Hints;
import dev.sheaf.tune.TuneException;
import dev.sheaf.tune.internal.advice.Review.Status;
import dev.sheaf.tune.internal.job.Job;
import java.util.List;

/** Runs the rules in order: the heap's size, then the collector, then the sizes within the heap. */
public final class Adviser {

  private Adviser() {}

  public static Review review(Job job, Hints hints) {
    Evidence e = new Evidence(job, hints);
    Proposal p = new Proposal(e);
    MemoryRules memory = new MemoryRules(e, p);
    CollectorRules collector = new CollectorRules(e, p);
    YoungRules young = new YoungRules(e, p);
    SurvivorRules survivors = new SurvivorRules(e, p);
    memory.shortage();
    collector.moveToG1();
    new RegionRules(e, p).size();
    young.roomForLargeObjects();
    young.size();
    collector.freeYoung();
    survivors.overflow();
    survivors.tenuring();
    collector.explicitCollections();
    collector.metaspace();
    memory.moreRoom();
    collector.startAtFullSize();
    memory.containerKills();

    Status status;
    String verdict;
    if (!p.advice.isEmpty()) {
      status = Status.CHANGE;
      verdict = p.advice.get(0).title() + (known(e.share) ? ": " + cost(e) : "") + ".";
    } else if (!known(e.share)) {
      status = Status.UNKNOWN;
      verdict = "Nothing to change on this evidence, but the logs do not show what GC costs.";
    } else if (e.log == null && e.costs(Evidence.COSTLY)) {
      status = Status.UNKNOWN;
      verdict = cost(e) + ", and only a GC log can show why.";
    } else {
      status = Status.HEALTHY;
      verdict = cost(e) + slight(e) + ": nothing to change.";
    }
    Pointers pointers = new Pointers(e, p);
    pointers.logging();
    pointers.serialization();
    return finish(e, p, status, verdict);
  }

  private static String cost(Evidence e) {
    if (e.share == e.taskShare || e.worst == null) {
      return "GC takes " + percent(e.share) + " of task time";
    }
    return "GC takes "
        + percent(e.share)
        + " of the time"
        + (e.job.jvms().size() > 1 ? " on " + e.worst.label() : "");
  }

  /** Why a high share led to no advice. */
  private static String slight(Evidence e) {
    if (e.share < Evidence.COSTLY) {
      return "";
    }
    return e.costs(Evidence.COSTLY)
        ? (e.fillingCache() ? ", mostly once, to build the cache" : ", but no setting is at fault")
        : ", but only " + time(e.gcMs()) + " in all";
  }

  public static Review plan(Job job, Hints hints) {
    Evidence e = new Evidence(job, hints);
    if (e.heap < Evidence.LEAST_HEAP) {
      throw new TuneException("Spark needs a heap of at least 450m, not " + bytes(e.heap));
    }
    Proposal p = new Proposal(e);
    String subject =
        "For a heap of %s and %s under %s"
            .formatted(bytes(e.heap), count(e.concurrentTasks(), "core"), e.collector);
    if (e.collector != null && e.collector.concurrent()) {
      return finish(
          e, p, Status.PLAN, subject + ", which sizes its own spaces: nothing to change.");
    }
    p.set(e.memoryKey(), option(e.heap));
    if (e.collector != null) { // A JVM with one core would otherwise pick Serial.
      p.flag("-XX:+" + e.collector.flag());
    }
    new YoungRules(e, p).plan();
    new RegionRules(e, p).size();
    new CollectorRules(e, p).startAtFullSize();
    return finish(
        e,
        p,
        Status.PLAN,
        "%s: an Eden of %s in a young generation of %s."
            .formatted(subject, megabytes(p.young * 3 / 4), megabytes(p.young)));
  }

  private static Review finish(Evidence e, Proposal p, Status status, String verdict) {
    return new Review(
        e.job,
        e.worst,
        status,
        verdict,
        List.copyOf(p.advice),
        ConfLines.of(p, e.options, e.hints.showOptions()),
        e.heap,
        e.taskShare,
        e.options.all().plain().words());
  }
}
