package dev.sheaf.bench;

import com.sun.management.ThreadMXBean;
import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.LargeValue;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.bench.trips.Trip;
import dev.sheaf.bench.trips.Trips;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.TempDirectory;
import dev.sheaf.cli.jobs.TimedJob;
import dev.sheaf.cli.jobs.Workload;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "growth", description = "Time and memory at one size, and at ten times that.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class GrowthCommand implements Callable<Integer> {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final int TASKS = 4;
  private static final int RUNS = 2;

  @Spec CommandSpec spec;

  @Option(names = "--size", description = "The smaller size. Default: ${DEFAULT-VALUE}.")
  int size = 1_000_000;

  @Option(names = "--partitions", description = "The smaller number. Default: ${DEFAULT-VALUE}.")
  int partitions = 500;

  @Option(names = "--peer", description = "Default: ${DEFAULT-VALUE}.")
  Peer peer = Peer.SHEAF_BOTH;

  private final MarkdownTable table =
      new MarkdownTable(
          List.of(
              "work",
              "grows in",
              "time",
              "at ten times",
              "without collector pauses",
              "allocated",
              "at ten times"));

  private record Cost(long nanos, long unpaused, long allocated) {}

  @Override
  public Integer call() throws IOException {
    for (LargeValue value : List.of(LargeValue.MAP, LargeValue.COLLECT_PAIRS, LargeValue.DOUBLES)) {
      Trip trip = value.isResult() ? Trips.taskResults(peer) : Trips.broadcasts(peer);
      compare(
          value.toString(),
          "elements",
          value == LargeValue.DOUBLES ? 6 * size : size,
          elements -> {
            Object[] one = {value.source(elements).get()};
            return best(() -> trip.time(one, new Object[1], 1));
          });
    }
    try (TempDirectory scratch = new TempDirectory();
        JavaSparkContext spark = LocalSpark.start(peer.contender(List.of()), scratch.path())) {
      compare("shuffle of pairs", "records", size, records -> shuffle(spark, records, 16));
      compare("shuffle of pairs", "partitions", partitions, count -> shuffle(spark, size, count));
    }
    PrintWriter out = spec.commandLine().getOut();
    out.printf("%n%s, write plus read, the best of %d runs:%n%n%s", peer.title(), RUNS, table);
    out.flush();
    return 0;
  }

  private void compare(String work, String unit, int count, IntFunction<Cost> measure) {
    var unused = measure.apply(count); // Warms up.
    Cost small = measure.apply(count);
    Cost large = measure.apply(10 * count);
    table.add(
        List.of(
            work,
            "%,d %s".formatted(count, unit),
            "%,.0f ms".formatted(small.nanos / 1e6),
            "%.1fx".formatted((double) large.nanos / (double) small.nanos),
            "%.1fx".formatted((double) large.unpaused / (double) small.unpaused),
            "%,.0f MB".formatted(small.allocated / 1e6),
            "%.1fx".formatted((double) large.allocated / (double) small.allocated)));
  }

  private static Cost shuffle(JavaSparkContext spark, int records, int partitions) {
    try (Workload input =
        Workload.settled(RecordShape.PAIRS.source(records / TASKS), records, TASKS)) {
      return best(() -> TimedJob.shuffle(partitions).time(spark, input));
    }
  }

  private static Cost best(Runnable work) {
    return Stream.generate(() -> cost(work))
        .limit(RUNS)
        .min(Comparator.comparingLong(Cost::nanos))
        .orElseThrow();
  }

  private static Cost cost(Runnable work) {
    System.gc();
    long before = allocated();
    long paused = pauses();
    long start = System.nanoTime();
    work.run();
    long nanos = System.nanoTime() - start;
    return new Cost(nanos, nanos - (pauses() - paused), allocated() - before);
  }

  private static long pauses() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(collector -> collector.getCollectionTime() * 1_000_000)
        .sum();
  }

  private static long allocated() {
    return LongStream.of(THREADS.getThreadAllocatedBytes(THREADS.getAllThreadIds())).sum();
  }
}
