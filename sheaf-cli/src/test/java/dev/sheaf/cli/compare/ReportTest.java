package dev.sheaf.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.Job;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
  private final Job job = Job.shuffle(16);

  @Test
  void aWinHasRatiosAndNoLosses() {
    assertThat(report(new Result(job, Contender.SHEAF, 0.5, 250, true)))
        .containsPattern("Sheaf +0.50 s +250 +4.00x +0.25x")
        .contains("the same data")
        .doesNotContain("loses");
  }

  @Test
  void eachLossIsNamed() {
    assertThat(report(new Result(job, Contender.SHEAF, 3, 1_500, true)))
        .contains(
            "loses to Kryo on time, taking 1.50x", "loses to Kryo on size", "loses to Java on size")
        .doesNotContain("loses to Java on time");
  }

  @Test
  void changedDataIsNamed() {
    assertThat(report(new Result(job, Contender.SHEAF, 1, 1, false)))
        .contains("Sheaf returned DIFFERENT DATA")
        .doesNotContain("the same data");
  }

  @Test
  void settingsAreQuotedForTheShell() {
    assertThat(ClusterSettings.advice(Contender.SHEAF, "/opt/Ann's jars/sheaf-spark.jar"))
        .contains("  --conf spark.serializer=dev.sheaf.spark.SheafSerializer \\\n")
        .endsWith("  --conf 'spark.executor.extraClassPath=/opt/Ann'\\''s jars/sheaf-spark.jar'\n");
  }

  private String report(Result sheaf) {
    StringWriter text = new StringWriter();
    new Report(new PrintWriter(text))
        .printResults(
            List.of(
                new Result(job, Contender.JAVA, 4, 1_200, true),
                new Result(job, Contender.KRYO, 2, 1_000, true),
                sheaf));
    return text.toString();
  }
}
