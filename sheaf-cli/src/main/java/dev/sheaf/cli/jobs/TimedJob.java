package dev.sheaf.cli.jobs;

import dev.sheaf.cli.records.Digest;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.types.StructType;

/** A Spark job that spends its time on serialization: records are only counted at the far end. */
public abstract class TimedJob {
  private final String name;

  TimedJob(String name) {
    this.name = name;
  }

  /** A shuffle of all records. */
  public static TimedJob shuffle(int partitions) {
    return new ShuffleJob(partitions);
  }

  /** A shuffle of a DataFrame, for a workload of {@code UnsafeRow}s with this schema. */
  public static TimedJob dataFrameShuffle(int partitions, StructType schema) {
    return new DataFrameJob(partitions, schema);
  }

  /** Filling a serialized cache, and reading it three times. */
  public static TimedJob cache() {
    return new CacheJob();
  }

  /** The same for {@code df.cache()}, and a workload of {@code UnsafeRow}s with this schema. */
  public static TimedJob dataFrameCache(StructType schema) {
    return new DataFrameCacheJob(schema);
  }

  /**
   * What one run took.
   *
   * @param nanos the time on the wall clock
   * @param bytes the size of the shuffle files or cached blocks, after Spark's codec
   */
  public record Cost(long nanos, long bytes) {}

  /** Runs the job against the clock. */
  public final Cost time(JavaSparkContext spark, JobInput input) {
    try (Run run = checked(spark, input)) {
      long start = System.nanoTime();
      for (int i = 0; i < run.scans(); i++) {
        long count = run.output().count();
        if (count != input.records()) {
          throw new IllegalStateException(
              "%,d of %,d records came back".formatted(count, input.records()));
        }
      }
      long nanos = System.nanoTime() - start;
      return new Cost(nanos, run.bytes());
    }
  }

  /**
   * What one run stored and returned.
   *
   * @param digest the {@link Digest} of the records that came out of the serializer
   * @param bytes as in {@link Cost}
   */
  public record Contents(long digest, long bytes) {}

  /** Runs the job and looks at every record that comes out. */
  public final Contents inspect(JavaSparkContext spark, JobInput input) {
    try (Run run = checked(spark, input)) {
      return new Contents(digest(run.output()), run.bytes());
    }
  }

  /** The {@link Digest} of an RDD's records. */
  public static long digest(JavaRDD<Object> records) {
    return records.mapPartitions(part -> List.of(Digest.ofAll(part)).iterator()).reduce(Long::sum);
  }

  /**
   * Starts a run, and fails if Spark chose another serializer, as it does for some element types.
   */
  private Run checked(JavaSparkContext spark, JobInput input) {
    Run run = prepare(spark, input);
    String wanted = serializer(spark);
    String chosen = run.serializer().getClass().getName();
    if (!chosen.equals(wanted)) {
      throw new IllegalStateException("Spark chose " + chosen + " instead of " + wanted);
    }
    return run;
  }

  /** The class of the serializer that this job is meant to use. */
  String serializer(JavaSparkContext spark) {
    return spark.env().serializer().getClass().getName();
  }

  abstract Run prepare(JavaSparkContext spark, JobInput input);

  @Override
  public final String toString() {
    return name;
  }

  /** One execution. Closing it removes what it stored. */
  interface Run extends AutoCloseable {
    /** The serializer that Spark chose. */
    Object serializer();

    /** The input's records, once they have been through the serializer. */
    JavaRDD<Object> output();

    /** How many times the output is read. */
    int scans();

    /** The bytes stored, once the output has been read. */
    long bytes();

    @Override
    void close();
  }
}
