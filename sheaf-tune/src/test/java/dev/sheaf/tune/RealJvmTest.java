package dev.sheaf.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Logs that JVMs write now, against those JVMs' own counts. */
class RealJvmTest {
  private static final List<String> DECORATORS =
      List.of(
          "uptime,level,tags",
          "time",
          "none",
          "tags",
          "uptimemillis,pid,tid",
          "timemillis,level",
          "timenanos,hostname,tags",
          "time,utctime,uptime,timemillis,uptimemillis,timenanos,uptimenanos,hostname,pid,tid,level,tags");

  @TempDir Path folder;

  static Stream<Arguments> collectors() {
    return Jdk.all().stream()
        .flatMap(
            jdk ->
                Stream.of("Serial", "Parallel", "G1", "Z", "Shenandoah")
                    .map(name -> Arguments.of(jdk, name)));
  }

  @ParameterizedTest
  @MethodSource("collectors")
  void countsWhatTheJvmCounts(Jdk jdk, String collector) throws Exception {
    String flag = "-XX:+Use" + collector + "GC";
    assumeTrue(
        jdk.java(folder, List.of("-XX:+PrintFlagsFinal", "-version"))
            .contains("Use" + collector + "GC"));
    Path rotated = Files.createDirectory(folder.resolve("rotated"));
    List<String> options =
        new ArrayList<>(List.of("-Xmx64m", flag, "-Xlog:gc*", "-Xlog:gc:file=plain.log"));
    options.add("-Xlog:gc*=debug,safepoint:file=debug.log:uptime,level,tags:filecount=0");
    options.add("-Xlog:gc*:file=rotated/gc.log:time,uptime:filecount=500,filesize=20k");
    for (int i = 0; i < DECORATORS.size(); i++) {
      options.add("-Xlog:gc*:file=" + i + ".log:" + DECORATORS.get(i));
    }
    options.addAll(List.of("-cp", System.getProperty("java.class.path"), Churn.class.getName()));
    String output = jdk.java(folder, options);

    JsonNode log = Reports.gc(Files.writeString(folder.resolve("stdout"), output));
    assertThat(log.get("collector").asText()).isEqualTo(collector.equals("Z") ? "ZGC" : collector);
    assertThat(log.get("jdk").asInt()).isEqualTo(jdk.release());
    assertThat(log.get("maxHeapBytes").asLong()).isEqualTo(64 << 20);
    assertThat(log.get("liveSetBytes").asLong()).isBetween(0L, 64L << 20);
    if (collector.equals("Z") || collector.equals("Shenandoah")) {
      // These may start one more cycle between the count and the exit.
      long pauses = count(output, ".*Pauses");
      assertThat(log.get("pauses").asLong()).isBetween(pauses, pauses + 8).isGreaterThan(5);
    } else {
      assertThat(log.get("minorCollections").asLong())
          .isEqualTo(count(output, "Copy|PS Scavenge|G1 Young.*"))
          .isGreaterThan(5);
      assertThat(log.get("fullCollections").asLong())
          .isEqualTo(count(output, ".*MarkSweep.*|G1 Old.*"))
          .isPositive();
    }

    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(rotated.resolve("gc.log.gz")))) {
      Files.copy(rotated.resolve("gc.log"), out);
    }
    Files.delete(rotated.resolve("gc.log"));
    List<Path> same =
        new ArrayList<>(List.of(folder.resolve("stdout"), folder.resolve("debug.log"), rotated));
    for (int i = 0; i < DECORATORS.size(); i++) {
      same.add(folder.resolve(i + ".log"));
    }
    JsonNode plain = Reports.gc(folder.resolve("plain.log"));
    if (collector.equals("Z")) {
      assertThat(plain.get("pauses").isNull() && plain.get("totalPauseMs").isNull()).isTrue();
      assertThat(plain.get("cycles")).isEqualTo(log.get("cycles"));
    } else {
      same.add(folder.resolve("plain.log"));
    }
    for (Path path : same) {
      JsonNode other = Reports.gc(path);
      assertThat(Reports.texts(other.get("notes"))).as(path.toString()).isEmpty();
      for (String key :
          List.of("collector", "pauses", "fullCollections", "totalPauseMs", "maxPauseMs")) {
        assertThat(other.get(key)).as("%s of %s", key, path).isEqualTo(log.get(key));
      }
    }
    assertThat(Reports.gc(folder.resolve("2.log")).get("pauseShare").isNull()).isTrue();
    for (int timed : new int[] {1, 4, 5, 6, 7}) {
      double span = log.get("spanMs").asDouble();
      assertThat(Reports.gc(folder.resolve(timed + ".log")).get("spanMs").asDouble())
          .as(DECORATORS.get(timed))
          .isBetween(span / 2, span * 2);
    }
  }

  private static long count(String output, String collectors) {
    return output
        .lines()
        .filter(line -> line.matches("count:(" + collectors + "):\\d+"))
        .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(':') + 1)))
        .sum();
  }
}
