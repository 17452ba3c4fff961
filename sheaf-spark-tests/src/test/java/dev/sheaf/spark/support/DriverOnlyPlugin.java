package dev.sheaf.spark.support;

import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;

/** Somebody else's plug-in, which does one thing as the driver starts. */
public abstract class DriverOnlyPlugin implements SparkPlugin, DriverPlugin {
  protected abstract void start(SparkContext spark, SparkConf conf);

  @Override
  public final DriverPlugin driverPlugin() {
    return this;
  }

  @Override
  public final ExecutorPlugin executorPlugin() {
    return null;
  }

  @Override
  public final Map<String, String> init(SparkContext spark, PluginContext context) {
    start(spark, context.conf());
    return Map.of();
  }
}
