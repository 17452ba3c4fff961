package dev.sheaf.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Public logs, against figures that were obtained without Sheaf. */
class SamplesTest {
  @Test
  void givesEveryExpectedValue() throws IOException {
    Path samples = Reports.samples();
    JsonNode report = Reports.json(samples.resolve("gc"), samples.resolve("events"));
    Map<String, JsonNode> byFile = new HashMap<>();
    for (String kind : List.of("gcLogs", "applications")) {
      report.get(kind).forEach(log -> byFile.put(log.get("file").asText(), log));
    }
    List<String> rows = Files.readAllLines(samples.resolve("EXPECTED.tsv"));
    assertThat(rows).hasSizeGreaterThan(100);
    for (String row : rows.subList(1, rows.size())) {
      String[] cells = row.split("\t", -1);
      JsonNode value = byFile.get(samples.resolve(cells[0]).toString()).get(cells[1]);
      if (value.isTextual()) {
        assertThat(value.asText()).as(row).isEqualTo(cells[2]);
      } else {
        assertThat(value.asDouble(Double.NaN))
            .as(row)
            .isCloseTo(Double.parseDouble(cells[2]), within(0.0011));
      }
    }
    assertThat(report.findValuesAsText("unparsedLines")).containsOnly("0");
    // These GC logs are of other programs, so none may be taken for an executor's.
    report.get("gcLogs").forEach(log -> assertThat(log.get("executor").isNull()).isTrue());
  }

  @Test
  void survivesDamage(@TempDir Path folder) throws IOException {
    Random random = new Random(6);
    try (Stream<Path> files = Files.walk(Reports.samples())) {
      for (Path sample :
          files.filter(file -> file.toString().matches(".*\\.log|.*yarn")).sorted().toList()) {
        byte[] bytes = Files.readAllBytes(sample);
        for (int round = 0; round < 4; round++) {
          for (int i = 0; i < bytes.length / 300; i++) {
            bytes[random.nextInt(bytes.length)] =
                (byte) "[]()\n 09,.:-KM>\"{}s".charAt(random.nextInt(19));
          }
          Path other = Reports.samples().resolve("gc/jdk17-g1.log");
          Report report = Reports.report(Files.write(folder.resolve("damaged"), bytes), other);
          assertThat(report.text() + report.json() + report.html())
              .as(sample.toString())
              .doesNotContain("NaN", "Infinity");
        }
      }
    }
  }
}
