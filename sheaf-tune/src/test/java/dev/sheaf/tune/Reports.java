package dev.sheaf.tune;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the tool as its users do, and finds the public sample logs. */
final class Reports {
  private Reports() {}

  static Report report(Path... paths) {
    return Tune.analyze(List.of(paths), Hints.NONE, Progress.NONE);
  }

  static JsonNode json(Path... paths) {
    return json(report(paths));
  }

  static JsonNode json(Report report) {
    try {
      return new ObjectMapper().readTree(report.json());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The figures of the only GC log. */
  static JsonNode gc(Path... paths) {
    JsonNode logs = json(paths).get("gcLogs");
    if (logs.size() != 1) {
      throw new AssertionError("Expected one GC log: " + logs.findValuesAsText("file"));
    }
    return logs.get(0);
  }

  static List<String> texts(JsonNode array) {
    List<String> texts = new ArrayList<>();
    array.forEach(value -> texts.add(value.asText()));
    return texts;
  }

  static Path samples() {
    Path samples = Path.of(System.getProperty("sheaf.logs", "../../shared/logs"));
    assumeTrue(Files.isDirectory(samples), "The sample logs are absent from " + samples);
    return samples;
  }
}
