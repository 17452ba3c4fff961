package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.peers.ForySerializer;
import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.bench.trips.Trip;
import dev.sheaf.bench.trips.Trips;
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
  @Mixin Race race;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    Fory fory = ForySerializer.compatible(RecordShape.CLASSES);
    Trip compatible =
        Trips.values("Fory, compatible", fory::serialize, (bytes, type) -> fory.deserialize(bytes));
    Trip library = Trips.values("Sheaf, library", RecordShape.sheaf());
    race.add(
        shapeOption.available(out),
        1024,
        List.of(Trips.values(Peer.FORY), Trips.values(Peer.SHEAF), compatible, library));
    race.run(
        out,
        "One object at a time, write plus read",
        "shape",
        Ratio.of(Peer.SHEAF, Peer.FORY),
        new Ratio(library.name(), compatible.name()));
  }
}
