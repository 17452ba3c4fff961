package dev.sheaf.spark;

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
  /** Where the driver notes what is on, for the web UI, the event log and programs. */
  static final String STATUS = "spark.sheaf.status";

  /** Called by Spark. */
  public SheafPlugin() {}

  @Override
  public DriverPlugin driverPlugin() {
    return new DriverPlugin() {
      @Override
      public Map<String, String> init(SparkContext spark, PluginContext context) {
        SparkConf conf = context.conf();
        Adoption adoption = turnOn(spark.env());
        if (adoption.codec().isOn()) {
          AdaptiveSizes.scaleDefaults(conf);
        }
        conf.set(STATUS, adoption.toString());
        return Map.of();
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
          turnOn(SparkEnv.get());
        }
      }
    };
  }

  private static Adoption turnOn(SparkEnv env) {
    SparkConf conf = env.conf();
    Adoption adoption = Adoption.of(conf);
    SparkInternals internals = new SparkInternals(env);
    if (adoption.serializer().install()) {
      internals.replaceSerializer(new SheafSerializer(conf, env.serializer()));
    }
    if (adoption.codec().install()) {
      internals.replaceCodec(new SheafCodec(conf));
    }
    LoggerFactory.getLogger(SheafPlugin.class).info("Sheaf: {}", adoption);
    return adoption;
  }
}
