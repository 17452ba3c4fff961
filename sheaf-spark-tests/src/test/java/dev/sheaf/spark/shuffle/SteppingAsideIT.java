package dev.sheaf.spark.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sheaf.spark.support.DriverOnlyPlugin;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.spark.support.Totals;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.io.CompressionCodec;
import org.apache.spark.io.LZ4CompressionCodec;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.shuffle.sort.io.LocalDiskShuffleDataIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;

/** Where another part of the cluster owns the shuffle, Sheaf says so, and adds no bytes. */
class SteppingAsideIT {
  private static final String OWN = SteppingAsideIT.class.getName() + "$";

  public static final class Manager extends SortShuffleManager {
    public Manager(SparkConf conf) {
      super(conf);
    }
  }

  public static final class Storage extends LocalDiskShuffleDataIO {
    public Storage(SparkConf conf) {
      super(conf);
    }
  }

  /** Spark does not know that its streams can be joined. */
  public static final class Codec implements CompressionCodec {
    private final CompressionCodec lz4;

    public Codec(SparkConf conf) {
      lz4 = new LZ4CompressionCodec(conf);
    }

    @Override
    public OutputStream compressedOutputStream(OutputStream out) {
      return lz4.compressedOutputStream(out);
    }

    @Override
    public InputStream compressedInputStream(InputStream in) {
      return lz4.compressedInputStream(in);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spark.shuffle.manager              | $Manager | true  | serializer off (@), codec on, shuffle off (@)
          spark.shuffle.sort.io.plugin.class | $Storage | true  | serializer on, codec on, shuffle off (@)
          spark.io.compression.codec         | $Codec   | true  | serializer off (@), codec off (@), shuffle off (@)
          spark.sheaf.shuffle.enabled        | false    | true  | serializer on, codec on, shuffle off (@)
          spark.sheaf.shuffle.enabled        | false    | false | serializer off (@), codec on, shuffle off (@)
          spark.shuffle.manager              | SORT     | false | serializer on, codec on, shuffle on
          """)
  void theStatusNamesTheSettingAndBytesDoNotGrow(
      String key, String name, boolean compress, String status) throws Exception {
    String value = name.replace("$", OWN);
    long[] bytes = new long[2];
    for (int plugin = 0; plugin < 2; plugin++) {
      try (SparkApp spark =
          (plugin == 1 ? SparkApp.withPlugin() : SparkApp.withoutSheaf())
              .with("spark.serializer", KryoSerializer.class.getName())
              .with("spark.shuffle.compress", compress)
              .with(key, value)
              .start()) {
        bytes[plugin] = bytesOfShuffle(spark);
        assertThat(spark.context().getConf().get("spark.sheaf.status", ""))
            .isEqualTo(plugin == 1 ? status.replace("@", key + "=" + value) + ", cache on" : "");
      }
    }
    assertThat(bytes[1]).isPositive().isLessThanOrEqualTo(bytes[0]);
  }

  private static long bytesOfShuffle(SparkApp spark) throws Exception {
    JavaRDD<Tuple2<String, Double>> pairs =
        spark
            .orders(30_000)
            .coalesce(1)
            .keyBy(Order::id)
            .mapValues(order -> new Tuple2<>(order.customer(), order.price()))
            .partitionBy(new HashPartitioner(201))
            .values()
            .coalesce(1);
    return Totals.of(spark, () -> assertThat(pairs.count()).isEqualTo(30_000)).shuffledBytes.get();
  }

  /** Names its manager as it starts, after Sheaf has named its own. */
  public static final class LaterPlugin extends DriverOnlyPlugin {
    @Override
    protected void start(SparkContext spark, SparkConf conf) {
      conf.set("spark.shuffle.manager", Manager.class.getName());
    }
  }

  @Test
  void theStatusHasTheManagerThatSparkBuilt() throws Exception {
    assumeTrue(
        System.getProperty("expected.spark.version").startsWith("4"),
        "Spark 3 builds its manager before any plug-in runs");
    try (SparkApp spark =
        SparkApp.withPlugin()
            .with("spark.plugins", SparkApp.PLUGIN + "," + LaterPlugin.class.getName())
            .start()) {
      assertThat(spark.context().getConf().get("spark.sheaf.status"))
          .contains("shuffle off (spark.shuffle.manager=" + Manager.class.getName() + ")");
      assertThat(bytesOfShuffle(spark)).isPositive();
    }
  }
}
