package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.bench.trips.Trip;
import dev.sheaf.bench.trips.Trips;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "threads", description = "Two threads on one Sheaf, beside one thread.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ThreadsCommand implements Runnable {
  @Spec CommandSpec spec;
  @Mixin ShapeOption shapeOption;

  @Mixin TimeLimit limit = new TimeLimit(50);

  private static final int SLAB = 1024;
  private static final long TURN_NANOS = 20_000_000;
  private static final String ONE = "one thread";
  private static final String APART = "two, a Sheaf each";
  private static final String SHARED = "two, one Sheaf";

  private boolean checking;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    Trip first = Trips.values("first", RecordShape.sheaf());
    Trip second = Trips.values("second", RecordShape.sheaf());
    Scoreboard scores = new Scoreboard();
    Turns turns = new Turns();
    ExecutorService other = Executors.newSingleThreadExecutor();
    for (RecordShape shape : shapeOption.available(out)) {
      Object[] records = shape.source(SLAB).build(0, SLAB);
      String row = shape.toString();
      turns.add(() -> 1 / rate(first, records), nanos -> scores.add(row, ONE, nanos));
      turns.add(
          () -> 1 / rate(first, second, records, other), nanos -> scores.add(row, APART, nanos));
      turns.add(
          () -> 1 / rate(first, first, records, other), nanos -> scores.add(row, SHARED, nanos));
    }
    try {
      int rounds = turns.run(limit.seconds);
      out.printf(
          "%nserialize plus deserialize, elapsed time per record, median of %d rounds:%n%n%s",
          rounds, scores.table("shape", new Ratio(APART, ONE), new Ratio(SHARED, ONE)));
      out.flush();
      // A round of its own, since one thread's check would disturb the other's timing.
      checking = true;
      turns.run(0);
    } finally {
      other.shutdown();
    }
  }

  private double rate(Trip here, Trip there, Object[] records, ExecutorService other) {
    var rateThere = CompletableFuture.supplyAsync(() -> rate(there, records), other);
    return rate(here, records) + rateThere.join();
  }

  /** Records per nanosecond on this thread, over one turn. */
  private double rate(Trip trip, Object[] records) {
    long start = System.nanoTime();
    long done = 0;
    Object[] back;
    do {
      back = new Object[records.length];
      trip.time(records, back, 1);
      done += records.length;
    } while (System.nanoTime() - start < TURN_NANOS);
    double rate = (double) done / (double) (System.nanoTime() - start);
    if (checking) {
      trip.check(records, back, "records");
    }
    return rate;
  }
}
