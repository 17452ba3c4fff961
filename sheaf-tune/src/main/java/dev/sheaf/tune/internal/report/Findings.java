package dev.sheaf.tune.internal.report;

import static dev.sheaf.tune.internal.Display.bytes;
import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.Display.percent;
import static dev.sheaf.tune.internal.Display.rate;
import static dev.sheaf.tune.internal.Display.shortened;
import static dev.sheaf.tune.internal.Display.time;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.or;
import static java.util.stream.Collectors.joining;

import dev.sheaf.tune.internal.advice.JobReview;
import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.Cache;
import dev.sheaf.tune.internal.events.Stage;
import dev.sheaf.tune.internal.events.TaskTotals;
import dev.sheaf.tune.internal.gc.Collector;
import dev.sheaf.tune.internal.gc.GcLog;
import dev.sheaf.tune.internal.gc.PauseTotals;
import dev.sheaf.tune.internal.job.Job;
import dev.sheaf.tune.internal.job.Jvm;
import dev.sheaf.tune.internal.job.PauseImpact;
import dev.sheaf.tune.internal.job.PauseImpact.PausedTask;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** A job's findings in words, the same for the terminal and the page. */
final class Findings {
  /** Tables of no more rows than this are for a terminal. */
  private static final int FEW_ROWS = 10;

  record Fact(String label, String value) {}

  private Findings() {}

  static List<Fact> facts(JobReview review) {
    List<Fact> facts = new ArrayList<>();
    Application app = review.job().tasksOf();
    if (app != null) {
      addTasks(facts, app, review);
    }
    if (review.worst() != null) {
      addGc(facts, review.worst(), review);
    }
    return facts;
  }

  private static void addTasks(List<Fact> facts, Application app, JobReview review) {
    TaskTotals totals = app.totals;
    facts.add(
        new Fact(
            "Application",
            "%s%s, %s"
                .formatted(
                    app.sparkVersion().isEmpty() ? "" : "Spark " + app.sparkVersion() + ", ",
                    app.local()
                        ? "local mode (tasks ran in the driver)"
                        : count(app.workers().size(), "executor"),
                    known(app.durationMs()) ? time(app.durationMs()) : "length unknown")));
    facts.add(
        new Fact(
            "Tasks",
            "%s%s ran for %s and report %s of GC%s"
                .formatted(
                    count((double) totals.tasks()),
                    totals.failed() > 0 ? " (" + count((double) totals.failed()) + " failed)" : "",
                    time((double) totals.runMs()),
                    time((double) totals.gcMs()),
                    known(review.taskShare())
                        ? " (" + percent(review.taskShare()) + ")"
                        : totals.gcMs() > 0 ? ", concurrent work included" : "")));
    facts.add(
        new Fact(
            "Data",
            "%s read, %s shuffled, %s spilled"
                .formatted(
                    bytes((double) totals.input()),
                    bytes((double) totals.shuffleWritten()),
                    bytes((double) totals.spilledToDisk()))));
    String forms =
        app.stages().stream()
            .map(Stage::cache)
            .filter(Objects::nonNull)
            .map(Cache::form)
            .distinct()
            .collect(joining(" and "));
    double peak = app.highest(executor -> executor.peaks.storage());
    if (!forms.isEmpty()) {
      facts.add(
          new Fact(
              "Cache",
              forms
                  + ", "
                  + (known(app.cachedBytes())
                      ? "about " + bytes(app.cachedBytes()) + " in all"
                      : known(peak)
                          ? "at least " + bytes(peak) + " on one executor"
                          : "size unknown")));
    }
  }

  private static void addGc(List<Fact> facts, Jvm jvm, JobReview review) {
    GcLog log = jvm.log();
    PauseTotals pauses = log.pauses;
    int logs = review.job().jvms().size();
    facts.add(
        new Fact(
            "JVM",
            "%s%s, heap %s%s"
                .formatted(
                    log.collector() == null ? "collector unknown" : log.collector(),
                    known(log.jdk()) ? " on JDK " + (int) log.jdk() : "",
                    bytes(review.heap()),
                    logs > 1
                        ? "; these figures are of " + jvm.label() + ", the worst of " + logs
                        : "")));
    facts.add(
        new Fact(
            "Pauses",
            !log.showsPauses()
                ? "unknown, in " + count(log.cycleCount(), "cycle")
                : "%s took %s%s"
                    .formatted(
                        count(log.pauseCount()),
                        time(log.pauseMs()),
                        known(log.pauseShare())
                            ? ", " + percent(log.pauseShare()) + " of " + time(log.spanMs())
                            : "")));
    if (pauses.all.count() > 0) {
      facts.add(
          new Fact(
              "Pause length",
              "median %s, p90 %s, p99 %s, longest %s"
                  .formatted(
                      time(pauses.percentileMs(50)),
                      time(pauses.percentileMs(90)),
                      time(pauses.percentileMs(99)),
                      time(pauses.longestMs()))));
    }
    facts.add(new Fact("Full collections", fullCollections(pauses)));
    facts.add(
        new Fact(
            "Memory",
            "allocation %s, promotion %s, live set %s"
                .formatted(
                    rate(log.allocationRate()),
                    rate(log.promotionRate()),
                    bytes(log.heap.liveSet()))));
    if (log.collector() == Collector.G1) {
      double peak = log.heap.peakHumongous();
      facts.add(
          new Fact(
              "Humongous",
              "began "
                  + count(log.humongousCount(), "collection")
                  + (peak > 0 ? ", held up to " + bytes(peak) : "")));
      facts.add(new Fact("Evacuation", count(log.failureCount(), "failure")));
    } else if (log.failureCount() > 0) {
      facts.add(new Fact("Promotion", count(log.failureCount(), "failure")));
    } else if (log.stallCount() > 0) {
      String waits =
          log.waitedMs() > 0
              ? "; threads were held back for " + time(log.waitedMs()) + " outside pauses"
              : "";
      facts.add(new Fact("Stalls", count(log.stallCount()) + waits));
    }
  }

  private static String fullCollections(PauseTotals pauses) {
    if (pauses.full.count() == 0) {
      return "none";
    }
    long unnamed = pauses.full.count() - pauses.namedFull();
    return "%s%s took %s: %s"
        .formatted(
            count((double) pauses.full.count()),
            unnamed > 0 ? " (" + unnamed + " logged as minor)" : "",
            time(pauses.full.ms()),
            pauses.fullCauses().entrySet().stream()
                .sorted(Comparator.comparingLong(cause -> -cause.getValue()))
                .map(
                    cause ->
                        shortened(cause.getKey(), 40) + " " + count(cause.getValue().doubleValue()))
                .collect(joining(", ")));
  }

  /** The worst JVMs, stages and tasks. */
  static List<ReportTable> tables(JobReview review, int rows) {
    Job job = review.job();
    PauseImpact impact = job.impact();
    List<ReportTable> tables = new ArrayList<>();
    Application app = job.tasksOf();
    if (app != null) {
      tables.addAll(
          new ReportTable.Builder<>(longestStages(app, rows))
              .text("stage", stage -> name(stage, rows))
              .figure("took", stage -> time(stage.durationMs()))
              .figure("tasks", stage -> count((double) stage.totals.tasks()))
              .optional("median", stage -> time(stage.spread.percentileMs(50)))
              .optional("longest", stage -> time(stage.spread.percentileMs(100)))
              .optional("spill", stage -> bytes((double) stage.totals.spilledToDisk()))
              .optional("shuffle in", stage -> bytes((double) stage.totals.shuffleRead()))
              .optional("shuffle out", stage -> bytes((double) stage.totals.shuffleWritten()))
              .titled("Longest stages"));
    }
    if (rows <= FEW_ROWS && !review.gcMatters()) {
      return tables;
    }
    if (job.jvms().size() > 1) {
      tables.addAll(
          new ReportTable.Builder<>(worstJvms(review, rows))
              .text("JVM", Jvm::label)
              .figure("share", jvm -> percent(jvm.log().pauseShare()))
              .figure("pauses", jvm -> count(jvm.log().pauseCount()))
              .figure("paused", jvm -> time(jvm.log().pauseMs()))
              .figure("longest", jvm -> time(jvm.log().pauses.longestMs()))
              .figure("full", jvm -> count((double) jvm.log().pauses.full.count()))
              .optional("live set", jvm -> bytes(jvm.log().heap.liveSet()))
              .titled("JVMs that paused most"));
    }
    tables.addAll(
        new ReportTable.Builder<>(impact.worstStages(rows))
            .text("stage", stage -> name(stage, rows))
            .figure("tasks", stage -> count((double) stage.totals.tasks()))
            .figure("GC", stage -> percent(stage.totals.gcShare()))
            .optional("paused", stage -> time(impact.of(stage).pauseMs()))
            .optional("full", stage -> count(impact.of(stage).fulls()))
            .optional("humongous", stage -> count(impact.of(stage).humongous()))
            .optional("evac. fails", stage -> count(impact.of(stage).failures()))
            .optional("cache", Findings::cache)
            .titled("Stages that lost most to GC"));
    tables.addAll(
        new ReportTable.Builder<PausedTask>(impact.worstTasks().stream().limit(rows).toList())
            .text("task", paused -> Long.toString(paused.task().id()))
            .figure("stage", paused -> paused.stage().label())
            .figure("executor", PausedTask::executor)
            .figure("took", paused -> time(paused.task().ms()))
            .figure("GC", paused -> time(or(paused.exposure().pauseMs(), paused.task().gcMs())))
            .optional("full", paused -> count(paused.exposure().fulls()))
            .optional("humongous", paused -> count(paused.exposure().humongous()))
            .optional("evac. fails", paused -> count(paused.exposure().failures()))
            .titled("Tasks that suffered most"));
    return tables;
  }

  static String name(Stage stage, int rows) {
    return stage.label() + " " + shortened(stage.callSite(), rows > FEW_ROWS ? 80 : 28);
  }

  static List<Stage> longestStages(Application app, int limit) {
    return app.stages().stream()
        .filter(stage -> known(stage.durationMs()))
        .sorted(Comparator.comparingDouble(stage -> -stage.durationMs()))
        .limit(limit)
        .toList();
  }

  static List<Jvm> worstJvms(JobReview review, int limit) {
    return review.job().jvms().stream()
        .sorted(
            Comparator.comparing((Jvm jvm) -> !jvm.equals(review.worst()))
                .thenComparingDouble(jvm -> -or(jvm.log().pauseMs(), 0)))
        .limit(limit)
        .toList();
  }

  private static String cache(Stage stage) {
    Cache cache = stage.cache();
    return cache == null
        ? ""
        : known(stage.peakStorage()) ? bytes(stage.peakStorage()) : cache.form();
  }

  /** Why the findings may be incomplete. */
  static List<String> notes(Job job) {
    Application app = job.tasksOf();
    List<String> notes = new ArrayList<>(app == null ? List.of() : app.notes());
    job.jvms().forEach(jvm -> notes.addAll(jvm.log().notes()));
    long loose = job.jvms().stream().filter(jvm -> !jvm.joined()).count();
    if (app != null && loose > 0) {
      notes.add(
          count((double) loose, "GC log")
              + " could not be laid on an executor's tasks. That takes time stamps, and is surest"
              + " with the application's and the executor's ID in the file's name.");
    }
    return notes;
  }
}
