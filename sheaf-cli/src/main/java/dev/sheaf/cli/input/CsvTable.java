package dev.sheaf.cli.input;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The table in a delimited text, without the titles and empty rows around it.
 *
 * @param rows the rows, the header among them, all of one length; an empty cell is an empty string
 * @param notes what was left out
 */
record CsvTable(List<String[]> rows, List<String> notes) {
  private static final List<Character> DELIMITERS = List.of('\t', ';', '|', ',');
  private static final int SAMPLE_ROWS = 200;
  private static final int MAX_COLUMNS = 20_480;

  /** CSV as Spark writes it: a quote stands around a whole cell, or in one after a backslash. */
  private static final Pattern BACKSLASH_ESCAPED =
      Pattern.compile("(?s)(?:[^\"]++|(?<![^\t;|,\n])\"(?:[^\"\\\\]++|\\\\.)*+\"(?![^\t;|,\n]))*+");

  /** A row and the number of the line on which it starts. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Line(long number, String[] cells) {
    long filled() {
      return Arrays.stream(cells).filter(cell -> !cell.isEmpty()).count();
    }

    int usedWidth() {
      int width = cells.length;
      while (width > 0 && cells[width - 1].isEmpty()) {
        width--;
      }
      return width;
    }
  }

  /** How many of the first rows a delimiter splits into its most common number of cells. */
  private record Split(char delimiter, int width, long rows) {}

  static CsvTable parse(FileText text) throws InputException {
    // Univocity follows the first line ending that it meets, and joined files mix them.
    String content = text.content().replace("\r\n", "\n").replace('\r', '\n');
    char escape = quoteEscape(content, text.truncated());
    Split split = bestSplit(content, escape);
    List<Line> lines = lines(content, split.delimiter(), escape, Integer.MAX_VALUE);
    if (text.truncated() && !lines.isEmpty()) {
      lines.remove(lines.size() - 1);
    }
    List<String> notes = new ArrayList<>();
    int start = headerIndex(lines, split.width());
    if (start > 0) {
      refuseNarrowHeader(text, lines.get(start - 1), lines.subList(start, lines.size()));
      notes.add(
          "The table starts on line "
              + lines.get(start).number()
              + "; what is above it is left out.");
    }
    int end = lines.size();
    while (end > start + 1 && split.width() > 1 && isFootnote(lines.get(end - 1))) {
      end--;
    }
    if (end < lines.size()) {
      notes.add(
          "The notes below the table, from line " + lines.get(end).number() + ", are left out.");
    }
    if (start == end) {
      throw InputException.noRecords(text.file(), text.truncated());
    }

    List<String[]> rows = new ArrayList<>();
    List<Line> table = lines.subList(start, end);
    // A delimiter at the end of every line makes no column.
    int width =
        Math.min(
            Math.max(split.width(), table.get(0).cells().length),
            table.stream().mapToInt(Line::usedWidth).max().orElseThrow());
    for (Line line : table) {
      rows.add(fit(text, line, width));
    }
    return new CsvTable(rows, notes);
  }

  /** Whether the first row names the columns. A table of one row is taken for a header. */
  boolean hasHeader() {
    return rows.size() < 2 || !looksLikeData(rows.get(0), rows.get(1));
  }

  /**
   * Detects how quotes in a cell are escaped: Spark uses a backslash, and most programs double
   * them.
   */
  private static char quoteEscape(String content, boolean truncated) {
    Matcher escaped = BACKSLASH_ESCAPED.matcher(content);
    return content.contains("\\\"") && (escaped.matches() || (truncated && escaped.hitEnd()))
        ? '\\'
        : '"';
  }

  /**
   * Fails if the line above the data looks like a header with too few cells, and not like a title.
   */
  private static void refuseNarrowHeader(FileText text, Line above, List<Line> table)
      throws InputException {
    Line first = table.get(0);
    Line second = table.get(Math.min(1, table.size() - 1));
    if (above.filled() > 1
        && above.number() + 1 == first.number()
        && above.cells().length < first.usedWidth()
        && first.cells().length == second.cells().length
        && looksLikeData(first.cells(), second.cells())) {
      throw tooWide(text, first, above.cells().length);
    }
  }

  private static InputException tooWide(FileText text, Line line, int width) {
    return new InputException(
        text.file(),
        "line %d has %d fields where the table has %d; quote values that hold the delimiter"
            .formatted(line.number(), line.cells().length, width));
  }

  /**
   * Picks the delimiter, since Univocity's own detection is misled by titles and decimal commas.
   */
  private static Split bestSplit(String content, char escape) {
    Split best = new Split(',', 1, 0);
    for (char delimiter : DELIMITERS) {
      List<Line> sample = lines(content, delimiter, escape, SAMPLE_ROWS);
      Split split =
          sample.stream()
              .collect(groupingBy(line -> line.cells().length, counting()))
              .entrySet()
              .stream()
              .filter(width -> width.getKey() > 1)
              .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry::getKey))
              .map(width -> new Split(delimiter, width.getKey(), width.getValue()))
              .orElse(best);
      long unsplit = sample.stream().filter(line -> line.cells().length == 1).count();
      if (split.rows() > best.rows() && split.rows() * 2 >= unsplit) {
        best = split;
      }
    }
    return best;
  }

  private static List<Line> lines(String content, char delimiter, char escape, int limit) {
    CsvParserSettings settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(delimiter);
    settings.getFormat().setQuoteEscape(escape);
    settings.getFormat().setLineSeparator("\n");
    settings.setCommentProcessingEnabled(false);
    settings.setSkipEmptyLines(false);
    settings.setReadInputOnSeparateThread(false);
    settings.setMaxCharsPerColumn(-1);
    settings.setMaxColumns(MAX_COLUMNS);
    settings.setNullValue("");
    settings.setEmptyValue("");
    CsvParser parser = new CsvParser(settings);
    parser.beginParsing(new StringReader(content));
    List<Line> lines = new ArrayList<>();
    long number = 1;
    for (String[] cells; lines.size() < limit && (cells = parser.parseNext()) != null; ) {
      Line line = new Line(number, cells);
      if (line.filled() > 0) {
        lines.add(line);
      }
      number = parser.getContext().currentLine() + 1;
    }
    parser.stopParsing();
    return lines;
  }

  /** Finds the first row that is no title. A title is padded to full width, but fills few cells. */
  private static int headerIndex(List<Line> lines, int width) {
    List<Line> sample = lines.subList(0, Math.min(SAMPLE_ROWS, lines.size()));
    long fullest = Math.min(width, sample.stream().mapToLong(Line::filled).max().orElse(0));
    return IntStream.range(0, sample.size())
        .filter(
            i -> sample.get(i).cells().length >= fullest && sample.get(i).filled() * 2 > fullest)
        .findFirst()
        .orElse(0);
  }

  private static boolean isFootnote(Line line) {
    return line.cells().length == 1 && !line.cells()[0].contains("\n");
  }

  private static String[] fit(FileText text, Line line, int width) throws InputException {
    String[] cells = line.cells();
    if (cells.length == width) {
      return cells;
    } else if (cells.length < width && cells[cells.length - 1].contains("\n")) {
      throw new InputException(
          text.file(), "line " + line.number() + " opens a quote that is not closed");
    } else if (line.usedWidth() > width) {
      throw tooWide(text, line, width);
    }
    return padded(cells, width);
  }

  static String[] padded(String[] cells, int width) {
    String[] fitted = Arrays.copyOf(cells, width);
    Arrays.fill(fitted, Math.min(width, cells.length), width, "");
    return fitted;
  }

  /** Whether the first row is data: it has numbers wherever the second row does. */
  private static boolean looksLikeData(String[] first, String[] second) {
    int[] numeric = IntStream.range(0, second.length).filter(i -> isNumeric(second[i])).toArray();
    return numeric.length > 0
        && Arrays.stream(numeric).anyMatch(i -> isNumeric(first[i]))
        && Arrays.stream(numeric).allMatch(i -> first[i].isEmpty() || isNumeric(first[i]));
  }

  private static boolean isNumeric(String cell) {
    return cell.matches("[-+]?\\d[-\\d.,:/T ]*");
  }
}
