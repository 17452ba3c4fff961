package dev.sheaf.cli.input;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A way to write numbers. Spark's reader knows only a decimal point, and no separators. */
enum NumberNotation {
  DECIMAL_COMMA(',', "[.' \u00a0\u202f]", "a decimal comma"),
  DECIMAL_POINT('.', "[,' \u00a0\u202f]", "thousands separators");

  private final char decimalMark;
  private final Pattern separator;
  private final Pattern number;
  private final String description;

  NumberNotation(char decimalMark, String separator, String description) {
    this.decimalMark = decimalMark;
    this.separator = Pattern.compile(separator);
    this.number =
        Pattern.compile(
            "([-+]?(\\d+|[1-9]\\d{0,2}("
                + separator
                + "\\d{3})+)(["
                + decimalMark
                + "]\\d+([eE][-+]?\\d+)?)?)?");
    this.description = description;
  }

  /**
   * Rewrites each column whose cells all fit a notation, and returns notes that say which. A column
   * such as 1,234 or 1.234 fits both, and follows the others if those agree on their decimal mark.
   */
  static List<String> normalize(List<String> header, List<String[]> rows) {
    List<List<NumberNotation>> fitting =
        IntStream.range(0, header.size()).mapToObj(column -> fitting(rows, column)).toList();
    List<NumberNotation> proven =
        fitting.stream().filter(fit -> fit.size() == 1).map(fit -> fit.get(0)).distinct().toList();

    List<String> notes = new ArrayList<>();
    for (int i = 0; i < header.size(); i++) {
      int column = i;
      String name = "Column \"" + header.get(column) + "\" ";
      List<NumberNotation> fit = fitting.get(column);
      if (fit.size() > 1 && !holds(rows, column, ",") && !holds(rows, column, ".")) {
        fit = List.of(DECIMAL_POINT);
      } else if (fit.size() > 1 && proven.size() == 1) {
        fit = proven;
      }
      if (fit.size() > 1) {
        notes.add(
            holds(rows, column, ",")
                ? name + "stays text: its commas could mark decimals or thousands."
                : name + "keeps its points as decimal marks, though they could mark thousands.");
      } else if (fit.size() == 1) {
        NumberNotation notation = fit.get(0);
        if (rows.stream().anyMatch(row -> !notation.plain(row[column]).equals(row[column]))) {
          rows.forEach(row -> row[column] = notation.plain(row[column]));
          notes.add(name + "is read as numbers with " + notation.description + ".");
        }
      }
    }
    return notes;
  }

  private static List<NumberNotation> fitting(List<String[]> rows, int column) {
    return Arrays.stream(values())
        .filter(
            notation ->
                rows.stream().allMatch(row -> notation.number.matcher(row[column]).matches()))
        .toList();
  }

  private static boolean holds(List<String[]> rows, int column, String mark) {
    return rows.stream().anyMatch(row -> row[column].contains(mark));
  }

  private String plain(String cell) {
    return separator.matcher(cell).replaceAll("").replace(decimalMark, '.');
  }
}
