package dev.sheaf.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.input.Input;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.TimedJob;
import dev.sheaf.cli.records.RecordSource;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

class ResultPrinterTest {
  private final TimedJob job = TimedJob.shuffle(16);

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
  void codecsAreHeldAgainstLz4() {
    TimedJob rows = TimedJob.dataFrameShuffle(16, new StructType());

    assertThat(
            print(
                List.of(
                    new Result(rows, Contender.LZ4, 2, 1_000, true),
                    new Result(rows, Contender.ZSTD, 4, 400, true),
                    new Result(rows, Contender.SHEAF, 1, 500, true))))
        .containsPattern("Sheaf +1.00 s +500 +2.00x +0.50x")
        .contains("speed vs LZ4", "loses to zstd on size, storing 1.25x")
        .doesNotContain("loses to LZ4");
  }

  @Test
  void changedDataIsNamed() {
    assertThat(report(new Result(job, Contender.SHEAF, 1, 1, false)))
        .contains("Sheaf returned DIFFERENT DATA")
        .doesNotContain("the same data");
  }

  @Test
  void settingsAreQuotedForTheShell() {
    StringWriter text = new StringWriter();
    new ResultPrinter(new PrintWriter(text))
        .printAdvice(Path.of("/opt/Ann's jars/sheaf-spark.jar"));

    assertThat(text.toString()).contains("--jars '/opt/Ann'\\''s jars/sheaf-spark.jar' --conf");
  }

  private String report(Result sheaf) {
    return print(
        List.of(
            new Result(job, Contender.JAVA, 4, 1_200, true),
            new Result(job, Contender.KRYO, 2, 1_000, true),
            sheaf));
  }

  private static String print(List<Result> results) {
    StringWriter text = new StringWriter();
    new ResultPrinter(new PrintWriter(text)).printResults(results);
    return text.toString();
  }

  @Test
  void namesFromAFileCannotSteerATerminal() {
    String name = "a\033[2J";
    StringWriter text = new StringWriter();
    new ResultPrinter(new PrintWriter(text))
        .printInput(new Input(name, name, List.of(name), new RecordSource(1, i -> i), null, 1), 1);
    assertThat(text.toString()).startsWith("a [2J: 1 record\n").doesNotContain("\033");
  }
}
