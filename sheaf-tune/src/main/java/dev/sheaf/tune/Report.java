package dev.sheaf.tune;

import dev.sheaf.tune.internal.Display;
import dev.sheaf.tune.internal.report.Analysis;
import dev.sheaf.tune.internal.report.HtmlReport;
import dev.sheaf.tune.internal.report.JsonReport;
import dev.sheaf.tune.internal.report.RunComparison;
import dev.sheaf.tune.internal.report.TextReport;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Findings and advice, or what changed between two runs. */
public final class Report {
  private final Analysis analysis;
  private final @Nullable RunComparison comparison;

  Report(Analysis analysis, @Nullable RunComparison comparison) {
    this.analysis = analysis;
    this.comparison = comparison;
  }

  /** What changed from this run to a later one, and the advice for the later one. */
  public Report against(Report after) {
    return new Report(after.analysis, new RunComparison(analysis, after.analysis));
  }

  /** A line for each file that gave nothing, with the reason. */
  public List<String> skipped() {
    return (comparison == null ? Stream.of(analysis) : Stream.of(comparison.before(), analysis))
        .flatMap(run -> run.logs().skipped.stream())
        .map(skipped -> Display.printable(skipped.toString()))
        .toList();
  }

  /** A summary for a terminal. */
  public String text() {
    return TextReport.of(analysis, comparison);
  }

  public String json() {
    return JsonReport.of(analysis, comparison);
  }

  /** One page that needs no network and runs no script. */
  public String html() {
    return HtmlReport.of(analysis, comparison);
  }
}
