package dev.sheaf.tune;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sheaf.store.CompressionCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventLogTest {
  @TempDir Path folder;

  private static String log(int tasks) {
    EventText text = new EventText("job", 17, Map.of()).executor(1, 2).stage(0, "map", false);
    for (int i = 0; i < tasks; i++) {
      text.task(0, 1, 10_000 + i * 100L, 100, 3, 0, 7);
    }
    return text.toString();
  }

  private static JsonNode app(Path path) {
    JsonNode apps = Reports.json(path).get("applications");
    assertThat(apps).hasSize(1);
    return apps.get(0);
  }

  private JsonNode app(String text) throws IOException {
    return app(Files.writeString(folder.resolve("log"), text));
  }

  @Test
  void copiesOfOneLogCountOnce() throws IOException {
    Files.writeString(folder.resolve("a.inprogress"), log(10));
    Files.writeString(folder.resolve("b"), log(30));
    Files.writeString(folder.resolve("c"), log(30));

    assertThat(app(folder).get("tasks").asInt()).isEqualTo(30);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "lzf", "snappy", "zstd", "sheaf", "gzip"})
  void readsEveryCodecAsFarAsItGoes(String codec) throws IOException {
    byte[] text = log(12_000).getBytes(UTF_8);
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    int flushed;
    try (OutputStream out =
        codec.equals("gzip")
            ? new GZIPOutputStream(stored, true)
            : CompressionCodec.named(codec).compressedOutputStream(stored)) {
      out.write(text, 0, text.length / 2);
      out.flush();
      flushed = stored.size();
      out.write(text, text.length / 2, text.length - text.length / 2);
    }
    JsonNode app = app(Files.write(folder.resolve("renamed"), stored.toByteArray()));
    assertThat(app.get("tasks").asInt()).isEqualTo(12_000);
    assertThat(app.get("executorRunTimeMs").asInt()).isEqualTo(1_200_000);
    assertThat(app.get("jvmGcTimeMs").asInt()).isEqualTo(36_000);
    assertThat(app.get("shuffleWriteBytes").asInt()).isEqualTo(84_000);
    assertThat(app.get("notes")).isEmpty();

    // These two keep up to a block of 32 KB to themselves when they are flushed.
    int inHalf =
        app(new String(
                text, 0, text.length / 2 - (codec.matches("lz4|sheaf") ? 32 << 10 : 0), UTF_8))
            .get("tasks")
            .asInt();
    for (int past : new int[] {0, 3, 40}) {
      JsonNode cut =
          app(
              Files.write(
                  folder.resolve("app.inprogress"),
                  Arrays.copyOf(stored.toByteArray(), flushed + past)));
      assertThat(cut.get("tasks").asInt()).isBetween(inHalf, 6010);
      assertThat(cut.get("finished").asBoolean()).isFalse();
      assertThat(cut.get("unparsedLines").asInt()).isZero();
    }
  }

  @Test
  void readsRollingPartsInTheOrderOfTheirNumbers() throws IOException {
    List<String> lines = log(114).lines().toList();
    Path rolling = Files.createDirectory(folder.resolve("eventlog_v2_app"));
    Files.createFile(rolling.resolve("appstatus_app"));
    Files.writeString(rolling.resolve(".events_1_app.crc"), "crc");
    for (int part = 1; part <= 12; part++) {
      Files.write(
          rolling.resolve("events_" + part + "_app"), lines.subList(part * 10 - 10, part * 10));
    }
    assertThat(Reports.report(folder, rolling).skipped()).isEmpty();
    assertThat(app(folder).get("tasks").asInt()).isEqualTo(114);
    assertThat(app(folder).get("file").asText()).isEqualTo(rolling.toString());

    Files.write(rolling.resolve("events_2_app.compact"), lines.subList(0, 5));
    assertThat(app(folder).get("tasks").asInt()).isEqualTo(99);
    Files.delete(rolling.resolve("events_7_app"));
    assertThat(app(folder).get("notes").toString()).contains("compacted", "missing");
  }

  @Test
  void joinsTheDatedPartsOfDatabricks() throws IOException {
    List<String> lines = log(20).lines().toList();
    Files.write(folder.resolve("eventlog"), lines.subList(10, lines.size()));
    try (OutputStream out =
        new GZIPOutputStream(
            Files.newOutputStream(folder.resolve("eventlog-2026-01-01--00-00.gz")))) {
      out.write(String.join("\n", lines.subList(0, 10)).getBytes(UTF_8));
    }
    assertThat(app(folder).get("tasks").asInt()).isEqualTo(20);
  }

  @Test
  void readsLinesOfAnyLengthAndForm() throws IOException {
    String clean = log(5);
    JsonNode expected = app(clean);
    String huge = "\"" + "x".repeat(1 << 20) + "\"";
    for (String saved :
        List.of(
            clean.replace("\"Accumulables\":[", "\"Accumulables\":[" + huge),
            clean + "{\"Event\":\"org.apache.spark.sql.Plan\",\"plan\":" + huge + "}\n",
            "\ufeff" + clean.replace("\n", "\r\n"),
            clean.replace("\":", "\": "),
            clean.replace("{\"Event\"", "{\"New Field\":{\"a\":[1]},\"Event\""))) {
      assertThat(app(saved)).isEqualTo(expected);
    }
  }

  @Test
  void countsADamagedLineAndReadsOn() throws IOException {
    JsonNode app = app(log(5).replaceFirst("\"Task ID\":2,.*", "\"Task ID\":2,"));
    assertThat(app.get("tasks").asInt()).isEqualTo(4);
    assertThat(app.get("unparsedLines").asInt()).isEqualTo(1);
  }
}
