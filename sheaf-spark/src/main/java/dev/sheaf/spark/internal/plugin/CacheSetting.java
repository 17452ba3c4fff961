package dev.sheaf.spark.internal.plugin;

import java.nio.ByteOrder;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.execution.columnar.InMemoryRelation$;

/** Spark's choice of a serializer for {@code df.cache()}. */
public final class CacheSetting {
  public static final String KEY = "spark.sql.cache.serializer";

  /** Given by name, since an application need not have Spark's SQL module. */
  private static final String SHEAF = "dev.sheaf.spark.SheafCacheSerializer";

  private CacheSetting() {}

  static Activation.Part activation(SparkConf conf) {
    if (conf.contains(KEY)) {
      return conf.get(KEY).equals(SHEAF)
          ? Activation.Part.ALREADY_ON
          : Activation.Part.off(conf, KEY);
    }
    return ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN)
        ? Activation.Part.INSTALL
        : new Activation.Part(false, "this machine is big-endian");
  }

  public static void install(SparkConf conf) {
    conf.set(KEY, SHEAF);
    forgetSerializer();
  }

  /**
   * Clears Spark's cached serializer, which would otherwise serve all later contexts of the JVM.
   */
  public static void forgetSerializer() {
    try {
      InMemoryRelation$.MODULE$.clearSerializer();
    } catch (NoClassDefFoundError withoutSql) {
      // There is no serializer to forget.
    }
  }
}
