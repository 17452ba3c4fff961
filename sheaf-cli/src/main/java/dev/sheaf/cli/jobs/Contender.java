package dev.sheaf.cli.jobs;

import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;

/**
 * One way to set up Spark's serialization.
 *
 * @param name what tables call it
 * @param serializer the value of {@code spark.serializer}
 * @param settings any other settings that differ from Spark's defaults
 */
public record Contender(String name, String serializer, Map<String, String> settings) {
  public static final Contender JAVA = new Contender("Java", JavaSerializer.class.getName());
  public static final Contender KRYO = new Contender("Kryo", KryoSerializer.class.getName());
  public static final Contender SHEAF = new Contender("Sheaf", "dev.sheaf.spark.SheafSerializer");

  /** A serializer at its defaults. */
  public Contender(String name, String serializer) {
    this(name, serializer, Map.of());
  }

  /** A configuration that holds these settings and no others. */
  public SparkConf conf() {
    SparkConf conf = new SparkConf(false).set("spark.serializer", serializer);
    settings.forEach(conf::set);
    return conf;
  }
}
