package dev.sheaf.tune.internal.events;

import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.UNKNOWN;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sheaf.tune.internal.NanMath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The few settings that advice needs. The rest of a job's configuration is private: it is dropped.
 */
public final class JobSettings {
  static final JobSettings NONE = new JobSettings(Map.of(), UNKNOWN);

  /** What Sheaf's plug-in turned on, in its own words. */
  public static final String SHEAF_STATUS = "spark.sheaf.status";

  /** Settings that a job's code can change as it runs. Each stage's properties have them. */
  private static final List<String> SQL =
      List.of(
          "spark.sql.shuffle.partitions",
          "spark.sql.files.maxPartitionBytes",
          "spark.sql.autoBroadcastJoinThreshold",
          "spark.sql.adaptive.enabled",
          "spark.sql.adaptive.advisoryPartitionSizeInBytes",
          "spark.sql.adaptive.coalescePartitions.enabled",
          "spark.sql.adaptive.coalescePartitions.initialPartitionNum",
          "spark.sql.adaptive.coalescePartitions.minPartitionSize",
          "spark.sql.adaptive.forceOptimizeSkewedJoin",
          "spark.sql.adaptive.skewJoin.enabled",
          "spark.sql.adaptive.skewJoin.skewedPartitionFactor",
          "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes");

  private static final String STREAMING = "sql.streaming.queryId";

  /** Settings whose values are sizes, numbers, switches or class names, and so may be shown. */
  public static final List<String> SHOWN =
      Stream.concat(
              Stream.of(
                  SHEAF_STATUS,
                  "spark.executor.memory",
                  "spark.executor.memoryOverhead",
                  "spark.executor.memoryOverheadFactor",
                  "spark.executor.minMemoryOverhead",
                  "spark.executor.pyspark.memory",
                  "spark.kubernetes.memoryOverheadFactor",
                  "spark.yarn.executor.memoryOverhead",
                  "spark.mesos.executor.memoryOverhead",
                  "spark.executor.cores",
                  "spark.driver.memory",
                  "spark.driver.memoryOverhead",
                  "spark.driver.maxResultSize",
                  "spark.task.cpus",
                  "spark.default.parallelism",
                  "spark.memory.fraction",
                  "spark.memory.storageFraction",
                  "spark.memory.offHeap.enabled",
                  "spark.memory.offHeap.size",
                  "spark.memory.useLegacyMode",
                  "spark.cleaner.periodicGC.interval",
                  "spark.shuffle.spill.numElementsForceSpillThreshold",
                  "spark.shuffle.manager",
                  "spark.serializer",
                  "spark.io.compression.codec"),
              SQL.stream())
          .toList();

  private static final List<String> PRIVATE =
      List.of(
          "spark.master",
          "spark.plugins",
          "spark.kubernetes.resource.type",
          "spark.yarn.isPython",
          "spark.executor.extraJavaOptions",
          "spark.executor.defaultJavaOptions",
          "spark.driver.extraJavaOptions",
          "spark.driver.defaultJavaOptions");

  private static final Pattern VERSION = Pattern.compile("(\\d{1,4})(?:\\.(\\d{1,4}))?");
  private static final Pattern DECIMAL = Pattern.compile("\\d*\\.?\\d+");

  private final Map<String, String> values;
  private final double jdk;

  private JobSettings(Map<String, String> values, double jdk) {
    this.values = values;
    this.jdk = jdk;
  }

  static JobSettings of(JsonNode environment) {
    Map<String, String> values = new HashMap<>();
    JsonNode properties = environment.path("Spark Properties");
    Stream.concat(SHOWN.stream(), PRIVATE.stream())
        .forEach(key -> values.put(key, properties.path(key).asText("").strip()));
    String java = environment.path("JVM Information").path("Java Version").asText("");
    return new JobSettings(values, versionPart(java, java.startsWith("1.") ? 1 : 0));
  }

  /** Whether a stage's property is one that {@link #with} reads. */
  static boolean perStage(String key) {
    return SQL.contains(key) || key.equals(STREAMING);
  }

  /** These settings, under a stage's properties. */
  JobSettings with(JsonNode properties) {
    if (!logged()) {
      return this;
    }
    Map<String, String> all = new HashMap<>(values);
    properties
        .properties()
        .forEach(set -> all.put(set.getKey(), set.getValue().asText("").strip()));
    return all.equals(values) ? this : new JobSettings(all, jdk);
  }

  static double versionPart(String version, int index) {
    Matcher parts = VERSION.matcher(version);
    return parts.lookingAt() && parts.group(index + 1) != null
        ? Integer.parseInt(parts.group(index + 1))
        : UNKNOWN;
  }

  /** Whether the log held the job's configuration. */
  public boolean logged() {
    return !values.isEmpty();
  }

  /** The driver's feature release, such as 17. */
  public double jdk() {
    return jdk;
  }

  /** Empty if unset. */
  public String get(String key) {
    return values.getOrDefault(key, "");
  }

  /** The value, or the default if the configuration is known not to set it. */
  public double number(String key, double byDefault) {
    String value = get(key);
    return DECIMAL.matcher(value).matches() ? Double.parseDouble(value) : unset(key, byDefault);
  }

  /** Likewise in bytes, for a setting whose bare numbers are megabytes. */
  public double memory(String key, double byDefault) {
    return NanMath.or(NanMath.parseSize(get(key), MB), unset(key, byDefault));
  }

  /** Likewise, for a setting whose bare numbers are bytes. */
  public double bytes(String key, double byDefault) {
    return NanMath.or(NanMath.parseSize(get(key), 1), unset(key, byDefault));
  }

  public boolean enabled(String key, boolean byDefault) {
    return get(key).isEmpty() ? byDefault : get(key).equalsIgnoreCase("true");
  }

  /** The cores that one task takes. */
  public double taskCpus() {
    return Math.max(1, NanMath.or(number("spark.task.cpus", 1), 1));
  }

  /** The memory that Spark manages outside the heap. */
  public double offHeap() {
    return enabled("spark.memory.offHeap.enabled", false)
        ? NanMath.or(bytes("spark.memory.offHeap.size", 0), 0)
        : 0;
  }

  /** Whether these are a streaming query's, whose checkpoint fixes its partitions. */
  public boolean streaming() {
    return !get(STREAMING).isEmpty();
  }

  private double unset(String key, double byDefault) {
    return logged() && get(key).isEmpty() ? byDefault : UNKNOWN;
  }
}
