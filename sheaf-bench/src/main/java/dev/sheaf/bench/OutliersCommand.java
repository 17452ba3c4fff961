package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.Outlier;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.bench.trips.RoundTrip;
import dev.sheaf.bench.trips.RoundTrips;
import dev.sheaf.cli.records.RecordSource;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "outliers",
    description =
        "Many classes, trees, the JDK's closed types and sketches, from a class's first use on.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class OutliersCommand implements Runnable {
  private static final List<Peer> PEERS = List.of(Peer.KRYO, Peer.SHEAF);
  private static final int WARM_UP_RECORDS = 4096;

  @Spec CommandSpec spec;

  /** For the warm-up, on other classes. */
  @Mixin TimeLimit limit = new TimeLimit(6);

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "KIND",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  List<Outlier> kinds = List.of(Outlier.values());

  @Option(names = "--streams", description = "Streams of each kind. Default: ${DEFAULT-VALUE}.")
  int streams = 20;

  @Option(names = "--scale", description = "Multiplies the records in a stream.")
  double scale = 1;

  private final Scoreboard fromCold = new Scoreboard();
  private final Scoreboard warm = new Scoreboard();

  @Override
  public void run() {
    warmUp();
    kinds.forEach(this::measure);
    PrintWriter out = spec.commandLine().getOut();
    Ratio ratio = Ratio.of(Peer.SHEAF, Peer.KRYO);
    out.printf(
        "%nWrite plus read under LZ4, per record, mean of the first %d streams:%n%n%s",
        streams, fromCold.table("records", ratio));
    out.printf("%nMedian of the later half of those:%n%n%s", warm.table("records", ratio));
    out.flush();
  }

  private void warmUp() {
    InterleavedTrials turns = new InterleavedTrials();
    for (Peer peer : PEERS) {
      RoundTrip trip = RoundTrips.blocks(peer, WARM_UP_RECORDS);
      for (RecordShape shape :
          List.of(
              RecordShape.ORDERS,
              RecordShape.SUBCLASSES,
              RecordShape.ROWS,
              RecordShape.VERSIONED)) {
        Object[] records = shape.source(WARM_UP_RECORDS).build(0, WARM_UP_RECORDS);
        turns.add(() -> trip.time(records, new Object[records.length], 1), cost -> {});
      }
    }
    var unused = turns.run(limit.seconds);
  }

  private void measure(Outlier kind) {
    int count = (int) Math.ceil(kind.records * scale);
    RecordSource source = kind.source(count);
    List<RoundTrip> trips = PEERS.stream().map(peer -> RoundTrips.blocks(peer, count)).toList();
    double[] nanos = new double[trips.size()];
    for (int stream = 0; stream < streams; stream++) {
      for (int turn = 0; turn < trips.size(); turn++) {
        int peer = (stream + turn) % trips.size();
        RoundTrip trip = trips.get(peer);
        Object[] records = source.build(0, count);
        Object[] back = new Object[count];
        RoundTrip.Cost cost = trip.time(records, back, count);
        double each = cost.writeNanos() + cost.readNanos();
        nanos[peer] += each;
        if (stream >= streams / 2) {
          warm.add(kind.toString(), trip.name(), each, cost.bytes());
        }
        if (stream == streams - 1) {
          check(kind, trip, records, back);
          fromCold.add(kind.toString(), trip.name(), nanos[peer] / streams, cost.bytes());
        }
      }
    }
  }

  private static void check(Outlier kind, RoundTrip trip, Object[] records, Object[] back) {
    for (int i = 0; i < records.length; i++) {
      if (!kind.summaryOf(back[i]).equals(kind.summaryOf(records[i]))) {
        throw new IllegalStateException(trip.name() + " changed the " + kind);
      }
    }
  }
}
