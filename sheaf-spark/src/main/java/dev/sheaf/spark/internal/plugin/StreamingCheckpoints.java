package dev.sheaf.spark.internal.plugin;

import static java.util.stream.Collectors.joining;

import dev.sheaf.spark.internal.ClassNames;
import dev.sheaf.spark.internal.Settings;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;

/**
 * Keeps the plug-in out of DStream checkpoints. A checkpoint holds the settings of the run that
 * wrote it, and the next run uses those in place of its own. So a streaming context gets a copy of
 * the settings without those that the plug-in added, and with {@link #AS_LAUNCHED} in place of the
 * plug-in's name.
 */
public final class StreamingCheckpoints extends SparkListener {
  private static final String PLUGINS = "spark.plugins";
  private static final String SHEAF = ClassNames.PLUGIN;

  /** Spark expands this to what {@code spark-submit} was given, or else to no plug-in. */
  private static final String AS_LAUNCHED = "${system:" + PLUGINS + "}";

  /** URLs of jars on this run's driver. A later run without jars would try to fetch them. */
  private static final String JAR_URLS = "spark.app.initial.jar.urls";

  private static final String STREAMING_EVENTS = "org.apache.spark.streaming.";

  private final SparkConf conf;
  private final Set<String> added;

  private StreamingCheckpoints(SparkConf conf, Set<String> added) {
    this.conf = conf;
    this.added = added;
  }

  /**
   * Starts to watch for streaming contexts.
   *
   * @param added the keys that the plug-in has set
   */
  public static void watch(SparkContext spark, Set<String> added) {
    SparkConf conf = spark.conf();
    String plugins = conf.get(PLUGINS, "");
    if (plugins.contains(AS_LAUNCHED)) { // Executors were not launched with the setting.
      conf.set(
          PLUGINS,
          names(plugins.replace(AS_LAUNCHED, launched())).distinct().collect(joining(",")));
    }
    spark.addSparkListener(new StreamingCheckpoints(conf, added));
  }

  /** Swaps the settings in time: a streaming context posts an event before its first checkpoint. */
  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event.getClass().getName().startsWith(STREAMING_EVENTS)) {
      SparkInternals.replaceStreamingSettings(conf, this::withoutPlugin);
    }
  }

  private SparkConf withoutPlugin() {
    SparkConf saved = conf.clone().remove(JAR_URLS);
    added.forEach(saved::remove);
    // A program that names the plug-in in its own code would lose it at the next restart.
    if (names(launched()).anyMatch(SHEAF::equals)) {
      saved.set(
          PLUGINS,
          names(conf.get(PLUGINS, ""))
              .map(name -> name.equals(SHEAF) ? AS_LAUNCHED : name)
              .collect(joining(",")));
    }
    return saved;
  }

  private static String launched() {
    return System.getProperty(PLUGINS, "");
  }

  private static Stream<String> names(String list) {
    return Settings.split(list).stream();
  }
}
