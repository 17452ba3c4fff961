package dev.sheaf.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.Shape;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class BenchTest {
  @Test
  void jobsPrintATableEach() {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();

    int status =
        Bench.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute("jobs", "--quick", "--shapes=pairs", "--records=2000");

    assertThat(status).as(err.toString()).isZero();
    assertThat(out.toString())
        .containsSubsequence(
            "into 16", "| pairs", "cache", "| pairs", "into 400", "speed vs Kryo", "| pairs");
  }

  @Test
  void filesPrintATable() {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();

    int status =
        Bench.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute("files", "--quick", "--shapes=pairs", "--records=2000");

    assertThat(status).as(err.toString()).isZero();
    assertThat(out.toString()).containsSubsequence("saveAsObjectFile", "speed vs Java", "| pairs");
  }

  @Test
  void ratiosAreGeometricMeansOfMedians() {
    Scoreboard board = new Scoreboard();
    board.add(Shape.PAIRS, Peer.FORY, 200, 10);
    board.add(Shape.ROWS, Peer.FORY, 800, 40);
    board.add(Shape.ROWS, Peer.SHEAF, 100, 40);
    for (double nanos : new double[] {90, 100, 5_000}) {
      board.add(Shape.PAIRS, Peer.SHEAF, nanos, 2.5);
    }

    assertThat(board.table(Peer.FORY).toString().replaceAll(" +", " "))
        .contains("| pairs | 200 ns, 10.0 B | 100 ns, 2.5 B | 2.00x | 0.25x |")
        .contains("| geometric mean | 400 ns, 20.0 B | 100 ns, 10.0 B | 4.00x | 0.50x |");
  }
}
