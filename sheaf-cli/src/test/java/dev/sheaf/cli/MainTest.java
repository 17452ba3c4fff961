package dev.sheaf.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
  @TempDir Path dir;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void comparesGeneratedRecords() {
    int status = run("compare", "--size=4", "--runs=1");

    assertThat(status).as(err.toString()).isZero();
    assertThat(out.toString())
        .containsSubsequence(
            "TPC-H lineitem",
            "orderKey: long",
            "Shuffle",
            "Java",
            "Kryo",
            "Sheaf",
            "Serialized cache",
            "DataFrame shuffle",
            "speed vs LZ4",
            "zstd",
            "Sheaf",
            "DataFrame cache",
            "speed vs Spark",
            "Every serializer and codec returned the same data",
            "--jars ",
            "--conf spark.plugins=dev.sheaf.spark.SheafPlugin");
    assertThat(err.toString()).as("progress, with no terminal").isEmpty();
  }

  @Test
  void aMissingFileGetsOneLine() {
    Path file = dir.resolve("absent.csv");

    assertThat(run("compare", file.toString(), "--size=1")).isOne();
    assertThat(err.toString().lines())
        .containsExactly("sheaf: " + file + ": no such file or directory");
    assertThat(out.toString()).isEmpty();
  }

  @Test
  void aDamagedFileGetsOneLine() throws IOException {
    Path file = Files.writeString(dir.resolve("table.parquet"), "PAR1 is not enough for PAR1");

    assertThat(run("compare", file.toString(), "--size=1")).isOne();
    assertThat(err.toString().lines())
        .singleElement()
        .asString()
        .startsWith("sheaf: " + file + ": cannot be read: ");
  }

  @Test
  void aSizeBeyondTheHeapNamesTheRemedy() {
    assertThat(run("compare", "--size=100000")).isEqualTo(2);
    assertThat(err.toString()).contains("SHEAF_JAVA_OPTS=-Xmx");
  }

  @Test
  void misuseGetsAShortMessageAndASuggestion() {
    assertThat(run("compare", "--rusn=2")).isEqualTo(2);
    assertThat(err.toString())
        .contains("sheaf: Unknown option", "--runs", "Try 'sheaf compare --help'.")
        .hasLineCount(3);
    assertThat(out.toString()).isEmpty();
  }

  @Test
  void clusterOptionsNeedAMaster() {
    assertThat(run("compare", "--tasks=8")).isEqualTo(2);
    assertThat(err.toString()).contains("--master");
  }

  @Test
  void everyCommandShowsAnExample() {
    assertThat(Main.commandLine().getSubcommands())
        .allSatisfy(
            (name, command) ->
                assertThat(command.getUsageMessage())
                    .containsPattern("(?s)Example.*sheaf " + name));
  }

  private int run(String... arguments) {
    return Main.commandLine()
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(arguments);
  }
}
