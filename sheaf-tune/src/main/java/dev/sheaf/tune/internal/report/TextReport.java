package dev.sheaf.tune.internal.report;

import dev.sheaf.tune.internal.Display;
import dev.sheaf.tune.internal.advice.Advice;
import dev.sheaf.tune.internal.advice.ConfLines;
import dev.sheaf.tune.internal.advice.JobReview;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The summary for a terminal: the verdict, the findings, the advice, and last the lines to paste.
 */
public final class TextReport {
  private static final int WIDTH = 100;
  private static final int ROWS = 3;
  private static final int STAGES = 10;
  private static final int NOTES = 5;

  private final StringBuilder out = new StringBuilder();

  private TextReport() {}

  public static String of(Analysis analysis, @Nullable RunComparison comparison) {
    TextReport report = new TextReport();
    boolean several = analysis.reviews().size() > 1;
    if (comparison != null) {
      report.wrap("", comparison.verdict());
      if (!comparison.sheaf().isEmpty()) {
        report.line("");
      }
      comparison.sheaf().forEach(status -> report.wrap("", status));
      comparison.tables(STAGES).forEach(report::table);
      report.notes(comparison.notes());
      report.line("");
    }
    report.wrap(comparison == null ? "" : "Now: ", analysis.verdict());
    for (JobReview review : analysis.reviews()) {
      if (several) {
        report.line("");
        report.line("== " + review.job().name());
        report.wrap("", review.verdict());
      }
      if (comparison == null) {
        report.findings(review, several);
      }
      report.notes(Findings.notes(review.job()));
      report.advice(review.advice());
      report.conf(review.conf());
    }
    return report.out.toString();
  }

  private void findings(JobReview review, boolean named) {
    List<Findings.Fact> facts = Findings.facts(review);
    if (!facts.isEmpty()) {
      line("");
      if (!named) {
        line(review.job().name());
      }
    }
    facts.forEach(fact -> wrap("  %-17s ".formatted(fact.label()), fact.value()));
    if (review.status() != JobReview.Status.HEALTHY) {
      Findings.tables(review, ROWS).forEach(this::table);
    }
  }

  private void notes(List<String> notes) {
    if (!notes.isEmpty()) {
      line("");
    }
    notes.stream().limit(NOTES).forEach(note -> wrap("Note: ", note));
    if (notes.size() > NOTES) {
      line("Note: --json holds " + (notes.size() - NOTES) + " more.");
    }
  }

  private void advice(List<Advice> advice) {
    int number = 0;
    for (Advice piece : advice) {
      line("");
      line(++number + ". " + piece.title());
      if (!piece.cost().isEmpty()) {
        wrap("   Cost:     ", piece.cost());
      }
      wrap("   Evidence: ", piece.evidence());
      wrap("   Do:       ", piece.action());
      piece.values().stream()
          .filter(
              value ->
                  value.startsWith("spark.")
                      && !piece.action().contains(value.split("=", 2)[0] + " "))
          .forEach(value -> line("             " + value));
      wrap("   Why:      ", piece.reason());
    }
  }

  private void conf(ConfLines conf) {
    List<String> lines = conf.lines();
    if (!conf.note().isEmpty()) {
      line("");
      wrap("", conf.note());
    }
    conf.edits().forEach(edit -> line("  " + edit));
    if (!lines.isEmpty()) {
      line("");
      line("For spark-submit:");
    }
    for (int i = 0; i < lines.size(); i++) {
      line("  " + lines.get(i) + (i < lines.size() - 1 ? " \\" : ""));
    }
  }

  private void table(ReportTable table) {
    int[] widths = new int[table.rows().get(0).cells().size()];
    for (ReportTable.Row row : table.rows()) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.cells().get(i).text().length());
      }
    }
    line("");
    line(table.title());
    for (ReportTable.Row row : table.rows()) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        ReportTable.Cell cell = row.cells().get(i);
        String padding = " ".repeat(widths[i] - cell.text().length());
        text.append("  ").append(cell.figure() ? padding + cell.text() : cell.text() + padding);
      }
      line(text.toString());
    }
  }

  private void wrap(String lead, String text) {
    StringBuilder line = new StringBuilder(lead);
    for (String word : text.split(" ", -1)) {
      if (line.length() > lead.length() && line.length() + word.length() > WIDTH) {
        line(line.toString());
        line = new StringBuilder(" ".repeat(lead.length()));
      }
      line.append(word).append(' ');
    }
    line(line.toString());
  }

  private void line(String text) {
    out.append(Display.printable(text).stripTrailing()).append('\n');
  }
}
