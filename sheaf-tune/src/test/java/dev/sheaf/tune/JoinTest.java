package dev.sheaf.tune;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Executor 2 suffers full collections in stage 1, with two tasks at a time. Executor 1 has none.
 */
class JoinTest {
  private static final String FULL = "Full (Ergonomics)";

  @TempDir Path folder;

  private final GcText calm = new GcText("Parallel", 17, 3072);
  private final GcText troubled = new GcText("Parallel", 17, 3072);
  private final EventText events = new EventText("job", 17, Map.of("spark.executor.memory", "3g"));

  JoinTest() {
    events.executor(1, 2).executor(2, 2).stage(0, "read", false).stage(1, "join", true);
    for (int i = 0; i < 12; i++) {
      long launch = 10_000 + i * 2000L;
      int stage = i / 6;
      int fulls = stage == 0 ? 0 : i == 8 ? 3 : 1;
      calm.pause(launch + 900, "Young (Allocation Failure)", 900, 100, 10 + 3 * i);
      events.task(stage, 1, launch, 2000, 10 + 3 * i);
      for (int full = 1; full <= fulls; full++) {
        troubled.pause(launch + 500L * full, FULL, 2900, 1900, 200 + 30 * i);
      }
      events
          .task(stage, 2, launch, 2000, fulls * (200 + 30L * i))
          .task(stage, 2, launch, 2000, fulls * (200 + 30L * i));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "gc-APP-1.log, gc-APP-2.log",
    "APP/1/stdout, APP/2/stdout",
    "container_e3_1_0007_01_000002/stdout, container_e3_1_0007_01_000003/stdout",
    "job-exec-1.txt, job-exec-2.txt",
    "a.log, b.log",
    "gc-2.log, gc-1.log"
  })
  void findsTheExecutorByNameOrByTiming(String first, String second) throws IOException {
    events.write(folder);
    for (String dropped : new String[] {"^$", "(?m)^\\[2026[^]]*]"}) {
      Path one = calm.write(folder.resolve(first.replace("APP", EventText.APP + "x")));
      Path two = troubled.write(folder.resolve(second.replace("APP", EventText.APP + "x")));
      Files.writeString(one, calm.toString().replaceAll(dropped, ""));
      Files.writeString(two, troubled.toString().replaceAll(dropped, ""));

      JsonNode report = Reports.json(one, two, folder);
      assertThat(report.get("gcLogs").findValuesAsText("executor")).containsExactly("1", "2");
      JsonNode stages = report.at("/applications/0/worstStages");
      assertThat(stages.findValuesAsText("id")).containsExactly("1", "0");
      assertThat(stages.findValuesAsText("fullCollections")).containsExactly("8", "0");
      assertThat(stages.at("/0/cache").asText()).isEqualTo("deserialized");
      assertThat(report.at("/applications/0/worstTasks/0/fullCollections").asInt()).isEqualTo(3);
      assertThat(report.at("/advice/0/evidence").asText())
          .containsPattern("On executor 2: Task 2[56] of stage 1 ran through 3 full");
    }
  }

  @Test
  void keepsAnotherApplicationsLogApart() throws IOException {
    events.write(folder);
    troubled.write(folder.resolve("gc-app-20260101000000-0008-2.log"));
    JsonNode report = Reports.json(folder);
    assertThat(report.get("jobs")).hasSize(2);
    assertThat(report.at("/applications/0/worstStages/0/fullCollections").isNull()).isTrue();
  }

  @Test
  void advisesTheDriverOnItsOwn() throws IOException {
    events.write(folder);
    troubled.write(folder.resolve("gc-driver.log"));
    assertThat(Reports.json(folder).at("/jobs/0/settings").fieldNames())
        .toIterable()
        .contains("spark.driver.memory")
        .allMatch(key -> key.startsWith("spark.driver."));
  }

  @Test
  void joinsALogWithMorePausesThanItKeeps() throws IOException {
    StringBuilder log = new StringBuilder(new GcText("G1", 17, 1024).toString());
    for (int i = 0; i < 300_000; i++) {
      log.append("[")
          .append(EventText.START + 10_001 + i * 10L)
          .append("ms] GC(")
          .append(i)
          .append(") Pause Young 9M->1M(64M) 1.000ms\n");
    }
    Files.writeString(folder.resolve("gc.log"), log);
    new EventText("job", 17, Map.of())
        .executor(1, 1)
        .task(0, 1, 1_000_000, 100_000, 10_000)
        .write(folder);
    assertThat(Reports.json(folder).at("/applications/0/worstStages/0/pauseMs").asDouble())
        .isBetween(9995.0, 10_005.0);
  }

  @Test
  void aLogWithoutTheExecutorsHeapIsTheDriversOrNobodys() throws IOException {
    for (String driver : new String[] {"3g", "2g"}) {
      new EventText(
              "job", 17, Map.of("spark.executor.memory", "16g", "spark.driver.memory", driver))
          .executor(1, 2)
          .task(0, 1, 10_000, 30_000, 10)
          .write(folder);
      JsonNode report = Reports.json(troubled.write(folder.resolve("stdout")), folder);

      assertThat(report.at("/gcLogs/0/executor").textValue())
          .isEqualTo(driver.equals("3g") ? "driver" : null);
      assertThat(report.get("jobs").findValuesAsText("status"))
          .containsExactly("change", "healthy");
    }
  }
}
