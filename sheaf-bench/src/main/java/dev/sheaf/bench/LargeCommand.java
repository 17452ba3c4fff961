package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.LargeValue;
import dev.sheaf.bench.trips.RoundTrip;
import dev.sheaf.bench.trips.RoundTrips;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "large", description = "One large value, as a broadcast or the result of a task.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class LargeCommand implements Runnable {
  @Spec CommandSpec spec;
  @Mixin RoundTripTable table;

  @Option(
      names = "--values",
      split = ",",
      paramLabel = "VALUE",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  List<LargeValue> values = List.of(LargeValue.values());

  @Option(names = "--scale", description = "A factor on every size. Default: ${DEFAULT-VALUE}.")
  double scale = 1;

  @Override
  public void run() {
    for (LargeValue value : values) {
      int size = Math.max(1, (int) (value.size * scale));
      Supplier<Object> source = value.source(size);
      Supplier<Object[]> records =
          () -> {
            Object[] one = {source.get()};
            // Neither peer should pay for moving the input, or for the other's garbage.
            System.gc();
            return one;
          };
      for (Peer peer : List.of(Peer.KRYO, Peer.SHEAF_BOTH)) {
        RoundTrip trip =
            value.isResult() ? RoundTrips.taskResults(peer) : RoundTrips.broadcasts(peer);
        table.add("%s (%,d)".formatted(value, size), trip, records, size);
      }
    }
    table.run(
        spec.commandLine().getOut(),
        "One large value, write plus read, per element",
        "value (elements)",
        Ratio.of(Peer.SHEAF_BOTH, Peer.KRYO));
  }
}
