package dev.sheaf.bench.shapes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Parses the sample files without Spark, which would double a JMH fork's start-up. */
final class SampleFiles {
  private SampleFiles() {}

  /** The rows below the header; empty cells are empty strings. */
  static List<String[]> csv(Path file) throws IOException {
    CsvParserSettings settings = new CsvParserSettings();
    settings.setHeaderExtractionEnabled(true);
    settings.setLineSeparatorDetectionEnabled(true);
    settings.setNullValue("");
    try (Reader text = Files.newBufferedReader(file)) {
      return new CsvParser(settings).parseAll(text);
    }
  }

  /** The features of a GeoJSON document. */
  static List<JsonNode> features(Path file) throws IOException {
    return new ObjectMapper().readTree(file.toFile()).get("features").valueStream().toList();
  }
}
