package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.Scratch;
import dev.sheaf.cli.jobs.Workload;
import dev.sheaf.cli.records.LineItem;
import dev.sheaf.cli.records.Tpch;
import dev.sheaf.spark.SheafFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "source", description = "SQL on object files, beside Parquet.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SourceCommand implements Callable<Integer> {
  private static final String SHEAF = "Sheaf";
  private static final String PARQUET = "Parquet";

  private record Query(String title, String text, boolean collected) {}

  private static final List<Query> QUERIES =
      List.of(
          new Query("count", "SELECT count(*) FROM %s", true),
          new Query(
              "aggregate of 3 columns",
              "SELECT returnFlag, sum(quantity), max(extendedPrice) FROM %s GROUP BY 1",
              true),
          new Query(
              "filter that keeps 1%",
              "SELECT sum(orderKey), max(comment) FROM %s WHERE partKey <= 2000", true),
          new Query("all 16 columns", "SELECT * FROM %s", false));

  /** Stands in for the query whose rows are not collected. */
  private static final Query CHECKSUM = new Query("", "SELECT sum(hash(*)) FROM %s", true);

  @Spec CommandSpec spec;

  @Option(names = "--records", description = "Records held in memory. Default: ${DEFAULT-VALUE}.")
  int records = 1_000_000;

  @Option(names = "--passes", description = "How often each is stored. Default: ${DEFAULT-VALUE}.")
  int passes = 6;

  @Option(
      names = "--rounds",
      description = "Timed runs, after half as many. Default: ${DEFAULT-VALUE}.")
  int rounds = 5;

  @Override
  public Integer call() throws IOException {
    Scoreboard scores = new Scoreboard();
    double count = (double) records * passes;
    try (Scratch scratch = new Scratch();
        JavaSparkContext spark = LocalSpark.start(Contender.JAVA, scratch.path())) {
      SparkSession sql = LocalSpark.session(spark);
      sql.conf().set("spark.sql.shuffle.partitions", 1);
      save(spark, sql, scratch.path());
      checkSame(List.of(run(sql, CHECKSUM, SHEAF), run(sql, CHECKSUM, PARQUET)));
      for (Query query : QUERIES) {
        List<String> formats = new ArrayList<>(List.of(PARQUET, SHEAF));
        for (int round = -rounds / 2; round < rounds; round++) {
          List<List<String>> results = new ArrayList<>();
          for (String format : formats) {
            long start = System.nanoTime();
            results.add(run(sql, query, format));
            double nanos = (double) (System.nanoTime() - start);
            double bytes =
                (double) FileUtils.sizeOfDirectory(scratch.path().resolve(format).toFile());
            if (round >= 0) {
              scores.add(query.title, format, nanos / count, bytes / count);
            }
          }
          checkSame(results);
          Collections.reverse(formats);
        }
      }
    }
    spec.commandLine()
        .getOut()
        .printf(
            "%nSpark SQL on %,.0f of TPC-H's line items, on %d threads, elapsed time and stored"
                + " bytes per record:%n%n%s",
            count, LocalSpark.THREADS, scores.table("query", new Ratio(SHEAF, PARQUET)));
    return 0;
  }

  private static void checkSame(List<List<String>> results) {
    if (!results.get(0).equals(results.get(1))) {
      throw new IllegalStateException("The results differ: " + results);
    }
  }

  private void save(JavaSparkContext spark, SparkSession sql, Path folder) {
    try (Workload input = new Workload(Tpch.lineItems(records), records, LocalSpark.THREADS)) {
      JavaRDD<Object> items = input.rdd(spark, passes);
      SheafFiles.save(items, folder.resolve(SHEAF).toString());
      // Not from Sheaf's files, or a value that Sheaf got wrong would be wrong in both.
      StructType schema = load(sql, SHEAF, folder).schema();
      String[] names = schema.fieldNames();
      sql.createDataFrame(items.map(item -> row(item, names)), schema)
          .write()
          .parquet(folder.resolve(PARQUET).toString());
    }
    for (String format : List.of(SHEAF, PARQUET)) {
      load(sql, format, folder).createOrReplaceTempView(format);
    }
  }

  private static Row row(Object item, String[] names) throws ReflectiveOperationException {
    Object[] values = new Object[names.length];
    for (int i = 0; i < names.length; i++) {
      values[i] = LineItem.class.getField(names[i]).get(item);
    }
    return RowFactory.create(values);
  }

  private static Dataset<Row> load(SparkSession sql, String format, Path folder) {
    return sql.read()
        .format(format.toLowerCase(Locale.ROOT))
        .load(folder.resolve(format).toString());
  }

  private static List<String> run(SparkSession sql, Query query, String view) {
    Dataset<Row> rows = sql.sql(query.text.replace("%s", view));
    if (query.collected) {
      return rows.collectAsList().stream().map(Row::toString).sorted().toList();
    }
    rows.write().format("noop").mode("append").save();
    return List.of();
  }
}
