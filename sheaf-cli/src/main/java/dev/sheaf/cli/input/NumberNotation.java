package dev.sheaf.cli.input;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** A way to write numbers that Spark's reader would take for text. */
enum NumberNotation {
  DECIMAL_COMMA(',', "[.' \u00a0\u202f]", "a decimal comma"),
  DECIMAL_POINT('.', "[,' \u00a0\u202f]", "thousands separators");

  private static final Pattern PLAIN = Pattern.compile("[-+]?\\d*(\\.\\d+)?([eE][-+]?\\d+)?");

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
   * Rewrites each column whose cells all fit one notation, and returns notes that say which. Where
   * both fit and give different values, as with 1,234, the column stays text.
   */
  static List<String> normalise(List<String> header, List<String[]> rows) {
    List<String> notes = new ArrayList<>();
    for (int i = 0; i < header.size(); i++) {
      int column = i;
      if (allMatch(rows, column, PLAIN)) {
        continue;
      }
      List<NumberNotation> fitting =
          Arrays.stream(values())
              .filter(notation -> allMatch(rows, column, notation.number))
              .toList();
      if (fitting.isEmpty()) {
        continue;
      }
      if (fitting.size() > 1 && rows.stream().anyMatch(row -> row[column].contains(","))) {
        notes.add(
            "Column \"%s\" stays text: its commas could mark decimals or thousands."
                .formatted(header.get(column)));
      } else {
        NumberNotation notation = fitting.get(fitting.size() - 1);
        rows.forEach(row -> row[column] = notation.plain(row[column]));
        notes.add(
            "Column \"%s\" is read as numbers with %s."
                .formatted(header.get(column), notation.description));
      }
    }
    return notes;
  }

  private String plain(String cell) {
    return separator.matcher(cell).replaceAll("").replace(decimalMark, '.');
  }

  private static boolean allMatch(List<String[]> rows, int column, Pattern pattern) {
    return rows.stream().allMatch(row -> pattern.matcher(row[column]).matches());
  }
}
