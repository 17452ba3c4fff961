package dev.sheaf.spark.internal.plugin;

import dev.sheaf.spark.internal.ClassNames;
import dev.sheaf.spark.internal.PrivateMembers;
import dev.sheaf.spark.internal.shuffle.SheafShuffleManager;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.io.CompressionCodec;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerManager;
import org.apache.spark.shuffle.ShuffleManager;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.BlockReplicationPolicy;
import scala.Option;
import scala.reflect.ClassTag$;

/**
 * Every change that Sheaf makes to Spark's private fields. An executor builds its serializer before
 * it fetches any jar, so a jar that comes by {@code --jars} can only replace it afterwards. Each
 * change is verified, and one that had no effect stops the application.
 */
public final class SparkInternals {
  private final SparkEnv env;

  public SparkInternals(SparkEnv env) {
    this.env = env;
  }

  public void replaceSerializer(Serializer serializer) {
    SerializerManager manager = env.serializerManager();
    try {
      Class.forName(Checkpoints.OWNER, false, SparkEnv.class.getClassLoader());
      new PrivateMembers(SparkEnv.class, env).set("serializer", serializer);
      new PrivateMembers(SerializerManager.class, manager).set("defaultSerializer", serializer);
      if (env.serializer() != serializer
          || manager.getSerializer(ClassTag$.MODULE$.Any(), false) != serializer
          || env.blockManager().serializerManager() != manager) {
        throw new IllegalStateException("Spark goes on using its own serializer");
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      throw unsupported(e);
    }
  }

  /**
   * Replaces the codec of shuffles, spills and caches. Spark builds any other from the settings.
   */
  public void replaceCodec(CompressionCodec codec) {
    PrivateMembers manager = new PrivateMembers(SerializerManager.class, env.serializerManager());
    try {
      manager.call("compressionCodec"); // The field is lazy: a later first call would overwrite it.
      manager.set("compressionCodec", codec);
      if (manager.call("compressionCodec") != codec) {
        throw new IllegalStateException("Spark goes on using its own codec");
      }
    } catch (RuntimeException | LinkageError e) {
      throw unsupported(e);
    }
  }

  /** Wraps the policy that picks the peers for a block's copies. */
  void wrapReplicationPolicy(UnaryOperator<BlockReplicationPolicy> wrapper) {
    try {
      PrivateMembers blocks = new PrivateMembers(BlockManager.class, env.blockManager());
      Object policy = Objects.requireNonNull(blocks.get("blockReplicationPolicy"), "no policy yet");
      blocks.set("blockReplicationPolicy", wrapper.apply((BlockReplicationPolicy) policy));
    } catch (RuntimeException | LinkageError e) {
      throw unsupported(e);
    }
  }

  /**
   * Installs Sheaf's shuffle manager. Spark 4 has not built its manager yet, so changing the
   * setting is enough. Spark 3.5 builds it before fetching any jar, so its executors would fail on
   * that setting; there the field is replaced.
   */
  @SuppressWarnings("deprecation") // Its successor is not in Spark 3.5.
  public void replaceShuffleManager() {
    ShuffleManager built = env.shuffleManager();
    if (built == null) {
      // An executor must keep the manager that a later plug-in named on the driver.
      if (Activation.hasSortManager(env.conf())) {
        env.conf().set(Activation.MANAGER, SheafShuffleManager.class.getName());
      }
      return;
    }
    try {
      ShuffleManager manager = new SheafShuffleManager(env.conf(), built);
      new PrivateMembers(SparkEnv.class, env).set("shuffleManager", manager);
      if (env.shuffleManager() != manager) {
        throw new IllegalStateException("Spark goes on using its own shuffle manager");
      }
    } catch (RuntimeException | LinkageError e) {
      throw unsupported(e);
    }
  }

  @SuppressWarnings("deprecation")
  public boolean hasSheafShuffleManager() {
    return env.shuffleManager() instanceof SheafShuffleManager;
  }

  /** Sends the settings to the web UI and the event log again. */
  public static void publishSettings(SparkContext spark) {
    new PrivateMembers(SparkContext.class, spark).call("postEnvironmentUpdate");
  }

  /**
   * Gives the running DStream context settings of its own, if it still shares the application's. By
   * reflection alone, since an application need not have Spark's streaming module.
   */
  static void replaceStreamingSettings(SparkConf shared, Supplier<SparkConf> own) {
    try {
      Class<?> type = Class.forName("org.apache.spark.streaming.StreamingContext");
      Option<?> active = (Option<?>) type.getMethod("getActive").invoke(null);
      if (active.isDefined() && type.getMethod("conf").invoke(active.get()) == shared) {
        new PrivateMembers(type, active.get()).set("conf", own.get());
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("DStream checkpoints will go on naming SheafPlugin", e);
    }
  }

  private static IllegalStateException unsupported(Throwable cause) {
    return new IllegalStateException(
        "SheafPlugin cannot run on this Spark ("
            + org.apache.spark.package$.MODULE$.SPARK_VERSION()
            + "), whose internals differ from those of Apache Spark 3.5 and 4: "
            + cause
            + ". Remove it from spark.plugins. To use Sheaf all the same, put sheaf-spark.jar on"
            + " every node's class path and set spark.serializer="
            + ClassNames.SERIALIZER
            + " and spark.io.compression.codec="
            + ClassNames.CODEC,
        cause);
  }
}
