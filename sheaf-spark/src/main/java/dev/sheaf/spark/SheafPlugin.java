package dev.sheaf.spark;

import dev.sheaf.spark.internal.Settings;
import dev.sheaf.spark.internal.plugin.AdaptiveSizes;
import dev.sheaf.spark.internal.plugin.Adoption;
import dev.sheaf.spark.internal.plugin.SparkInternals;
import dev.sheaf.spark.internal.plugin.StreamingCheckpoints;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.slf4j.LoggerFactory;

/**
 * Turns on Sheaf's serializer and codec on the driver and on every executor: {@code --jars
 * sheaf-spark.jar --conf spark.plugins=dev.sheaf.spark.SheafPlugin}.
 *
 * <p>It leaves {@code spark.serializer} and {@code spark.io.compression.codec} as they are, and
 * whatever outlives the application is still written as they say. So the plug-in can be added or
 * removed between any two runs.
 */
public final class SheafPlugin implements SparkPlugin {
  private static final String SERIALIZER = "serializer";
  private static final String CODEC = "codec";

  /** Called by Spark. */
  public SheafPlugin() {}

  @Override
  public DriverPlugin driverPlugin() {
    return new DriverPlugin() {
      @Override
      public Map<String, String> init(SparkContext spark, PluginContext context) {
        SparkConf conf = context.conf();
        Adoption adoption = Adoption.of(conf);
        // Executors follow this: the settings that reach them may since have been changed.
        Map<String, String> decision =
            Map.of(
                SERIALIZER,
                String.valueOf(adoption.serializer().install()),
                CODEC,
                String.valueOf(adoption.codec().install()),
                Settings.STATUS,
                adoption.toString());
        turnOn(spark.env(), decision);
        Map<String, String> added = new HashMap<>(Map.of(Settings.STATUS, adoption.toString()));
        if (adoption.codec().isOn()) {
          added.putAll(AdaptiveSizes.scaledDefaults(conf));
        }
        added.forEach(conf::set);
        StreamingCheckpoints.watch(spark, added.keySet());
        return decision;
      }
    };
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorPlugin() {
      @Override
      public void init(PluginContext context, Map<String, String> fromDriver) {
        // In local mode the executor lives in the driver, which has done the work.
        if (!context.executorID().equals("driver")) {
          turnOn(SparkEnv.get(), fromDriver);
        }
      }
    };
  }

  private static void turnOn(SparkEnv env, Map<String, String> decision) {
    SparkConf conf = env.conf();
    SparkInternals internals = new SparkInternals(env);
    if (Boolean.parseBoolean(decision.get(SERIALIZER))) {
      internals.replaceSerializer(new SheafSerializer(conf, env.serializer()));
    }
    if (Boolean.parseBoolean(decision.get(CODEC))) {
      internals.replaceCodec(new SheafCodec(conf));
    }
    LoggerFactory.getLogger(SheafPlugin.class).info("Sheaf: {}", decision.get(Settings.STATUS));
  }
}
