package dev.sheaf.tune.internal.report;

import static dev.sheaf.tune.internal.NanMath.known;

import com.github.mustachejava.DefaultMustacheFactory;
import dev.sheaf.tune.internal.Display;
import dev.sheaf.tune.internal.advice.Advice;
import dev.sheaf.tune.internal.advice.ConfLines;
import dev.sheaf.tune.internal.advice.JobReview;
import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.Stage;
import dev.sheaf.tune.internal.gc.GcLog;
import dev.sheaf.tune.internal.job.Job;
import dev.sheaf.tune.internal.job.Jvm;
import dev.sheaf.tune.internal.report.Findings.Fact;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Fills the page's template, which escapes every value. */
public final class HtmlReport {
  private static final int CHARTS = 3;
  private static final int ROWS = 12;
  private static final int PAIRS = 30;
  private static final int SPREADS = 6;

  record Page(
      String status,
      String verdict,
      List<String> sheaf,
      List<ReportTable> tables,
      List<String> notes,
      List<Section> sections) {}

  /** One job. It repeats its verdict only where the page's is about more than that job. */
  record Section(
      String name,
      String status,
      String verdict,
      List<Fact> tiles,
      List<Chart.Drawing> charts,
      List<SpreadChart> spreads,
      List<Advice> advice,
      String conf,
      List<String> confNotes,
      List<Fact> facts,
      List<ReportTable> tables,
      List<String> notes) {
    boolean hasConf() {
      return !conf.isEmpty() || !confNotes.isEmpty();
    }

    boolean hasSpreads() {
      return !spreads.isEmpty();
    }

    boolean hasFacts() {
      return !facts.isEmpty();
    }
  }

  private HtmlReport() {}

  public static String of(Analysis analysis, @Nullable RunComparison comparison) {
    boolean alone = comparison == null && analysis.reviews().size() == 1;
    List<Section> sections = new ArrayList<>();
    analysis
        .reviews()
        .forEach(
            review -> sections.add(section(comparison == null ? "" : "After: ", review, alone)));
    Page page;
    if (comparison == null) {
      List<String> skipped =
          analysis.logs().skipped.stream().limit(ROWS).map(file -> "Skipped " + file).toList();
      page =
          new Page(
              sections.get(0).status, analysis.verdict(), List.of(), List.of(), skipped, sections);
    } else {
      comparison
          .before()
          .reviews()
          .forEach(review -> sections.add(section("Before: ", review, false)));
      page =
          new Page(
              comparison.helped() ? "healthy" : "unknown",
              comparison.verdict(),
              comparison.sheaf(),
              comparison.tables(PAIRS),
              comparison.notes(),
              sections);
    }
    return new DefaultMustacheFactory("dev/sheaf/tune")
        .compile("page.mustache")
        .execute(new StringWriter(), page)
        .toString();
  }

  private static Section section(String prefix, JobReview review, boolean alone) {
    ConfLines conf = review.conf();
    List<String> confNotes = new ArrayList<>();
    if (!conf.note().isEmpty()) {
      confNotes.add(conf.note());
      confNotes.addAll(conf.edits());
    }
    return new Section(
        prefix + review.job().name(),
        review.status().name().toLowerCase(Locale.ROOT),
        alone ? "" : review.verdict(),
        tiles(review),
        charts(review),
        spreads(review),
        review.advice(),
        String.join(" \\\n", conf.lines()),
        confNotes,
        Findings.facts(review),
        Findings.tables(review, ROWS),
        Findings.notes(review.job()));
  }

  private static List<Fact> tiles(JobReview review) {
    Job job = review.job();
    List<Fact> tiles = new ArrayList<>();
    if (known(review.taskShare())) {
      tiles.add(new Fact("of task time in GC", Display.percent(review.taskShare())));
    }
    if (!job.jvms().isEmpty()) {
      tiles.add(new Fact("of the JVM's time paused", Display.percent(job.pauseShare())));
      if (job.max(GcLog::waitedMs) > 0) {
        tiles.add(new Fact("held back outside pauses", Display.time(job.max(GcLog::waitedMs))));
      }
      tiles.add(new Fact("longest pause", Display.time(job.max(log -> log.pauses.longestMs()))));
      tiles.add(
          new Fact(
              "full collections", Display.count(job.sum(log -> (double) log.pauses.full.count()))));
      tiles.add(
          new Fact(
              "live, in a heap of " + Display.bytes(review.heap()),
              Display.bytes(job.max(log -> log.heap.liveSet()))));
    }
    return tiles;
  }

  private static List<SpreadChart> spreads(JobReview review) {
    Application app = review.job().tasksOf();
    return app == null
        ? List.of()
        : Findings.longestStages(app, SPREADS).stream()
            .filter(stage -> stage.spread.tasks() > 1)
            .map(SpreadChart::of)
            .toList();
  }

  private static List<Chart.Drawing> charts(JobReview review) {
    Application app = review.job().app();
    List<Stage> stages = app == null ? List.of() : app.stages();
    List<Chart.Drawing> charts = new ArrayList<>();
    boolean stagesShown = false;
    for (Jvm jvm : Findings.worstJvms(review, CHARTS)) {
      String title = "Timeline of " + jvm.label();
      stagesShown |= jvm.joined();
      Chart.of(title, jvm.log(), jvm.joined() ? jvm.offset() : 0, jvm.joined() ? stages : List.of())
          .ifPresent(charts::add);
    }
    if (!stagesShown) {
      Chart.of("Timeline of the stages", null, 0, stages).ifPresent(charts::add);
    }
    return charts;
  }
}
