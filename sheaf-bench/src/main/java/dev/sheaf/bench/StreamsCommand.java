package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.bench.streams.StreamRun;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "streams",
    description = "Long streams through Spark's Serializer and codec interfaces.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class StreamsCommand implements Callable<Integer> {
  private static final int TURN_MILLIS = 150;

  /** The peers that ratios are taken between. Only they get a second fork. */
  private static final List<Peer> COMPARED = List.of(Peer.FORY, Peer.SHEAF, Peer.SHEAF_BOTH);

  @Spec CommandSpec spec;
  @Mixin ShapeOption shapeOption;

  @Option(
      names = "--peers",
      split = ",",
      paramLabel = "PEER",
      description =
          "Any of ${COMPLETION-CANDIDATES}. Default: all but zstd; with --quick, Fory and Sheaf.")
  List<Peer> peers = List.of();

  @Option(names = "--quick", description = "One fork for Fory and Sheaf instead of two.")
  boolean quick;

  /** The launcher sends JVM options this way, so that a profiler sees the forks only. */
  @Option(names = "--fork-option", hidden = true)
  List<String> forkOptions = List.of();

  @Override
  public Integer call() throws RunnerException {
    PrintWriter out = spec.commandLine().getOut();
    List<RecordShape> shapes = shapeOption.available(out);
    if (peers.isEmpty()) {
      peers = quick ? COMPARED : List.copyOf(EnumSet.complementOf(EnumSet.of(Peer.ZSTD)));
    }
    peers = peers.stream().distinct().sorted().toList();
    // The compiler needs some seconds to settle, however few the shapes.
    int scale = Math.max(1, 6 / shapes.size());
    StreamRun run = new StreamRun(shapes, 4 * scale, 3 * scale, TURN_MILLIS, forkOptions);

    Scoreboard total = new Scoreboard();
    Scoreboard writes = new Scoreboard();
    Scoreboard reads = new Scoreboard();
    for (int fork = 1; fork <= (quick ? 1 : 2); fork++) {
      for (Peer peer : peers) {
        if (fork > 1 && !COMPARED.contains(peer)) {
          continue;
        }
        spec.commandLine().getErr().printf("fork %d: %s%n", fork, peer);
        for (StreamRun.Sample s : run.measure(peer)) {
          total.add(s.shape().toString(), peer.title(), s.writeNanos() + s.readNanos(), s.bytes());
          writes.add(s.shape().toString(), peer.title(), s.writeNanos(), s.bytes());
          reads.add(s.shape().toString(), peer.title(), s.readNanos(), s.bytes());
        }
      }
    }
    out.printf(
        "%nStreams, write plus read, per record, under LZ4 but for both of Sheaf's plug-ins:%n%n%s",
        total.table(
            "shape", Ratio.of(Peer.SHEAF, Peer.FORY), Ratio.of(Peer.SHEAF_BOTH, Peer.FORY)));
    out.printf("%nWrite + read, in ns per record:%n%n%s", split(shapes, writes, reads));
    return 0;
  }

  private MarkdownTable split(List<RecordShape> shapes, Scoreboard writes, Scoreboard reads) {
    List<String> header = new ArrayList<>(List.of("shape"));
    peers.forEach(peer -> header.add(peer.title()));
    MarkdownTable table = new MarkdownTable(header);
    for (RecordShape shape : shapes) {
      List<String> row = new ArrayList<>(List.of(shape.toString()));
      for (Peer peer : peers) {
        row.add(
            "%,.0f + %,.0f"
                .formatted(
                    writes.nanos(shape.toString(), peer.title()),
                    reads.nanos(shape.toString(), peer.title())));
      }
      table.add(row);
    }
    return table;
  }
}
