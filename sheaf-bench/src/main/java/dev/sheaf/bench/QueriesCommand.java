package dev.sheaf.bench;

import static java.util.stream.Collectors.joining;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.queries.DataFrameQuery;
import dev.sheaf.bench.queries.QueryClient;
import dev.sheaf.bench.queries.Warehouse;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.TempDirectory;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "queries", description = "Whole DataFrame jobs on Parquet, at Spark's defaults.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class QueriesCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--groups",
      split = ",",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  List<DataFrameQuery.Group> groups = List.of(DataFrameQuery.Group.values());

  @Option(names = "--only", description = "Only the queries whose names match this pattern.")
  String only = ".*";

  @Option(
      names = "--peers",
      split = ",",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all but Comet.")
  List<Setup> setups = List.of(Setup.SPARK, Setup.ZSTD, Setup.SHEAF);

  @Option(
      names = "--spark-jars",
      paramLabel = "FOLDER",
      description = "Run all peers on the Spark in this folder. For Comet, add its jar there.")
  @Nullable Path sparkJars;

  @Option(
      names = "--scale",
      description = "TPC-H's scale factor; 1 has 3 million sales. Default: ${DEFAULT-VALUE}.")
  double scale = 1;

  @Option(
      names = "--tables",
      paramLabel = "FOLDER",
      description = "Where to keep the tables for later runs at this scale.")
  @Nullable Path tables;

  @Option(
      names = "--warm-ups",
      description =
          "Untimed runs; three times as many for a group's first query. Default: ${DEFAULT-VALUE}.")
  int warmUps = 1;

  @Option(names = "--runs", description = "Timed runs. Default: ${DEFAULT-VALUE}.")
  int runs = 3;

  enum Setup {
    SPARK(Contender.JAVA.named("Spark")),
    ZSTD(Contender.ZSTD),
    SHEAF(Contender.SHEAF),
    COMET(
        Contender.JAVA
            .with("Comet", "spark.plugins", "org.apache.spark.CometPlugin")
            .with(
                "Comet",
                "spark.shuffle.manager",
                "org.apache.spark.sql.comet.execution.shuffle.CometShuffleManager")
            .with("Comet", "spark.memory.offHeap.enabled", "true")
            .with("Comet", "spark.memory.offHeap.size", "4g"));

    @SuppressWarnings("ImmutableEnumChecker") // Its map of settings is immutable.
    final Contender contender;

    Setup(Contender contender) {
      this.contender = contender;
    }
  }

  private final Map<Setup, QueryClient> clients = new LinkedHashMap<>();

  @Override
  public Integer call() throws IOException {
    if (scale < 0.01 || runs < 1) {
      throw new ParameterException(
          spec.commandLine(), "--scale must be at least 0.01, and --runs at least 1");
    }
    try (TempDirectory scratch = new TempDirectory()) {
      Path warehouse = tables == null ? scratch.path().resolve("tables") : tables;
      Warehouse.fill(warehouse, scale, scratch.path());
      try {
        for (Setup setup : setups) {
          clients.put(
              setup, new QueryClient(setup.contender, classPath(), warehouse, scratch.path()));
        }
        groups.forEach(this::measure);
      } finally {
        clients.values().forEach(QueryClient::close);
      }
    }
    return 0;
  }

  private String classPath() {
    String own = System.getProperty("java.class.path");
    if (sparkJars == null) {
      return own;
    }
    return Stream.concat(
            Stream.of(sparkJars + File.separator + "*"),
            Stream.of(own.split(File.pathSeparator))
                .filter(entry -> !Path.of(entry).getFileName().toString().startsWith("spark-")))
        .collect(joining(File.pathSeparator));
  }

  private void measure(DataFrameQuery.Group group) {
    List<DataFrameQuery> queries =
        group.queries().stream().filter(query -> query.name().matches(only)).toList();
    if (queries.isEmpty()) {
      return;
    }
    Scoreboard board = new Scoreboard(Scoreboard.MEGABYTES);
    // A group's first query compiles the operators that the others share.
    measure(queries.get(0), 3 * warmUps, board);
    queries.stream().skip(1).forEach(query -> measure(query, warmUps, board));
    String sheaf = Setup.SHEAF.contender.name();
    Ratio[] ratios =
        setups.stream()
            .filter(setup -> setup != Setup.SHEAF)
            .map(setup -> new Ratio(sheaf, setup.contender.name()))
            .toArray(Ratio[]::new);
    spec.commandLine()
        .getOut()
        .printf(
            "%n%s, on %d threads, elapsed time and shuffled bytes, median of %d runs:%n%n%s",
            group.title, LocalSpark.THREADS, runs, board.table("job", ratios));
  }

  /** The peers take turns, in an order that flips, so that a noisy spell falls on all of them. */
  private void measure(DataFrameQuery query, int untimed, Scoreboard board) {
    List<Map.Entry<Setup, QueryClient>> order = new ArrayList<>(clients.entrySet());
    Long expected = null;
    for (int run = -untimed; run < runs; run++) {
      for (Map.Entry<Setup, QueryClient> client : run == 0 ? clients.entrySet() : order) {
        QueryClient.Outcome outcome = client.getValue().run(query);
        String peer = client.getKey().contender.name();
        // Comet plans differently, and so shuffles other rows for the same result.
        if (query.collected() || client.getKey() != Setup.COMET) {
          expected = expected == null ? outcome.check() : expected;
          if (outcome.check() != expected) {
            throw new IllegalStateException(query.name() + " gave other rows under " + peer);
          }
        }
        if (run >= 0) {
          board.add(query.name(), peer, (double) outcome.nanos(), (double) outcome.shuffledBytes());
        }
      }
      Collections.reverse(order);
    }
  }
}
