package dev.sheaf.bench;

import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.Shape;
import dev.sheaf.cli.jobs.Job;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.Scratch;
import dev.sheaf.cli.jobs.Workload;
import dev.sheaf.cli.records.RecordSource;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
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

  @Spec CommandSpec spec;
  @Mixin ShapeOption shapeOption;

  @Option(
      names = "--peers",
      split = ",",
      paramLabel = "PEER",
      description = "Any of java, kryo, kryo-registered, sheaf. Default: kryo,sheaf.")
  List<Peer> peers = List.of(Peer.KRYO, Peer.SHEAF);

  @Option(
      names = "--jobs",
      split = ",",
      paramLabel = "JOB",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  List<Kind> kinds = List.of(Kind.values());

  @Option(names = "--records", description = "Records in a job. Default: ${DEFAULT-VALUE}.")
  int records = 1_000_000;

  @Option(names = "--quick", description = "One timed run instead of the median of three.")
  boolean quick;

  enum Kind {
    SHUFFLE16,
    CACHE,
    SHUFFLE400;

    Job job() {
      return this == CACHE ? Job.cache() : Job.shuffle(this == SHUFFLE16 ? 16 : 400);
    }
  }

  private final Map<Job, Scoreboard> scores = new LinkedHashMap<>();

  @Override
  public Integer call() throws IOException {
    if (peers.contains(Peer.FORY)) {
      throw new ParameterException(spec.commandLine(), "Fory is set up for streams, not for jobs");
    }
    if (records < TASKS * WARM_UP_DIVISOR) {
      throw new ParameterException(
          spec.commandLine(), "--records is too small to split into tasks");
    }
    PrintWriter out = spec.commandLine().getOut();
    kinds.forEach(kind -> scores.put(kind.job(), new Scoreboard()));
    try (Scratch scratch = new Scratch()) {
      for (Shape shape : shapeOption.available(out)) {
        spec.commandLine().getErr().println(shape);
        // No stream outlasts its task, so the tasks can share one run of generated data.
        RecordSource source = shape.source(records / TASKS);
        warmUp(shape, source, scratch.path());
        measure(shape, source, scratch.path());
      }
    }
    scores.forEach(
        (job, board) ->
            out.printf(
                "%n%s, %,d records on %d threads, elapsed time and bytes per record:%n%n%s",
                job, records, LocalSpark.THREADS, board.table(Peer.KRYO)));
    return 0;
  }

  /** Runs each job twice on a part of the input, and checks what comes back. */
  private void warmUp(Shape shape, RecordSource source, Path scratch) {
    try (Workload input = new Workload(source, records / WARM_UP_DIVISOR, TASKS)) {
      long expected = input.digest();
      for (Peer peer : peers) {
        try (JavaSparkContext spark = LocalSpark.start(peer.contender(Shape.CLASSES), scratch)) {
          for (Job job : scores.keySet()) {
            if (job.inspect(spark, input).digest() != expected) {
              throw new IllegalStateException(job + ": " + peer + " changed the " + shape);
            }
            job.time(spark, input);
          }
        }
      }
    }
  }

  /** The peers take turns, in an order that flips, so that a noisy spell falls on all of them. */
  private void measure(Shape shape, RecordSource source, Path scratch) {
    try (Workload input = new Workload(source, records, TASKS)) {
      // Otherwise the first job's collections would pay for moving the input.
      System.gc();
      List<Peer> order = new ArrayList<>(peers);
      for (int round = 0; round < (quick ? 1 : 3); round++) {
        for (Peer peer : order) {
          try (JavaSparkContext spark = LocalSpark.start(peer.contender(Shape.CLASSES), scratch)) {
            scores.forEach(
                (job, board) -> {
                  Job.Cost cost = job.time(spark, input);
                  board.add(
                      shape,
                      peer,
                      (double) cost.nanos() / records,
                      (double) cost.bytes() / records);
                });
          }
        }
        Collections.reverse(order);
      }
    }
  }
}
