package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.peers.ForySerializer;
import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.bench.trips.RoundTrip;
import dev.sheaf.bench.trips.RoundTrips;
import java.io.PrintWriter;
import java.util.List;
import org.apache.fory.Fory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "values", description = "One object at a time, in Spark and in the library.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ValuesCommand implements Runnable {
  @Spec CommandSpec spec;
  @Mixin ShapeOption shapeOption = new ShapeOption(RecordShape.PLAIN);
  @Mixin RoundTripTable table;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    Fory fory = ForySerializer.compatible(RecordShape.CLASSES);
    RoundTrip compatible =
        RoundTrips.values(
            "Fory, compatible", fory::serialize, (bytes, type) -> fory.deserialize(bytes));
    RoundTrip library = RoundTrips.values("Sheaf, library", RecordShape.sheaf());
    table.add(
        shapeOption.available(out),
        1024,
        List.of(RoundTrips.values(Peer.FORY), RoundTrips.values(Peer.SHEAF), compatible, library));
    table.run(
        out,
        "One object at a time, write plus read",
        "shape",
        Ratio.of(Peer.SHEAF, Peer.FORY),
        new Ratio(library.name(), compatible.name()));
  }
}
