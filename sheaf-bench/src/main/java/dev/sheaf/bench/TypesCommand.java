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
    name = "types",
    description = "Streams of Scala's and Spark's types, and of classes with hooks.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TypesCommand implements Runnable {
  @Spec CommandSpec spec;
  @Mixin ShapeOption shapeOption = new ShapeOption(RecordShape.TYPES);
  @Mixin RoundTripTable table;

  @Option(names = "--records", description = "Records in a stream. Default: ${DEFAULT-VALUE}.")
  int records = 8192;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    table.add(
        shapeOption.available(out),
        records,
        Stream.of(Peer.KRYO, Peer.SHEAF, Peer.SHEAF_BOTH)
            .map(peer -> RoundTrips.blocks(peer, records))
            .toList());
    table.run(
        out,
        "Streams, write plus read, per record",
        "shape",
        Ratio.of(Peer.SHEAF, Peer.KRYO),
        Ratio.of(Peer.SHEAF_BOTH, Peer.KRYO));
  }
}
