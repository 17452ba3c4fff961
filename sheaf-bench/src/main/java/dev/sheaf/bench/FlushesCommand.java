package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.bench.trips.Trips;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "flushes",
    description = "A flush after every pair and no codec, as under a remote shuffle service.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class FlushesCommand implements Runnable {
  @Spec CommandSpec spec;
  @Mixin ShapeOption shapeOption = new ShapeOption(RecordShape.PLAIN);
  @Mixin Race race;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    race.add(
        shapeOption.available(out),
        1024,
        List.of(Trips.flushedPairs(Peer.KRYO), Trips.flushedPairs(Peer.SHEAF)));
    race.run(
        out,
        "A flush after every pair, write plus read, per pair",
        "shape",
        Ratio.of(Peer.SHEAF, Peer.KRYO));
  }
}
