package dev.sheaf.spark.internal.plugin;

import org.apache.spark.SparkConf;

/**
 * Adaptive execution merges and splits partitions by their compressed size. Sheaf's codec leaves
 * about three eighths of LZ4's bytes, so Spark's defaults are scaled by that much, and a task gets
 * about as many rows as before. Broadcast joins are chosen by uncompressed size, and need no
 * change.
 */
public final class AdaptiveSizes {
  private static final String PREFIX = "spark.sql.adaptive.";

  private AdaptiveSizes() {}

  /** Sets each size that the user has not. */
  public static void scaleDefaults(SparkConf conf) {
    // The advisory size falls back on this older key.
    if (!conf.contains(PREFIX + "shuffle.targetPostShuffleInputSize")) {
      conf.setIfMissing(PREFIX + "advisoryPartitionSizeInBytes", "24m");
    }
    conf.setIfMissing(PREFIX + "coalescePartitions.minPartitionSize", "384k");
    conf.setIfMissing(PREFIX + "skewJoin.skewedPartitionThresholdInBytes", "96m");
  }
}
