package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.queries.Warehouse;
import dev.sheaf.bench.tables.TableShape;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.TempDirectory;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FileUtils;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "source", description = "Writing and reading DataFrames, beside Parquet.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SourceCommand implements Callable<Integer> {
  private static final String SHEAF = "Sheaf";
  private static final String PARQUET = "Parquet";
  private static final Ratio RATIO = new Ratio(SHEAF, PARQUET);

  /** The rows that TPC-H's scale factor 1 is taken for. */
  private static final int USUAL_ROWS = 3_000_000;

  /** Tables of over 100 columns get fewer rows, so that they fit the heap. */
  private static final int WIDE_DIVISOR = 5;

  @Spec CommandSpec spec;

  @Option(names = "--shapes", split = ",", description = "Any of ${COMPLETION-CANDIDATES}.")
  List<TableShape> shapes = List.of(TableShape.values());

  @Option(names = "--rows", description = "The least in a table. Default: ${DEFAULT-VALUE}.")
  long rows = USUAL_ROWS;

  @Option(
      names = "--tables",
      paramLabel = "FOLDER",
      description = "Where to keep TPC-H's tables for later runs with as many rows.")
  @Nullable Path tables;

  @Option(names = "--compression", description = "Sheaf's option of that name.")
  @Nullable String compression;

  @Option(
      names = "--rounds",
      description =
          "Timed runs of a query, after half as many. Writes get half. Default: ${DEFAULT-VALUE}.")
  int rounds = 3;

  private final Scoreboard writes = new Scoreboard();
  private final Map<String, Scoreboard> reads = new LinkedHashMap<>();

  @Override
  public Integer call() throws IOException {
    shapes = shapes.stream().filter(each -> !each.isMissing()).toList();
    try (TempDirectory scratch = new TempDirectory()) {
      Path warehouse = tables == null ? scratch.path().resolve("tables") : tables;
      if (shapes.stream().anyMatch(TableShape::needsWarehouse)) {
        Warehouse.fill(warehouse, Math.max(0.01, (double) rows / USUAL_ROWS), scratch.path());
      }
      for (TableShape shape : shapes) {
        try (JavaSparkContext spark = LocalSpark.start(Contender.JAVA, scratch.path())) {
          SparkSession sql = LocalSpark.session(spark);
          sql.conf().set("spark.sql.legacy.allowHashOnMapType", true);
          boolean wide = shape == TableShape.WIDE || shape == TableShape.SPARSE;
          long count = wide ? rows / WIDE_DIVISOR : rows;
          // Rows in memory, so that the time is the writer's.
          measure(shape, shape.rows(sql, warehouse, count).localCheckpoint(), scratch.path());
        }
      }
    }
    PrintWriter out = spec.commandLine().getOut();
    out.printf(
        "%nWriting %,d rows or more, or a fifth as many wide ones, on %d threads, elapsed time and stored bytes per row:%n%n%s",
        rows, LocalSpark.THREADS, writes.table("table", RATIO));
    out.printf(
        "%nReading them, Parquet's time per stored row and Sheaf's speed beside it:%n%n%s",
        readTable());
    out.flush();
    return 0;
  }

  private MarkdownTable readTable() {
    List<String> header = new ArrayList<>(List.of("table"));
    header.addAll(reads.keySet());
    MarkdownTable table = new MarkdownTable(header);
    shapes.forEach(shape -> table.add(readLine(shape.toString(), List.of(shape))));
    table.add(readLine("geometric mean", shapes));
    return table;
  }

  private List<String> readLine(String title, List<TableShape> over) {
    List<String> line = new ArrayList<>(List.of(title));
    for (Scoreboard scores : reads.values()) {
      double parquet = mean(scores, PARQUET, over);
      line.add("%,.0f ns, %.2fx".formatted(parquet, parquet / mean(scores, SHEAF, over)));
    }
    return line;
  }

  private static double mean(Scoreboard scores, String format, List<TableShape> over) {
    return StatUtils.geometricMean(
        over.stream().mapToDouble(shape -> scores.nanos(shape.toString(), format)).toArray());
  }

  private void measure(TableShape shape, Dataset<Row> input, Path folder) {
    double count = (double) input.count();
    alternate(
        (rounds + 1) / 2,
        format -> write(input, format, folder.resolve(format)),
        (format, nanos) ->
            writes.add(
                shape.toString(),
                format,
                nanos / count,
                (double) FileUtils.sizeOfDirectory(folder.resolve(format).toFile()) / count));

    Map<String, Dataset<Row>> stored = new LinkedHashMap<>();
    for (String format : List.of(PARQUET, SHEAF)) {
      stored.put(
          format,
          input
              .sparkSession()
              .read()
              .format(nameOf(format))
              .load(folder.resolve(format).toString()));
    }
    queries(shape)
        .forEach(
            (title, query) -> {
              if (stored.values().stream().map(query).map(SourceCommand::digest).distinct().count()
                  > 1) {
                throw new IllegalStateException("The results differ: " + shape + ", " + title);
              }
              Scoreboard scores = reads.computeIfAbsent(title, unused -> new Scoreboard());
              alternate(
                  rounds,
                  format ->
                      query.apply(stored.get(format)).write().format("noop").mode("append").save(),
                  (format, nanos) -> scores.add(shape.toString(), format, nanos / count));
            });
  }

  private static Map<String, UnaryOperator<Dataset<Row>>> queries(TableShape shape) {
    Map<String, UnaryOperator<Dataset<Row>>> queries = new LinkedHashMap<>();
    queries.put("all columns", table -> table);
    queries.put("a few columns", table -> table.selectExpr(shape.few.split(", ", -1)));
    queries.put("a 1% filter", table -> table.where(shape.filter));
    queries.put("one key", table -> table.where(shape.key));
    return queries;
  }

  private void write(Dataset<Row> input, String format, Path path) {
    input
        .write()
        .format(nameOf(format))
        .options(
            format.equals(SHEAF) && compression != null
                ? Map.of("compression", compression)
                : Map.of())
        .mode("overwrite")
        .save(path.toString());
  }

  private static String nameOf(String format) {
    return format.toLowerCase(Locale.ROOT);
  }

  private static Row digest(Dataset<Row> rows) {
    return rows.selectExpr("count(*)", "sum(hash(*))").first();
  }

  /** Runs work on each format by turns, half as many times again untimed, and scores each run. */
  private static void alternate(
      int rounds, Consumer<String> work, ObjDoubleConsumer<String> score) {
    List<String> formats = new ArrayList<>(List.of(PARQUET, SHEAF));
    for (int round = -rounds / 2; round < rounds; round++) {
      for (String format : formats) {
        long start = System.nanoTime();
        work.accept(format);
        if (round >= 0) {
          score.accept(format, (double) (System.nanoTime() - start));
        }
      }
      if (round >= 0) {
        Collections.reverse(formats);
      }
    }
  }
}
