package dev.sheaf.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A table that a benchmark printed, read back from a Markdown page.
 *
 * @param section the heading above it
 * @param rows the cells below the header; the last row holds the geometric means
 */
record ResultTable(String section, List<String> header, List<List<String>> rows) {
  private static final String RUN = "<!-- run ";
  private static final Pattern RATIO = Pattern.compile("(\\d+\\.\\d+)x");

  /**
   * Reads the first table whose label has a match for a pattern. The label is the command of the
   * table's {@code run} marker, a colon and a space, and the table's caption.
   */
  static ResultTable find(Path page, String pattern) throws IOException {
    List<String> lines = Files.readAllLines(page);
    Pattern wanted = Pattern.compile(pattern);
    String section = "";
    String command = "";
    String caption = "";
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.startsWith("#")) {
        section = line.replaceFirst("#+ ", "");
      } else if (line.startsWith("<!--")) {
        command = line.startsWith(RUN) ? line.replace(RUN, "").replace(" -->", "") : "";
      } else if (line.startsWith("|")) {
        if (wanted.matcher(command + ": " + caption).find()) {
          return parse(section, lines.subList(i, lines.size()));
        }
      } else if (!line.isBlank()) {
        caption = line;
      }
    }
    throw new IllegalArgumentException(page + " has no table for " + pattern);
  }

  private static ResultTable parse(String section, List<String> lines) {
    List<List<String>> cells =
        lines.stream()
            .takeWhile(line -> line.startsWith("|"))
            .map(line -> Stream.of(line.substring(1).split("\\|")).map(String::strip).toList())
            .toList();
    return new ResultTable(section, cells.get(0), cells.subList(2, cells.size()));
  }

  /** The index of the last column whose heading ends with this text, or -1. */
  int column(String ending) {
    int column = header.size() - 1;
    while (column >= 0 && !header.get(column).endsWith(ending)) {
      column--;
    }
    return column;
  }

  /** The ratio in each cell of a column, such as 1.25 for {@code 1.25x}. */
  List<Double> ratios(int column) {
    List<Double> ratios = new ArrayList<>();
    for (List<String> row : rows) {
      Matcher ratio = RATIO.matcher(row.get(column));
      if (!ratio.find()) {
        throw new IllegalArgumentException(section + ": " + row.get(column) + " holds no ratio");
      }
      ratios.add(Double.parseDouble(ratio.group(1)));
    }
    return ratios;
  }
}
