package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.queries.DataFrameQuery;
import dev.sheaf.bench.queries.QueryClient;
import dev.sheaf.bench.queries.Warehouse;
import dev.sheaf.bench.tables.TableShape;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.TempDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "cache", description = "Caching a Parquet table, and scanning the cache.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CacheCommand implements Callable<Integer> {
  private static final String HEAP = "3g";
  private static final int ROWS_AT_SCALE_1 = 3_000_000;

  /** Of the tables with over 100 columns, the peers can hold only this share of the rows. */
  private static final double WIDE_SHARE = 0.2;

  private static final int SCAN_WARM_UPS = 2;
  private static final String BEST = "the fastest";

  @Spec CommandSpec spec;

  @Option(
      names = "--shapes",
      split = ",",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  List<TableShape> shapes = List.of(TableShape.values());

  @Option(
      names = "--peers",
      split = ",",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  List<Setup> setups = List.of(Setup.values());

  @Option(
      names = "--scale",
      description = "At 1 most tables have 3 million rows or more. Default: ${DEFAULT-VALUE}.")
  double scale = 1;

  @Option(
      names = "--tables",
      paramLabel = "FOLDER",
      description = "Where to keep the tables for later runs at this scale.")
  @Nullable Path tables;

  @Option(names = "--builds", description = "Timed builds. Default: ${DEFAULT-VALUE}.")
  int builds = 2;

  @Option(names = "--scans", description = "Timed scans. Default: ${DEFAULT-VALUE}.")
  int scans = 3;

  enum Setup {
    SPARK(Contender.SPARK),
    UNCOMPRESSED(
        Contender.JAVA.with(
            "uncompressed", "spark.sql.inMemoryColumnarStorage.compressed", "false")),
    ARROW(
        Contender.JAVA.with(
            "Arrow",
            "spark.sql.cache.serializer",
            "org.apache.spark.sql.execution.columnar.ArrowCachedBatchSerializer")),
    SHEAF(Contender.SHEAF);

    @SuppressWarnings("ImmutableEnumChecker") // Its map of settings is immutable.
    final Contender contender;

    Setup(Contender contender) {
      this.contender = contender;
    }
  }

  private final Map<String, QueryClient> clients = new LinkedHashMap<>();
  private final Scoreboard building = new Scoreboard(Scoreboard.MEGABYTES);
  private final Map<String, Scoreboard> scanning = new LinkedHashMap<>();

  @Override
  public Integer call() throws IOException {
    if (scale < 0.01 || builds < 1 || scans < 1) {
      throw new ParameterException(
          spec.commandLine(), "--scale must be at least 0.01, and --builds and --scans at least 1");
    }
    shapes = shapes.stream().filter(shape -> !shape.isMissing()).toList();
    try (TempDirectory scratch = new TempDirectory()) {
      Path folder = fill(tables == null ? scratch.path() : tables, scratch.path());
      String classPath = System.getProperty("java.class.path");
      try {
        for (Setup setup : setups) {
          clients.put(
              setup.contender.name(),
              new QueryClient(setup.contender, classPath, HEAP, folder, scratch.path()));
        }
        shapes.forEach(this::measure);
      } finally {
        clients.values().forEach(QueryClient::close);
      }
    }
    Ratio[] ratios = {new Ratio("Sheaf", "Spark"), new Ratio("Sheaf", BEST)};
    print("Building the cache, and its bytes in memory", builds, building, ratios);
    scanning.forEach((title, board) -> print(title, scans, board, ratios));
    return 0;
  }

  /** Writes each shape as Parquet, unless it is there. Returns their folder. */
  private Path fill(Path root, Path scratch) throws IOException {
    Path warehouse = root.resolve("warehouse");
    Path folder = root.resolve("shapes");
    List<TableShape> missing =
        shapes.stream().filter(s -> !Files.exists(folder.resolve(s + "/_SUCCESS"))).toList();
    if (missing.isEmpty()) {
      return folder;
    }
    if (missing.stream().anyMatch(TableShape::needsWarehouse)) {
      Warehouse.fill(warehouse, scale, scratch);
    }
    try (JavaSparkContext spark = LocalSpark.start(Contender.JAVA, scratch)) {
      SparkSession sql = LocalSpark.session(spark);
      for (TableShape shape : missing) {
        double share = shape == TableShape.WIDE || shape == TableShape.SPARSE ? WIDE_SHARE : 1;
        shape
            .rows(sql, warehouse, (long) (share * scale * ROWS_AT_SCALE_1))
            .write()
            .mode("overwrite")
            .parquet(folder.resolve(shape.toString()).toString());
      }
    }
    return folder;
  }

  private void measure(TableShape shape) {
    String filtered = " FROM " + shape + " WHERE " + shape.filter;
    DataFrameQuery check =
        new DataFrameQuery("check", "SELECT sum(hash(to_json(struct(*))))" + filtered, true);
    DataFrameQuery clear = new DataFrameQuery("clear", "CLEAR CACHE", true);
    long expected = clients.values().iterator().next().run(check).check();

    if (shape == shapes.get(0)) {
      runEverywhere(new DataFrameQuery("warm-up", "CACHE TABLE " + shape, true));
    }
    for (int run = 0; run < builds; run++) {
      runEverywhere(clear);
      takeTurn(new DataFrameQuery(shape.toString(), "CACHE TABLE " + shape, true), run, building);
    }
    addFastest(shape.toString(), building);

    scan("Scanning all columns", shape, "SELECT * FROM " + shape);
    scan("Scanning a few columns", shape, "SELECT " + shape.few + " FROM " + shape);
    scan("Scanning all columns with a filter that keeps 1%", shape, "SELECT *" + filtered);
    clients.forEach(
        (peer, client) -> {
          if (client.run(check).check() != expected) {
            throw new IllegalStateException(shape + " gave other rows under " + peer);
          }
        });
    runEverywhere(clear);
  }

  private void runEverywhere(DataFrameQuery query) {
    clients.values().forEach(client -> client.run(query));
  }

  private void scan(String title, TableShape shape, String sql) {
    DataFrameQuery query = new DataFrameQuery(shape.toString(), sql, false);
    Scoreboard board = scanning.computeIfAbsent(title, unused -> new Scoreboard());
    for (int run = -SCAN_WARM_UPS; run < scans; run++) {
      takeTurn(query, run, run < 0 ? new Scoreboard() : board);
    }
    addFastest(query.name(), board);
  }

  /** The peers' order flips, so that a noisy spell falls on all of them. */
  private void takeTurn(DataFrameQuery query, int run, Scoreboard board) {
    List<Map.Entry<String, QueryClient>> order = new ArrayList<>(clients.entrySet());
    if (run % 2 != 0) {
      Collections.reverse(order);
    }
    for (Map.Entry<String, QueryClient> client : order) {
      QueryClient.Outcome outcome = client.getValue().run(query);
      long bytes = query.collected() ? outcome.cachedBytes() : 0;
      board.add(query.name(), client.getKey(), (double) outcome.nanos(), (double) bytes);
    }
  }

  private void addFastest(String row, Scoreboard board) {
    clients.keySet().stream()
        .filter(peer -> !peer.equals(Contender.SHEAF.name()))
        .min(Comparator.comparingDouble(peer -> board.nanos(row, peer)))
        .ifPresent(peer -> board.add(row, BEST, board.nanos(row, peer), board.bytes(row, peer)));
  }

  private void print(String title, int runs, Scoreboard board, Ratio[] ratios) {
    spec.commandLine()
        .getOut()
        .printf(
            "%n%s, on %d threads, elapsed time, median of %d:%n%n%s",
            title, LocalSpark.THREADS, runs, board.table("table", ratios));
  }
}
