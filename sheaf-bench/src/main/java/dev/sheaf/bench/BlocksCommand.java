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
    name = "blocks",
    description = "Blocks of a few records, each a new stream under the codec.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class BlocksCommand implements Runnable {
  @Spec CommandSpec spec;
  @Mixin ShapeOption shapeOption = new ShapeOption(RecordShape.PLAIN);
  @Mixin RoundTripTable table;

  @Option(names = "--records", description = "Records in a block. Default: ${DEFAULT-VALUE}.")
  int records = 5;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    table.add(
        shapeOption.available(out),
        records * Math.max(1, 500 / records),
        Stream.of(Peer.KRYO, Peer.FORY, Peer.SHEAF_BOTH)
            .map(peer -> RoundTrips.blocks(peer, records))
            .toList());
    table.run(
        out,
        "Blocks of " + records + ", write plus read, per record",
        "shape",
        Ratio.of(Peer.SHEAF_BOTH, Peer.FORY),
        Ratio.of(Peer.SHEAF_BOTH, Peer.KRYO));
  }
}
