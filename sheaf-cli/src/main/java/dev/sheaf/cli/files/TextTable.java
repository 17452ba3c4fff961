package dev.sheaf.cli.files;

import dev.sheaf.tune.internal.Display;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lines up columns of text. One whose heading ends in {@code >} is aligned to the right. */
final class TextTable {
  private final String[] headings;
  private final List<String[]> rows = new ArrayList<>();

  TextTable(String... headings) {
    this.headings = headings;
    add(Stream.of(headings).map(heading -> heading.replace(">", "")).toArray(String[]::new));
  }

  void add(String... cells) {
    rows.add(Stream.of(cells).map(Display::printable).toArray(String[]::new));
  }

  /** Prints the table after an empty line, or nothing if it has only its headings. */
  void print(PrintWriter out) {
    if (rows.size() == 1) {
      return;
    }
    StringBuilder format = new StringBuilder();
    for (int i = 0; i < headings.length; i++) {
      int column = i;
      int width = rows.stream().mapToInt(row -> row[column].length()).max().orElseThrow();
      format.append(headings[i].endsWith(">") ? "%" : "%-").append(width).append("s  ");
    }
    out.println();
    rows.forEach(row -> out.println(format.toString().formatted((Object[]) row).stripTrailing()));
  }
}
