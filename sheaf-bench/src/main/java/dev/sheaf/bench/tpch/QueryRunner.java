package dev.sheaf.bench.tpch;

import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.IOUtils;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;

/**
 * A Spark context that runs TPC-H's queries, each under the codec asked for, with no broadcast
 * joins.
 */
public final class QueryRunner implements AutoCloseable {
  /** About how often a task spills when it sorts its share of all line items. */
  private static final int SPILLS_PER_TASK = 8;

  /**
   * One execution of a query.
   *
   * @param rows its result
   * @param nanos the time on the wall clock, planning included
   * @param shuffleBytes the size of its shuffle files
   * @param spillBytes the size of its spill files
   */
  public record Outcome(List<Row> rows, long nanos, long shuffleBytes, long spillBytes) {}

  private final JavaSparkContext spark;
  private final SparkSession session;
  private final Meter meter = new Meter();

  /** Starts the context. */
  public QueryRunner(Database database, int partitions, boolean forceSpills, Path scratch) {
    Contender setUp =
        Contender.JAVA
            .withCodec("switched", SwitchedCodec.class.getName())
            // Spark's default of 100 classes could evict one query's code while the others run.
            .with("switched", "spark.sql.codegen.cache.maxEntries", "2000");
    if (forceSpills) {
      int rows = 1 + database.largestTable() / partitions / SPILLS_PER_TASK;
      setUp =
          setUp.with(
              "spilling",
              "spark.shuffle.spill.numElementsForceSpillThreshold",
              String.valueOf(rows));
    }
    spark = LocalSpark.start(setUp, scratch);
    spark.sc().addSparkListener(meter);
    session = LocalSpark.session(spark);
    session.conf().set("spark.sql.caseSensitive", false);
    session.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
    session.conf().set("spark.sql.shuffle.partitions", partitions);
    // Spark merges partitions below 1 MB. At this scale, fewer bytes would then mean fewer tasks
    // than cores.
    session.conf().set("spark.sql.adaptive.coalescePartitions.minPartitionSize", "64k");
    // The next query's files can then reuse these pages, rather than fault in new ones.
    session.conf().set("spark.sql.classic.shuffleDependency.fileCleanup.enabled", true);
    database.register(session);
  }

  /** Runs a query, given by its number. */
  public Outcome run(int query, Contender codec) {
    String text = text(query);
    SwitchedCodec.use(codec.codec());
    long start = System.nanoTime();
    List<Row> rows = session.sql(text).collectAsList();
    long nanos = System.nanoTime() - start;
    try {
      spark.sc().listenerBus().waitUntilEmpty();
    } catch (TimeoutException e) {
      throw new IllegalStateException("Spark's task metrics did not arrive", e);
    }
    return new Outcome(rows, nanos, meter.shuffled.getAndSet(0), meter.spilled.getAndSet(0));
  }

  private static String text(int query) {
    try {
      return IOUtils.resourceToString(
          "io/trino/tpch/queries/q" + query + ".sql",
          StandardCharsets.UTF_8,
          TpchTable.class.getClassLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    spark.close();
  }

  private static final class Meter extends SparkListener {
    final AtomicLong shuffled = new AtomicLong();
    final AtomicLong spilled = new AtomicLong();

    @Override
    public void onTaskEnd(SparkListenerTaskEnd task) {
      TaskMetrics metrics = task.taskMetrics();
      if (metrics != null) {
        shuffled.addAndGet(metrics.shuffleWriteMetrics().bytesWritten());
        spilled.addAndGet(metrics.diskBytesSpilled());
      }
    }
  }
}
