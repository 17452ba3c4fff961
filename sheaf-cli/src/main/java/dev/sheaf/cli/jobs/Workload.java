package dev.sheaf.cli.jobs;

import dev.sheaf.cli.records.Digest;
import dev.sheaf.cli.records.RecordSource;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * A job's input, held as objects in this JVM, so that feeding it to tasks costs next to nothing and
 * involves no serializer. It outlives any one Spark context; closing it frees the records.
 */
public final class Workload implements JobInput, AutoCloseable {
  /** Tasks are serialized even in local mode, so they find their records here by number. */
  private static final Map<Integer, List<Object[]>> OPEN = new ConcurrentHashMap<>();

  private static final AtomicInteger IDS = new AtomicInteger();

  private final int id = IDS.incrementAndGet();
  private final int records;
  private final int period;

  /** Builds {@code records} records, repeating the source as needed, and splits them in order. */
  public Workload(RecordSource source, int records, int tasks) {
    this.records = records;
    period = source.size();
    OPEN.put(
        id,
        IntStream.range(0, tasks)
            .parallel()
            .mapToObj(
                task -> {
                  int from = (int) ((long) records * task / tasks);
                  int to = (int) ((long) records * (task + 1) / tasks);
                  return source.build(from, to - from);
                })
            .toList());
  }

  /**
   * A workload for timed runs, whose objects lie in memory in their order of creation, as a task's
   * fresh records do. A young collection would scatter them, so they are built in an empty young
   * generation and promoted by a full collection, which keeps their order. Any that overflow the
   * young generation are still scattered.
   */
  public static Workload settled(RecordSource source, int records, int tasks) {
    System.gc();
    Workload workload = new Workload(source, records, tasks);
    System.gc();
    return workload;
  }

  @Override
  public int records() {
    return records;
  }

  /** The {@link Digest} of the records. */
  public long digest() {
    return parts(id).parallelStream().mapToLong(Digest::ofAll).sum();
  }

  @Override
  public int period() {
    return period;
  }

  @Override
  public JavaRDD<Object> rdd(JavaSparkContext spark) {
    return rdd(spark, 1);
  }

  /** One partition for each task, which goes through the task's records a number of times. */
  public JavaRDD<Object> rdd(JavaSparkContext spark, int passes) {
    int workload = id;
    List<Integer> tasks =
        IntStream.range(0, parts(id).size() * passes).mapToObj(i -> i / passes).toList();
    return spark.parallelize(tasks, parts(id).size()).flatMap(task -> part(workload, task));
  }

  /** The records as a DataFrame. They must be {@code UnsafeRow}s with this schema. */
  public Dataset<Row> dataFrame(SparkSession session, StructType schema) {
    return SparkShims.dataFrame(
        session, rdd(JavaSparkContext.fromSparkContext(session.sparkContext())), schema);
  }

  private static Iterator<Object> part(int workload, int task) {
    return Arrays.asList(parts(workload).get(task)).iterator();
  }

  private static List<Object[]> parts(int workload) {
    return Objects.requireNonNull(OPEN.get(workload), "The workload is closed");
  }

  @Override
  public void close() {
    OPEN.remove(id);
  }
}
