package dev.sheaf.tune.internal.events;

import static dev.sheaf.tune.internal.Figures.MB;
import static dev.sheaf.tune.internal.Figures.UNKNOWN;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sheaf.tune.internal.Figures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The few settings that advice needs. The rest of a job's configuration is private: it is dropped.
 */
public final class Settings {
  static final Settings NONE = new Settings(Map.of(), UNKNOWN);

  /** Settings whose values are sizes, numbers or class names, and so may be shown. */
  public static final List<String> SHOWN =
      List.of(
          "spark.executor.memory",
          "spark.executor.memoryOverhead",
          "spark.executor.cores",
          "spark.driver.memory",
          "spark.driver.memoryOverhead",
          "spark.task.cpus",
          "spark.memory.fraction",
          "spark.memory.storageFraction",
          "spark.memory.offHeap.enabled",
          "spark.memory.offHeap.size",
          "spark.serializer",
          "spark.io.compression.codec");

  private static final List<String> PRIVATE =
      List.of(
          "spark.master",
          "spark.plugins",
          "spark.executor.memoryOverheadFactor",
          "spark.yarn.executor.memoryOverhead",
          "spark.executor.extraJavaOptions",
          "spark.executor.defaultJavaOptions",
          "spark.driver.extraJavaOptions",
          "spark.driver.defaultJavaOptions");

  private static final Pattern VERSION = Pattern.compile("(\\d{1,4})(?:\\.(\\d{1,4}))?");
  private static final Pattern DECIMAL = Pattern.compile("\\d*\\.?\\d+");

  private final Map<String, String> values;
  private final double jdk;

  private Settings(Map<String, String> values, double jdk) {
    this.values = values;
    this.jdk = jdk;
  }

  static Settings of(JsonNode environment) {
    Map<String, String> values = new HashMap<>();
    JsonNode properties = environment.path("Spark Properties");
    Stream.concat(SHOWN.stream(), PRIVATE.stream())
        .forEach(key -> values.put(key, properties.path(key).asText("").strip()));
    String java = environment.path("JVM Information").path("Java Version").asText("");
    return new Settings(values, versionPart(java, java.startsWith("1.") ? 1 : 0));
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
    return Figures.or(Figures.parseSize(get(key), MB), unset(key, byDefault));
  }

  private double unset(String key, double byDefault) {
    return logged() && get(key).isEmpty() ? byDefault : UNKNOWN;
  }
}
