package dev.sheaf.cli.jobs;

import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.UnsafeRowSerializer;
import org.apache.spark.sql.types.StructType;

/** Repartitions a DataFrame. Its rows bypass {@code spark.serializer}. */
final class DataFrameJob extends TimedJob {
  private final int partitions;
  private final StructType schema;

  DataFrameJob(int partitions, StructType schema) {
    super("DataFrame shuffle into " + partitions + " partitions");
    this.partitions = partitions;
    this.schema = schema;
  }

  @Override
  String serializer(JavaSparkContext spark) {
    return UnsafeRowSerializer.class.getName();
  }

  static SparkSession newSession() {
    SparkSession session = SparkSession.builder().getOrCreate().newSession();
    // JSON keys may differ in case alone.
    session.conf().set("spark.sql.caseSensitive", true);
    // An adaptive plan would run its first stages as it is prepared, before the clock starts.
    session.conf().set("spark.sql.adaptive.enabled", false);
    return session;
  }

  @Override
  @SuppressWarnings("unchecked")
  Run prepare(JavaSparkContext spark, JobInput input) {
    SparkSession session = newSession();
    // A shuffle by key, as in a join, does not sort its input either.
    session.conf().set("spark.sql.execution.sortBeforeRepartition", false);
    int period = input.period();
    int count = partitions;
    JavaRDD<Object> spread =
        input.rdd(spark).mapPartitions(part -> new SpreadRepeats<>(part, period, count));
    JavaRDD<?> rows =
        SparkShims.dataFrame(session, spread, schema)
            .repartition(partitions)
            .queryExecution()
            .toRdd()
            .toJavaRDD();
    return new ShuffleRun((JavaRDD<Object>) rows);
  }
}
