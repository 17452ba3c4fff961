package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.TempDirectory;
import dev.sheaf.cli.jobs.Workload;
import dev.sheaf.spark.SheafEncoders;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "encoders", description = "A typed map and shuffle, beside Encoders.kryo.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class EncodersCommand implements Callable<Integer> {
  private static final int TASKS = 4;
  private static final int PARTITIONS = 16;
  private static final Contender KRYO = Contender.SPARK.named("Encoders.kryo");

  @Spec CommandSpec spec;

  @Mixin
  ShapeOption shapes =
      new ShapeOption(
          List.of(
              RecordShape.LINEITEM,
              RecordShape.ORDERS,
              RecordShape.PAGEVIEWS,
              RecordShape.SUBCLASSES));

  @Option(names = "--records", description = "Default: ${DEFAULT-VALUE}.")
  int records = 300_000;

  @Option(
      names = "--passes",
      description = "How often a job goes through its records. Default: ${DEFAULT-VALUE}.")
  int passes = 10;

  @Option(names = "--runs", description = "Timed runs, after one. Default: ${DEFAULT-VALUE}.")
  int runs = 3;

  @Override
  public Integer call() throws IOException, TimeoutException {
    PrintWriter out = spec.commandLine().getOut();
    Scoreboard board = new Scoreboard();
    try (TempDirectory scratch = new TempDirectory()) {
      for (RecordShape shape : shapes.available(out)) {
        try (Workload input = Workload.settled(shape.source(records), records, TASKS)) {
          for (Contender peer : List.of(KRYO, Contender.SHEAF)) {
            try (JavaSparkContext spark = LocalSpark.start(peer, scratch.path())) {
              for (int run = -1; run < runs; run++) {
                measure(spark, peer, input, shape.toString(), run < 0 ? new Scoreboard() : board);
              }
            }
          }
        }
      }
    }
    out.printf(
        "Elapsed time and shuffled bytes for each of %,d records, on %d threads, median of %d"
            + " runs:%n%n%s",
        (long) records * passes,
        LocalSpark.THREADS,
        runs,
        board.table("shape", new Ratio("Sheaf", KRYO.name())));
    return 0;
  }

  private void measure(
      JavaSparkContext spark, Contender peer, Workload input, String shape, Scoreboard board)
      throws TimeoutException {
    Encoder<Object> encoder =
        peer.equals(KRYO) ? Encoders.kryo(Object.class) : SheafEncoders.of(Object.class);
    SparkSession sql = LocalSpark.session(spark);
    long bytesBefore = shuffledBytes(spark);
    long start = System.nanoTime();
    sql.createDataset(input.rdd(spark, passes).rdd(), encoder)
        .map((MapFunction<Object, Object>) record -> record, encoder)
        .repartition(PARTITIONS, functions.col("value"))
        .map((MapFunction<Object, Boolean>) record -> record != null, Encoders.BOOLEAN())
        .write()
        .format("noop")
        .mode("overwrite")
        .save();
    double nanos = (double) (System.nanoTime() - start);
    double bytes = (double) (shuffledBytes(spark) - bytesBefore);
    double count = (double) records * passes;
    board.add(shape, peer.name(), nanos / count, bytes / count);
  }

  private static long shuffledBytes(JavaSparkContext spark) throws TimeoutException {
    spark.sc().listenerBus().waitUntilEmpty();
    return spark.sc().statusStore().executorSummary("driver").totalShuffleWrite();
  }
}
