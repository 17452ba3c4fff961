package dev.sheaf.bench.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/**
 * A Spark job and the settings that it first runs with. Its {@link #main} runs one.
 *
 * @param flags JVM options beside the collector's
 */
public record TuningJob(
    String name,
    String title,
    String collector,
    String flags,
    Map<String, String> settings,
    Body body) {
  /** The sets of jobs, each of which makes one table. */
  public enum Suite {
    /** Each loses time in its stages, and reruns with the first piece of advice alone. */
    STAGES,
    COLLECTOR;

    public List<TuningJob> jobs() {
      return switch (this) {
        case STAGES -> StageJobs.ALL;
        case COLLECTOR -> CollectorJobs.ALL;
      };
    }
  }

  interface Body {
    /** Returns a value that depends on all of the job's output. */
    Object run(JavaSparkContext spark, double scale);
  }

  static TuningJob of(String name, String title, Body body) {
    return new TuningJob(name, title, "G1", "", Map.of("spark.driver.memory", "1g"), body);
  }

  /** A job of SQL statements, whose {@code $rows} is {@code rows} times the scale. */
  static TuningJob sql(String name, String title, long rows, String... statements) {
    return of(
        name,
        title,
        (spark, scale) -> {
          SparkSession session = SparkSession.builder().getOrCreate();
          return Arrays.stream(statements)
              .map(text -> text.replace("$rows", Long.toString(Math.round(rows * scale))))
              .map(text -> session.sql(text).collectAsList())
              .toList();
        });
  }

  public static TuningJob named(String name) {
    return Arrays.stream(Suite.values())
        .flatMap(suite -> suite.jobs().stream())
        .filter(job -> job.name.equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("No job is named " + name));
  }

  /** This job under a collector, with more JVM options. */
  public TuningJob under(String other, String... more) {
    return new TuningJob(name, title, other, flags + " " + String.join(" ", more), settings, body);
  }

  TuningJob with(String key, String value) {
    Map<String, String> all = new TreeMap<>(settings);
    all.put(key, value);
    return new TuningJob(name, title, collector, flags, all, body);
  }

  /** Takes the job and its scale, and its settings as system properties. Prints its result. */
  public static void main(String[] args) {
    Body body = named(args[0]).body;
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf())) {
      System.out.println(body.run(spark, Double.parseDouble(args[1])));
    }
  }

  /** The numbers below {@code count}, each in a partition of its own. */
  static JavaRDD<Integer> parts(JavaSparkContext spark, int count) {
    return spark.parallelize(IntStream.range(0, count).boxed().toList(), count);
  }
}
