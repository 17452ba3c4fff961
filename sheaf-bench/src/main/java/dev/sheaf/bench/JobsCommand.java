package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.cli.input.HeapBudget;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.TempDirectory;
import dev.sheaf.cli.jobs.TimedJob;
import dev.sheaf.cli.jobs.Workload;
import dev.sheaf.cli.records.RecordSource;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "jobs", description = "Whole shuffle and cache jobs in an embedded Spark.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class JobsCommand implements Callable<Integer> {
  private static final int TASKS = 4;
  private static final int WARM_UP_DIVISOR = 8;
  private static final int SAMPLE = 100;
  private static final int FIRST_REHEARSALS = 3;

  @Spec CommandSpec spec;
  @Mixin ShapeOption shapeOption;

  @Option(
      names = "--peers",
      split = ",",
      paramLabel = "PEER",
      description =
          "Any of java, kryo, kryo-registered, zstd (Kryo under it), sheaf (the plug-in), sheaf-both"
              + " (by name). Default: kryo,sheaf.")
  List<Peer> peers = List.of(Peer.KRYO, Peer.SHEAF);

  @Option(
      names = "--jobs",
      split = ",",
      paramLabel = "JOB",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all but the last.")
  List<Kind> kinds = List.of(Kind.SHUFFLE16, Kind.CACHE, Kind.SHUFFLE400);

  @Option(
      names = "--records",
      description = "The most records in a job. Default: ${DEFAULT-VALUE}.")
  int records = 1_000_000;

  @Option(
      names = "--size",
      paramLabel = "MB",
      description = "The most heap that they may take. Default: ${DEFAULT-VALUE}.")
  int megabytes = 500;

  @Option(names = "--quick", description = "One timed run instead of the median of four.")
  boolean quick;

  enum Kind {
    SHUFFLE16,
    CACHE,
    SHUFFLE400,
    SHUFFLE5000;

    TimedJob job() {
      return switch (this) {
        case SHUFFLE16 -> TimedJob.shuffle(16);
        case CACHE -> TimedJob.cache();
        case SHUFFLE400 -> TimedJob.shuffle(400);
        case SHUFFLE5000 -> TimedJob.shuffle(5000);
      };
    }
  }

  private final Map<TimedJob, Scoreboard> scores = new LinkedHashMap<>();
  private final Set<List<Object>> met = new HashSet<>();

  @Override
  public Integer call() throws IOException {
    if (peers.contains(Peer.FORY)) {
      throw new ParameterException(spec.commandLine(), "Fory is set up for streams, not for jobs");
    }
    if (records < TASKS * WARM_UP_DIVISOR || megabytes < 1) {
      throw new ParameterException(
          spec.commandLine(), "--records or --size is too small to split into tasks");
    }
    PrintWriter out = spec.commandLine().getOut();
    kinds.forEach(kind -> scores.put(kind.job(), new Scoreboard()));
    try (TempDirectory scratch = new TempDirectory()) {
      for (RecordShape shape : shapeOption.available(out)) {
        spec.commandLine().getErr().println(shape);
        int count =
            Math.min(records, new HeapBudget((long) megabytes << 20).records(shape.source(SAMPLE)));
        // No stream outlasts its task, so the tasks can share one run of generated data.
        RecordSource source = shape.source(count / TASKS);
        measure("%s (%,d)".formatted(shape, count), source, count, scratch.path());
      }
    }
    scores.forEach(
        (job, board) ->
            out.printf(
                "%n%s, on %d threads, elapsed time and bytes per record:%n%n%s",
                job,
                LocalSpark.THREADS,
                board.table(
                    "shape (records)",
                    Ratio.of(Peer.SHEAF, Peer.KRYO),
                    Ratio.of(Peer.SHEAF, Peer.ZSTD),
                    Ratio.of(Peer.SHEAF_BOTH, Peer.KRYO))));
    return 0;
  }

  /**
   * A JVM holds one context at a time, so the peers take turns by context, in an order that flips.
   */
  private void measure(String shape, RecordSource source, int count, Path scratch) {
    try (Workload part = new Workload(source, count / WARM_UP_DIVISOR, TASKS);
        Workload input = Workload.settled(source, count, TASKS)) {
      List<Peer> order = new ArrayList<>(peers);
      for (int round = 0; round < (quick ? 1 : 2); round++) {
        for (Peer peer : order) {
          try (JavaSparkContext spark =
              LocalSpark.start(peer.inJob(RecordShape.CLASSES), scratch)) {
            if (round == 0) {
              check(spark, peer, shape, part);
            }
            // Clears away the previous peer's context and garbage.
            System.gc();
            scores.forEach(
                (job, board) -> {
                  for (TimedJob.Cost cost : time(spark, peer, job, input)) {
                    board.add(
                        shape,
                        peer.title(),
                        (double) cost.nanos() / count,
                        (double) cost.bytes() / count);
                  }
                });
          }
        }
        Collections.reverse(order);
      }
    }
  }

  private void check(JavaSparkContext spark, Peer peer, String shape, Workload input) {
    long expected = input.digest();
    for (TimedJob job : scores.keySet()) {
      if (job.inspect(spark, input).digest() != expected) {
        throw new IllegalStateException(job + ": " + peer + " changed the " + shape);
      }
    }
  }

  /**
   * Times a job after a full rehearsal, which fills the context's pools, compiles the code for this
   * shape and touches the pages that the job's files will take. A peer's first run of a job gets
   * more rehearsals, so that the JIT can compile Spark's own code.
   */
  private List<TimedJob.Cost> time(
      JavaSparkContext spark, Peer peer, TimedJob job, Workload input) {
    int rehearsals = !quick && met.add(List.of(peer, job)) ? FIRST_REHEARSALS : 1;
    for (int i = 0; i < rehearsals; i++) {
      job.time(spark, input);
    }
    return Stream.generate(() -> job.time(spark, input)).limit(quick ? 1 : 2).toList();
  }
}
