package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.bench.trips.RoundTrips;
import java.io.PrintWriter;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "partitions",
    description = "Many streams that are open at once and written in turns, under the codec.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PartitionsCommand implements Runnable {
  @Spec CommandSpec spec;
  @Mixin ShapeOption shapeOption = new ShapeOption(RecordShape.USUAL);
  @Mixin RoundTripTable table;

  @Option(names = "--streams", description = "Open streams. Default: ${DEFAULT-VALUE}.")
  int streams = 200;

  @Option(names = "--records", description = "Records in a stream. Default: ${DEFAULT-VALUE}.")
  int records = 100;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    table.add(
        shapeOption.available(out),
        streams * records,
        Stream.of(Peer.KRYO, Peer.FORY, Peer.SHEAF_BOTH)
            .map(peer -> RoundTrips.inTurns(peer, streams))
            .toList());
    table.run(
        out,
        "%d open streams of %d records, write plus read, per record".formatted(streams, records),
        "shape",
        Ratio.of(Peer.SHEAF_BOTH, Peer.FORY),
        Ratio.of(Peer.SHEAF_BOTH, Peer.KRYO));
  }
}
