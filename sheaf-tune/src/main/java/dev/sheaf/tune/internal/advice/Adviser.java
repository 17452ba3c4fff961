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
    Evidence e = new Evidence(job, hints);
    Proposal p = new Proposal(e);
    CacheRule cache = new CacheRule(e);
    p.cacheHeap = cache.heap();
    collectorRules(e, p);
    List<Advice> gc = take(p);
    if (e.app != null) {
      cache.advise(p);
      new StageRules(e, e.app).advise(p);
      new ContainerRule(e, e.app).advise(p);
    }
    List<Advice> others = take(p);
    boolean change = !gc.isEmpty() || !others.isEmpty();
    MeasurementRules pointers = new MeasurementRules(e, p);
    pointers.logging();
    boolean unexplained = gc.isEmpty() && e.log == null && e.costs(Evidence.COSTLY);
    if (unexplained) {
      gc = take(p);
    }
    pointers.serialization();
    p.advice.addAll(0, ranked(e, gc, others));

    long unread = Math.round(or(job.sum(log -> (double) log.unreadPauses()), 0));
    if (change && others.contains(p.advice.get(0))) {
      return finish(e, p, Status.CHANGE, lead(e, p.advice.get(0)));
    } else if (unexplained) {
      String verdict = cost(e) + ", and only a GC log can show why.";
      return finish(e, p, change ? Status.CHANGE : Status.UNKNOWN, verdict);
    } else if (change) {
      String verdict = p.advice.get(0).title() + (known(e.share) ? ": " + cost(e) : "") + ".";
      return finish(e, p, Status.CHANGE, verdict);
    } else if (unread > 0) {
      String verdict =
          "No verdict: %s of the GC log %s could not be read%s."
              .formatted(
                  count((double) unread, "line"),
                  unread == 1 ? "that looks like a pause" : "that look like pauses",
                  e.share > 0 ? ". In the rest, " + cost(e) : "");
      return finish(e, p, Status.UNKNOWN, verdict);
    } else if (!known(e.share)) {
      String verdict =
          "Nothing to change on this evidence, but the logs do not show what GC costs.";
      return finish(e, p, Status.UNKNOWN, verdict);
    }
    return finish(e, p, Status.HEALTHY, cost(e) + slight(e) + ": nothing to change.");
  }

  /** In order: the heap's size, then the collector, then the sizes within the heap. */
  private static void collectorRules(Evidence e, Proposal p) {
    MemoryRules memory = new MemoryRules(e, p);
    CollectorRules collector = new CollectorRules(e, p);
    YoungRules young = new YoungRules(e, p);
    SurvivorRules survivors = new SurvivorRules(e, p);
    memory.shortage();
    // Once a cache fits, the heap and what it holds are not those that the GC log describes.
    boolean sizing = !known(p.cacheHeap);
    if (sizing) {
      collector.moveToG1();
      new RegionRules(e, p).size();
      young.roomForLargeObjects();
      young.size();
      collector.freeYoung();
      survivors.overflow();
      survivors.tenuring();
    }
    collector.explicitCollections();
    collector.metaspace();
    if (sizing) {
      memory.moreRoom();
    }
    collector.startAtFullSize();
  }

  private static List<Advice> take(Proposal p) {
    List<Advice> taken = List.copyOf(p.advice);
    p.advice.clear();
    return taken;
  }

  /** The pieces on GC build on each other, so they stay together, at the cost of all GC. */
  private static List<Advice> ranked(Evidence e, List<Advice> gc, List<Advice> others) {
    List<Advice> all = new ArrayList<>(others);
    if (!gc.isEmpty()) {
      boolean ranOut = e.app != null && e.app.outOfMemory() > 0;
      all.add(0, gc.get(0).costing(max(e.gcClockMs(), ranOut ? e.failureMs() : UNKNOWN)));
    }
    Advice first = gc.isEmpty() ? null : all.get(0);
    // A loss that the logs cannot time is a failure, or stands alone.
    all.sort(Comparator.comparingDouble(piece -> -or(piece.costMs(), Double.MAX_VALUE)));
    if (first != null) {
      all.addAll(all.indexOf(first) + 1, gc.subList(1, gc.size()));
    }
    return all;
  }

  private static String lead(Evidence e, Advice piece) {
    double total = e.app == null ? UNKNOWN : e.app.durationMs();
    if (e.app != null && e.app.failedJobs() > 0 && piece.costMs() >= total) {
      return piece.title() + ", and a job failed.";
    }
    return piece.costMs() < total
        ? "%s: that costs %s of %s.".formatted(piece.title(), piece.cost(), time(total))
        : piece.title() + ".";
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

  public static JobReview plan(Job job, Overrides hints) {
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

  private static JobReview finish(Evidence e, Proposal p, Status status, String verdict) {
    return new JobReview(
        e.job,
        e.worst,
        status,
        verdict,
        List.copyOf(p.advice),
        ConfLines.of(p, e.options, e.hints.showOptions()),
        e.heap,
        e.taskShare,
        e.mayCost(Evidence.COSTLY / 2),
        e.options.all().plain().words());
  }
}
