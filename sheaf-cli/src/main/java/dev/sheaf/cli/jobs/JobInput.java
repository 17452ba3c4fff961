package dev.sheaf.cli.jobs;

import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** Records that are already in memory as objects, wherever the tasks run. */
public interface JobInput {
  /** The number of records. */
  int records();

  /** The number of records after which the data repeats. */
  int period();

  JavaRDD<Object> rdd(JavaSparkContext spark);
}
