package dev.sheaf.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sheaf.spark.SheafCodec;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TuneCommandTest {
  private static final String LOG =
      """
      [0.010s][info][gc] Using G1
      [9.000s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 24M->11M(256M) 9.000ms
      """;

  @TempDir Path dir;
  private StringWriter out;
  private StringWriter err;

  private int run(Object... arguments) {
    out = new StringWriter();
    err = new StringWriter();
    return Main.commandLine()
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(
            Stream.concat(Stream.of("tune"), Stream.of(arguments))
                .map(Object::toString)
                .toArray(String[]::new));
  }

  @Test
  void readsWhatSparkWritesWithEachCodec() throws IOException {
    Path events = Files.createDirectory(dir.resolve("events"));
    for (String codec : List.of("zstd", "lz4", "lzf", "snappy", "none")) {
      SparkConf conf =
          new SparkConf()
              .setMaster("local[2]")
              .setAppName(codec)
              .set("spark.driver.host", "127.0.0.1")
              .set("spark.driver.bindAddress", "127.0.0.1")
              .set("spark.ui.enabled", "false")
              .set("spark.eventLog.enabled", "true")
              .set("spark.eventLog.dir", events.toUri().toString())
              .set(
                  "spark.eventLog.rolling.enabled",
                  Boolean.toString(codec.length() > 3 && !codec.equals("none")))
              .set("spark.eventLog.compress", Boolean.toString(!codec.equals("none")))
              .set("spark.eventLog.compression.codec", codec.equals("none") ? "zstd" : codec);
      try (JavaSparkContext spark = new JavaSparkContext(conf)) {
        spark.parallelize(List.of(1, 2, 3), 3).cache().repartition(4).count();
        if (codec.equals("none")) {
          conf.set("plain", spark.sc().applicationId());
        }
      }
      if (conf.contains("plain")) {
        try (OutputStream sheaf =
            new SheafCodec(conf)
                .compressedOutputStream(Files.newOutputStream(dir.resolve("copy.sheaf")))) {
          Files.copy(events.resolve(conf.get("plain")), sheaf);
        }
      }
    }

    assertThat(run("--json", dir.resolve("copy.sheaf"))).isZero();
    assertThat(new ObjectMapper().readTree(out.toString()).at("/applications/0/tasks").asInt())
        .isEqualTo(7);

    out.getBuffer().setLength(0);
    assertThat(run("--json", events)).isZero();
    assertThat(err.toString()).isEmpty();
    assertThat(new ObjectMapper().readTree(out.toString()).findValues("conf"))
        .as("Spark's own options hold no line back")
        .allMatch(lines -> lines.size() == 1);
    JsonNode applications = new ObjectMapper().readTree(out.toString()).get("applications");
    assertThat(applications)
        .hasSize(5)
        .allSatisfy(
            app -> {
              assertThat(app.get("tasks").asInt()).isEqualTo(7);
              assertThat(app.get("shuffleWriteBytes").asInt()).isPositive();
              assertThat(app.findValuesAsText("cache")).contains("deserialized");
              assertThat(app.get("notes")).isEmpty();
            });
  }

  @Test
  void reportsOnStdoutAndWarnsOnStderr() throws IOException {
    Path log = Files.writeString(dir.resolve("gc.log"), LOG);
    Path other = Files.writeString(dir.resolve("notes.txt"), "hello");
    assertThat(run(dir, "--html", dir.resolve("page.html"))).isZero();
    assertThat(out.toString()).startsWith("GC takes 0.1% of the time: nothing to change.");
    assertThat(err.toString().lines())
        .containsExactly("sheaf: skipped " + other + ": is neither a GC log nor a Spark event log");
    assertThat(dir.resolve("page.html")).content().contains("nothing to change");

    assertThat(run(log, "--against", log)).isZero();
    assertThat(out.toString()).startsWith("The change made little difference");
    assertThat(run("--heap", "8g", "--cores", "4", "--block-size", "256m")).isZero();
    assertThat(out.toString()).contains("4 tasks x 2 x a block of 256 MB");
  }

  @Test
  void failsInOneLine() throws IOException {
    Path log = Files.writeString(dir.resolve("gc.log"), LOG);
    assertThat(run(dir.resolve("absent"))).isEqualTo(1);
    assertThat(err.toString().lines())
        .containsExactly("sheaf: " + dir.resolve("absent") + ": no such file or folder");
    assertThat(out.toString()).isEmpty();
    assertThat(run("--html", log, dir)).isEqualTo(1);
    assertThat(log).hasContent(LOG);

    assertThat(run()).isEqualTo(2);
    assertThat(run("--heap", "8g")).isEqualTo(2);
    assertThat(run("--heap", "lots", "--cores", "2")).isEqualTo(2);
    assertThat(err.toString()).startsWith("sheaf: 'lots' is not a size");
    assertThat(run("--heap", "100m", "--cores", "2")).isEqualTo(2);
    assertThat(run("")).isEqualTo(2);
    assertThat(run("hdfs:///spark-logs")).isEqualTo(2);
    assertThat(err.toString()).contains("Only local files");
    assertThat(run(log.toUri())).isZero();
    assertThat(run("a\033[2J")).isEqualTo(1);
    assertThat(err.toString()).startsWith("sheaf: a [2J: no such file");
  }
}
