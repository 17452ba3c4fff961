package dev.sheaf.spark.internal.plugin;

import java.util.HashMap;
import java.util.Map;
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

  /** The scaled value of each size that the user has not set. */
  public static Map<String, String> scaledDefaults(SparkConf conf) {
    Map<String, String> sizes = new HashMap<>();
    // The advisory size falls back on this older key.
    if (!conf.contains(PREFIX + "shuffle.targetPostShuffleInputSize")) {
      sizes.put(PREFIX + "advisoryPartitionSizeInBytes", "24m");
    }
    sizes.put(PREFIX + "coalescePartitions.minPartitionSize", "384k");
    sizes.put(PREFIX + "skewJoin.skewedPartitionThresholdInBytes", "96m");
    sizes.keySet().removeIf(conf::contains);
    return sizes;
  }
}
