package dev.sheaf.cli.input;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Rewrites delimited text as one plain CSV file: a header, commas and decimal points. */
final class CsvNormalizer {
  private CsvNormalizer() {}

  /** Writes the parts' rows to {@code target}, and returns notes on the choices that it made. */
  static List<String> normalize(List<FileText> parts, Path target)
      throws IOException, InputException {
    CsvTable first = CsvTable.parse(parts.get(0));
    String[] top = first.rows().get(0);
    List<String[]> rows = new ArrayList<>(first.rows());
    List<CsvTable> others = new ArrayList<>();
    for (FileText part : parts.subList(1, parts.size())) {
      // Too little of the last part may have been read to tell its columns.
      if (!part.truncated() || part.content().lines().limit(4).count() == 4) {
        others.add(CsvTable.parse(part));
      }
    }
    // Spark repeats a header in every part, and by default writes none.
    boolean repeated = others.stream().allMatch(table -> Arrays.equals(table.rows().get(0), top));
    boolean headed =
        first.hasHeader()
            && (repeated || !parts.get(0).file().getFileName().toString().startsWith("part-0000"));
    for (int i = 0; i < others.size(); i++) {
      List<String[]> more = others.get(i).rows();
      if (headed ? !Arrays.equals(more.get(0), top) : more.get(0).length > top.length) {
        throw new InputException(
            parts.get(i + 1).file(), "has other columns than " + parts.get(0).file().getFileName());
      }
      more.stream().skip(headed ? 1 : 0).forEach(row -> rows.add(CsvTable.padded(row, top.length)));
    }

    List<String> notes = new ArrayList<>(first.notes());
    List<String> header;
    if (headed) {
      header = List.of(rows.remove(0));
    } else {
      header = IntStream.range(0, top.length).mapToObj(i -> "_c" + i).toList();
      notes.add("The first row looks like data, so the columns are numbered.");
    }
    notes.addAll(NumberNotation.normalize(header, rows));
    CsvWriterSettings settings = new CsvWriterSettings();
    settings.getFormat().setLineSeparator("\n");
    settings.setQuoteAllFields(true);
    settings.setMaxColumns(header.size());
    settings.trimValues(false);
    try (Writer out = Files.newBufferedWriter(target)) {
      CsvWriter csv = new CsvWriter(out, settings);
      csv.writeRow(header);
      rows.forEach(csv::writeRow);
      csv.flush();
    }
    return notes;
  }
}
