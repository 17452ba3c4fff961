package dev.sheaf.bench.streams;

import static java.util.stream.Collectors.joining;

import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.RecordShape;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs {@link StreamBenchmark} in a fork.
 *
 * @param shapes the shapes that take turns
 * @param warmUpRounds unmeasured turns for each shape
 * @param rounds measured turns for each shape
 * @param turnMillis how long a shape is written in one turn, and then how long it is read
 * @param jvmOptions options for the fork
 */
public record StreamRun(
    List<RecordShape> shapes,
    int warmUpRounds,
    int rounds,
    int turnMillis,
    List<String> jvmOptions) {

  /** One turn of one shape; all figures are per record. */
  public record Sample(
      Peer peer, RecordShape shape, double writeNanos, double readNanos, double bytes) {}

  /** Measures one peer in a new JVM. */
  public List<Sample> measure(Peer peer) throws RunnerException {
    int iterationsPerRound = 2 * shapes.size();
    RunResult result =
        new Runner(
                new OptionsBuilder()
                    .include(StreamBenchmark.class.getName())
                    .param("peer", peer.name())
                    .param("shapes", shapes.stream().map(RecordShape::name).collect(joining(",")))
                    .warmupIterations(warmUpRounds * iterationsPerRound)
                    .warmupTime(TimeValue.milliseconds(turnMillis))
                    .measurementIterations(rounds * iterationsPerRound)
                    .measurementTime(TimeValue.milliseconds(turnMillis))
                    .forks(1)
                    .jvmArgs(jvmOptions.toArray(String[]::new))
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT)
                    .build())
            .runSingle();
    List<IterationResult> iterations =
        List.copyOf(result.getAggregatedResult().getIterationResults());
    List<Sample> samples = new ArrayList<>();
    for (int i = 0; i < iterations.size(); i += 2) {
      IterationResult write = iterations.get(i);
      samples.add(
          new Sample(
              peer,
              shapes.get(i / 2 % shapes.size()),
              nanosPerRecord(write),
              nanosPerRecord(iterations.get(i + 1)),
              counter(write, "bytesPerRecord")));
    }
    return samples;
  }

  private static double nanosPerRecord(IterationResult iteration) {
    return iteration.getPrimaryResult().getScore() / counter(iteration, "batchSize");
  }

  private static double counter(IterationResult iteration, String name) {
    return iteration.getRawSecondaryResults().get(name).iterator().next().getScore();
  }
}
