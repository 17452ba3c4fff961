package dev.sheaf.bench;

import java.util.ArrayList;
import java.util.List;

/** A Markdown table that also lines up as plain text: names on the left, figures on the right. */
final class MarkdownTable {
  private final List<List<String>> rows = new ArrayList<>();

  MarkdownTable(List<String> header) {
    rows.add(header);
  }

  void add(List<String> row) {
    rows.add(row);
  }

  @Override
  public String toString() {
    int[] widths = new int[rows.get(0).size()];
    List<String> rule = new ArrayList<>();
    for (int column = 0; column < widths.length; column++) {
      for (List<String> row : rows) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
      rule.add("-".repeat(widths[column] - 1) + (column == 0 ? "-" : ":"));
    }
    List<List<String>> lines = new ArrayList<>(rows);
    lines.add(1, rule);
    StringBuilder text = new StringBuilder();
    for (List<String> line : lines) {
      for (int column = 0; column < widths.length; column++) {
        String cell = line.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        text.append("| ").append(column == 0 ? cell + padding : padding + cell).append(' ');
      }
      text.append("|\n");
    }
    return text.toString();
  }
}
