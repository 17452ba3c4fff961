package dev.sheaf.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchTest {
  @Test
  void jobsPrintATableEachThatCanBeDrawn(@TempDir Path folder) throws IOException {
    String tables = run("jobs", "--quick", "--shapes=pairs", "--records=2000");
    Path page = Files.writeString(folder.resolve("page.md"), tables);

    assertThat(run("chart", page.toString())).containsSubsequence(">pairs<", "<rect", "</svg>");
    assertThat(tables)
        .containsSubsequence(
            "into 16", "| pairs", "cache", "| pairs", "into 400", "speed vs Kryo", "| pairs");
  }

  @Test
  void theSourceAgreesWithParquet() {
    assertThat(run("source", "--shapes=nested", "--rows=2000", "--rounds=1"))
        .containsSubsequence("Writing", "bytes vs Parquet", "| nested", "one key", "| nested");
  }

  @Test
  void filesPrintATable() {
    assertThat(run("files", "--quick", "--shapes=pairs", "--records=2000"))
        .containsSubsequence("saveAsObjectFile", "speed vs Java", "| pairs");
  }

  @Test
  void rowsPrintFourTables() {
    assertThat(run("rows", "--rows=2000", "--seconds=0", "--no-files"))
        .containsSubsequence(
            "speed vs zstd",
            "| lineitem",
            "| arrays and structs",
            "200 KB",
            "| random bytes",
            "tiny block",
            "| 100");
  }

  @Test
  void queriesReturnTheSameRowsWithAndWithoutSheaf() {
    assertThat(
            run(
                "queries",
                "--scale=0.01",
                "--only=Q3|3 columns into 8",
                "--peers=spark,sheaf",
                "--warm-ups=0",
                "--runs=1"))
        .containsSubsequence("speed vs Spark", "| 3 columns into 8", "| Q3");
  }

  @Test
  void expressionsAgreeWithTheirLambdas() {
    assertThat(run("expressions", "--work=evaluate", "--rows=500", "--seconds=0"))
        .containsSubsequence("speed vs lambda", "| TPC-H 19", "| CASE of 1,000");
    assertThat(run("expressions", "--work=compile", "--only=TPC-H 6", "--seconds=0"))
        .containsSubsequence("speed vs Catalyst", "| TPC-H 6");
  }

  @Test
  void scansKeepTheRowsThatTheirPeersKeep() {
    assertThat(run("scans", "--rows=2000", "--seconds=0"))
        .containsSubsequence("speed vs Catalyst", "| TPC-H 19", "speed vs read all", "| orders");
  }

  @Test
  void copiesPrintATable() {
    assertThat(run("copy", "--shapes=lineitem", "--seconds=0"))
        .containsSubsequence("speed vs Kryo", "speed vs Fory, no references", "| lineitem")
        .doesNotContain("bytes");
  }

  @ParameterizedTest
  @CsvSource({
    "blocks --shapes=trees, | trees",
    "partitions --shapes=pairs --records=20, | pairs",
    "outliers --streams=1 --scale=0.002, | top-k",
    "values --shapes=tracks --split, Reading:",
    "types --records=50, | schemarows",
    "large --values=scala-map --scale=0.001, | scala-map"
  })
  void roundTripsPrintATable(String command, String expected) {
    assertThat(run((command + " --seconds=0").split(" ")))
        .containsSubsequence("speed vs", expected);
  }

  @Test
  void coldJobsPrintATable() {
    assertThat(run("cold", "--runs=1"))
        .containsSubsequence("speed vs Kryo", "| start-up and job", "| the job alone");
  }

  @Test
  void ratiosAreGeometricMeansOfMedians() {
    Scoreboard board = new Scoreboard();
    board.add("pairs", "Fory", 200, 10);
    board.add("rows", "Fory", 800, 40);
    board.add("rows", "Sheaf", 100, 40);
    for (double nanos : new double[] {90, 100, 5_000}) {
      board.add("pairs", "Sheaf", nanos, 2.5);
    }

    assertThat(
            board
                .table("shape", new Scoreboard.Ratio("Sheaf", "Fory"))
                .toString()
                .replaceAll(" +", " "))
        .contains("| pairs | 200 ns, 10.0 B | 100 ns, 2.5 B | 2.00x | 0.25x |")
        .contains("| geometric mean | 400 ns, 20.0 B | 100 ns, 10.0 B | 4.00x | 0.50x |");
  }

  static String run(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();

    int status =
        Bench.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(arguments);

    assertThat(status).as(err.toString()).isZero();
    return out.toString();
  }
}
