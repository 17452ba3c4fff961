package dev.sheaf.spark;

import dev.sheaf.internal.Engine;
import dev.sheaf.internal.codec.Codecs;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkConf;
import scala.Tuple2;

/** The few values of a {@link SparkConf} that Sheaf uses. They travel with every shuffle stage. */
final class Settings implements Serializable {
  private static final long serialVersionUID = 1;

  private static final String DESCRIPTIONS = "spark.sheaf.descriptions";
  private static final String WRITE_AHEAD_LOG = "spark.streaming.receiver.writeAheadLog.enable";

  /** Every task has its own copy of the serializer, but they share warm streams. */
  private static final Map<Map<String, String>, Engine> ENGINES = new ConcurrentHashMap<>();

  private final TreeMap<String, String> values = new TreeMap<>();

  private Settings() {}

  static Settings from(SparkConf conf) {
    Settings settings = new Settings();
    // A write-ahead log is read by the next version of the application, whose classes may differ.
    String descriptions =
        conf.get(DESCRIPTIONS, conf.getBoolean(WRITE_AHEAD_LOG, false) ? "full" : "brief");
    if (!descriptions.equals("full") && !descriptions.equals("brief")) {
      throw new IllegalArgumentException(
          DESCRIPTIONS + " must be full or brief, not \"" + descriptions + "\"");
    }
    settings.values.put(DESCRIPTIONS, descriptions);
    if (!conf.get(KryoRegistrators.KEY, "").isBlank()) {
      for (Tuple2<String, String> entry : conf.getAll()) {
        if (entry._1().startsWith("spark.kryo")) {
          settings.values.put(entry._1(), entry._2());
        }
      }
    }
    return settings;
  }

  Engine engine() {
    return ENGINES.computeIfAbsent(values, Settings::newEngine);
  }

  private static Engine newEngine(Map<String, String> values) {
    Codecs.Source registered =
        values.containsKey(KryoRegistrators.KEY)
            ? new KryoRegistrators(values)
            : Codecs.Source.NONE;
    return new Engine(
        new Codecs(Codecs.Source.NONE, registered), "brief".equals(values.get(DESCRIPTIONS)));
  }
}
