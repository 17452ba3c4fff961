package dev.sheaf.cli.input;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Rewrites delimited text as one plain CSV file: a header, commas and decimal points. */
final class CsvTidier {
  private CsvTidier() {}

  /** Writes the parts' rows to {@code target}, and returns notes on the choices that it made. */
  static List<String> tidy(List<Text> parts, Path target) throws IOException, InputException {
    CsvTable first = CsvTable.parse(parts.get(0));
    List<String> header = first.header();
    List<String[]> rows = new ArrayList<>(first.rows());
    for (Text part : parts.subList(1, parts.size())) {
      if (part.cut() && part.content().lines().limit(4).count() < 4) {
        break; // Too little of it was read to tell its columns.
      }
      CsvTable table = CsvTable.parse(part);
      if (!table.header().equals(header)) {
        throw new InputException(
            part.file(), "has other columns than " + parts.get(0).file().getFileName());
      }
      rows.addAll(table.rows());
    }

    List<String> notes = new ArrayList<>(first.notes());
    notes.addAll(NumberNotation.normalise(header, rows));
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
