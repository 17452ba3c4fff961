package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.bench.trips.RoundTrip;
import dev.sheaf.cli.records.RecordSource;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Times several peers' round trips on the same records, checks what comes back, and prints a table.
 */
final class RoundTripTable {
  @Mixin TimeLimit limit = new TimeLimit(50);

  @Option(names = "--split", description = "Also show writing and reading apart.")
  boolean split;

  private final InterleavedTrials turns = new InterleavedTrials();
  private final Scoreboard total = new Scoreboard();
  private final Scoreboard writes = new Scoreboard();
  private final Scoreboard reads = new Scoreboard();

  /** Adds a row for each shape. Each round trip takes {@code batch} records. */
  void add(List<RecordShape> shapes, int batch, List<RoundTrip> trips) {
    for (RecordShape shape : shapes) {
      RecordSource source = shape.source(batch);
      trips.forEach(trip -> add(shape.toString(), trip, () -> source.build(0, batch), batch));
    }
  }

  /**
   * Adds one cell.
   *
   * @param records builds them anew for each turn: an object pays for its identity hash only once
   * @param units what to divide time and bytes by
   */
  void add(String row, RoundTrip trip, Supplier<Object[]> records, long units) {
    // Checked when cold and again when warm, since by then other code may do the work.
    AtomicBoolean due = new AtomicBoolean(true);
    AtomicBoolean warm = new AtomicBoolean();
    turns.add(
        () -> {
          Object[] written = records.get();
          Object[] back = new Object[written.length];
          RoundTrip.Cost cost = trip.time(written, back, units);
          if (due.getAndSet(false)) {
            trip.check(written, back, row);
          }
          return cost;
        },
        cost -> {
          due.set(!warm.getAndSet(true));
          total.add(row, trip.name(), cost.writeNanos() + cost.readNanos(), cost.bytes());
          writes.add(row, trip.name(), cost.writeNanos());
          reads.add(row, trip.name(), cost.readNanos());
        });
  }

  void run(PrintWriter out, String title, String heading, Ratio... ratios) {
    int rounds = turns.run(limit.seconds);
    out.printf("%n%s, median of %d rounds:%n%n%s", title, rounds, total.table(heading, ratios));
    if (split) {
      out.printf("%nWriting:%n%n%s", writes.table(heading, ratios));
      out.printf("%nReading:%n%n%s", reads.table(heading, ratios));
    }
    out.flush();
  }
}
