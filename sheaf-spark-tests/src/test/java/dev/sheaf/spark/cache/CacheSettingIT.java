package dev.sheaf.spark.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.support.DriverOnlyPlugin;
import dev.sheaf.spark.support.SparkApp;
import java.io.IOException;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatchSerializer;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.junit.jupiter.api.Test;

/** Who chooses the cache serializer, in contexts that follow one another in one JVM. */
class CacheSettingIT {
  private static final String KEY = "spark.sql.cache.serializer";
  private static final String SPARKS = DefaultCachedBatchSerializer.class.getName();
  private static final String SHEAFS = "dev.sheaf.spark.SheafCacheSerializer";

  /** Names a serializer as it starts, unless it finds one named. */
  public static final class LaterPlugin extends DriverOnlyPlugin {
    @Override
    protected void start(SparkContext spark, SparkConf conf) {
      conf.setIfMissing(KEY, SPARKS);
    }
  }

  @Test
  void thePluginChoosesOnlyForItsOwnContextAndIfNobodyElseDoes() throws IOException {
    String off = "cache off (" + KEY + "=" + SPARKS + ")";
    String both = SparkApp.PLUGIN + "," + LaterPlugin.class.getName();

    assertUses(SparkApp.withPlugin().with(KEY, SPARKS), SPARKS, off);
    assertUses(SparkApp.withPlugin(), SHEAFS, "cache on");
    assertUses(SparkApp.withPlugin().with("spark.plugins", both), SPARKS, off);
  }

  private static void assertUses(SparkApp app, String serializer, String status)
      throws IOException {
    try (SparkApp spark = app.start()) {
      Dataset<Long> cached = spark.sql().range(9).cache();
      InMemoryRelation cache = (InMemoryRelation) cached.queryExecution().optimizedPlan();

      assertThat(cache.cacheBuilder().serializer().getClass()).hasToString("class " + serializer);
      assertThat(spark.sql().conf().get("spark.sheaf.status")).endsWith(status);
    }
  }
}
