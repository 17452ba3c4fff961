package dev.sheaf.spark;

import dev.sheaf.spark.internal.Settings;
import dev.sheaf.spark.internal.plugin.Activation;
import dev.sheaf.spark.internal.plugin.CacheSetting;
import dev.sheaf.spark.internal.plugin.ReadyExecutors;
import dev.sheaf.spark.internal.plugin.ReplicaPeers;
import dev.sheaf.spark.internal.plugin.SparkInternals;
import dev.sheaf.spark.internal.plugin.StreamingCheckpoints;
import dev.sheaf.spark.internal.shuffle.PlanKeepingCodec;
import dev.sheaf.spark.internal.shuffle.SheafShuffleManager;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.slf4j.LoggerFactory;

/** What {@link SheafPlugin} does as the driver and each executor start. */
final class Startup {
  private static final String SERIALIZER = "serializer";
  private static final String CODEC = "codec";
  private static final String SHUFFLE = "shuffle";

  private Startup() {}

  static final class OnDriver implements DriverPlugin {
    private final ReadyExecutors ready = new ReadyExecutors();
    private Runnable onceStarted = () -> {};

    /** The keys of the Spark settings that the plug-in has set. */
    private final Set<String> added = ConcurrentHashMap.newKeySet();

    @Override
    public Map<String, String> init(SparkContext spark, PluginContext context) {
      SparkConf conf = context.conf();
      Activation activation = Activation.of(conf);
      // Executors follow the driver's decision, since their settings may have changed since.
      Map<String, String> decision =
          Map.of(
              SERIALIZER,
              String.valueOf(activation.serializer().install()),
              CODEC,
              String.valueOf(activation.codec().install()),
              SHUFFLE,
              String.valueOf(activation.shuffle().install()),
              Settings.STATUS,
              activation.toString());
      // Settings that were copied from an earlier context may still name Sheaf's manager.
      if (conf.get(Activation.MANAGER, "").equals(SheafShuffleManager.class.getName())) {
        conf.remove(Activation.MANAGER);
      }
      turnOn(spark.env(), decision);
      conf.set(Settings.STATUS, activation.toString());
      added.add(Settings.STATUS);
      if (activation.shuffle().install()) {
        added.add(Activation.MANAGER);
      }
      onceStarted = () -> finishStartup(spark, activation);
      StreamingCheckpoints.watch(spark, added);
      return decision;
    }

    /**
     * Finishes start-up. This is Spark's first call after the driver's block manager has started.
     */
    @Override
    public void registerMetrics(String appId, PluginContext context) {
      ReplicaPeers.install(SparkEnv.get(), ready::receive);
      onceStarted.run();
    }

    /**
     * Installs the cache serializer and corrects the status, once all plug-ins have run. A later
     * plug-in may have set its own cache serializer or, on Spark 4, shuffle manager. Had Sheaf set
     * its cache serializer earlier, that plug-in would have taken it for the user's choice.
     */
    private void finishStartup(SparkContext spark, Activation announced) {
      Activation activation = announced.withCacheOf(spark.conf());
      if (activation.cache().install()) {
        added.add(CacheSetting.KEY);
        CacheSetting.install(spark.conf());
      }
      if (activation.shuffle().install()
          && !new SparkInternals(spark.env()).hasSheafShuffleManager()) {
        activation = activation.withOtherManager(spark.conf());
      }
      if (!activation.equals(announced)) {
        spark.conf().set(Settings.STATUS, activation.toString());
        SparkInternals.publishSettings(spark);
        log(activation.toString());
      }
    }

    @Override
    public void shutdown() {
      if (added.contains(CacheSetting.KEY)) {
        CacheSetting.forgetSerializer();
      }
    }

    @Override
    public Object receive(Object message) {
      return ready.receive(message);
    }
  }

  static final class OnExecutor implements ExecutorPlugin {
    @Override
    public void init(PluginContext context, Map<String, String> fromDriver) {
      // In local mode the executor lives in the driver, which has done the work.
      if (!context.executorID().equals("driver")) {
        turnOn(SparkEnv.get(), fromDriver);
        ReplicaPeers.install(SparkEnv.get(), context::ask);
        ReadyExecutors.announce(context::ask, context.executorID());
      }
    }
  }

  private static void turnOn(SparkEnv env, Map<String, String> decision) {
    SparkConf conf = env.conf();
    SparkInternals internals = new SparkInternals(env);
    if (Boolean.parseBoolean(decision.get(SERIALIZER))) {
      internals.replaceSerializer(new SheafSerializer(conf, env.serializer()));
    }
    if (Boolean.parseBoolean(decision.get(CODEC))) {
      internals.replaceCodec(new PlanKeepingCodec(conf, new SheafCodec(conf)));
    }
    if (Boolean.parseBoolean(decision.get(SHUFFLE))) {
      internals.replaceShuffleManager();
    }
    log(String.valueOf(decision.get(Settings.STATUS)));
  }

  private static void log(String status) {
    LoggerFactory.getLogger(SheafPlugin.class).info("Sheaf: {}", status);
  }
}
