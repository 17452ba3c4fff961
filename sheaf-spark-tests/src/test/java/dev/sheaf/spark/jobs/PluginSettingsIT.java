package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.spark.SheafPlugin;
import dev.sheaf.spark.SheafSerializer;
import dev.sheaf.spark.support.DriverOnlyPlugin;
import dev.sheaf.spark.support.Shuffles;
import dev.sheaf.spark.support.SparkApp;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.Map;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** What the plug-in makes of the user's other settings, and of a Spark that it does not know. */
class PluginSettingsIT {
  public static final class OwnSerializer extends KryoSerializer {
    public OwnSerializer(SparkConf conf) {
      super(conf);
    }
  }

  /** With spills and empty partitions, so that Spark merges what the codec wrote. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spark.app.name=defaults                                    | SheafSerializer | c2 | serializer on, codec on
          spark.serializer=dev.sheaf.spark.SheafSerializer           | SheafSerializer | c2 | serializer on, codec on
          spark.io.compression.codec=dev.sheaf.spark.SheafCodec      | SheafSerializer | c2 | serializer on, codec on
          spark.io.encryption.enabled=true                           | SheafSerializer |    | serializer on, codec on
          spark.io.compression.codec=zstd                            | SheafSerializer | 28 | serializer on, codec off (%s)
          spark.io.compression.codec=lz4                             | SheafSerializer | 4c | serializer on, codec off (%s)
          spark.shuffle.unsafe.fastMergeEnabled=false                | SheafSerializer | 4c | serializer on, codec off (%s)
          spark.streaming.receiver.writeAheadLog.enable=true         | JavaSerializer  | c2 | serializer off (%s), codec on
          spark.serializer=dev.sheaf.spark.jobs.PluginSettingsIT$OwnSerializer | OwnSerializer | c2 | serializer off (%s), codec on
          """)
  void theStatusSaysWhatIsInUse(String setting, String serializer, String marker, String status)
      throws IOException {
    try (SparkApp spark =
        SparkApp.withPlugin()
            .with(setting.substring(0, setting.indexOf('=')), setting.replaceAll(".*=", ""))
            .with("spark.shuffle.sort.bypassMergeThreshold", 2)
            .with("spark.shuffle.spill.numElementsForceSpillThreshold", 100)
            .start()) {
      JavaPairRDD<Long, String> shuffled =
          spark
              .orders(1_000)
              .mapToPair(order -> new Tuple2<>(2 * order.id(), order.customer()))
              .partitionBy(new HashPartitioner(4));

      assertThat(shuffled.keys().reduce(Long::sum)).isEqualTo(999_000);
      SparkConf conf = spark.context().getConf();
      assertThat(conf.get("spark.sheaf.status"))
          .isEqualTo(status.formatted(setting) + ", shuffle on, cache on");
      assertThat(Shuffles.behind(shuffled.rdd()).get(0).serializer().getClass().getSimpleName())
          .isEqualTo(serializer);
      if (marker != null) {
        assertThat(Files.readAllBytes(Shuffles.files(spark, shuffled.rdd()).get(0)))
            .startsWith(HexFormat.of().parseHex(marker));
      }
    }
  }

  /** Another plug-in, or the program, may change a setting before an executor starts. */
  @Test
  void anExecutorFollowsTheDriverAndNotItsOwnSettings() throws IOException {
    SheafPlugin plugin = new SheafPlugin();
    Map<String, String> decision;
    // Spark 4 takes no other shuffle manager once it has started.
    try (SparkApp driver =
        SparkApp.withoutSheaf().with("spark.sheaf.shuffle.enabled", false).start()) {
      decision = plugin.driverPlugin().init(driver.context().sc(), contextOf("driver"));
    }
    try (SparkApp executor =
        SparkApp.withoutSheaf()
            .with("spark.streaming.receiver.writeAheadLog.enable", true)
            .start()) {
      plugin.executorPlugin().init(contextOf("1"), decision);

      assertThat(executor.context().env().serializer()).isInstanceOf(SheafSerializer.class);
    }
  }

  private static PluginContext contextOf(String executor) {
    return (PluginContext)
        Proxy.newProxyInstance(
            PluginContext.class.getClassLoader(),
            new Class<?>[] {PluginContext.class},
            (proxy, method, arguments) ->
                method.getName().equals("conf") ? SparkEnv.get().conf() : executor);
  }

  /** Makes Spark into one that no longer takes its serializer from the field that Sheaf sets. */
  public static final class OtherInternals extends DriverOnlyPlugin {
    @Override
    protected void start(SparkContext spark, SparkConf conf) {
      Serializer own = spark.env().serializer();
      SerializerManager manager =
          new SerializerManager(own, conf) {
            @Override
            public Serializer getSerializer(ClassTag<?> tag, boolean autoPick) {
              return own;
            }
          };
      try {
        Field field = SparkEnv.class.getDeclaredField("serializerManager");
        field.setAccessible(true);
        field.set(spark.env(), manager);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(e.getMessage(), e);
      }
    }
  }

  @Test
  void otherInternalsStopTheApplicationAtStartUp() {
    try (SparkApp spark =
        SparkApp.withoutSheaf()
            .with("spark.plugins", OtherInternals.class.getName() + "," + SparkApp.PLUGIN)) {
      assertThatThrownBy(spark::start)
          .hasMessageContainingAll(
              "SheafPlugin cannot run on this Spark",
              System.getProperty("expected.spark.version"),
              "Remove it from spark.plugins");
    }
  }

  @Test
  void aBadSettingStopsTheApplicationAtStartUp() {
    try (SparkApp spark = SparkApp.withPlugin().with("spark.sheaf.codec.text", "gzip")) {
      assertThatThrownBy(spark::start).hasMessageContainingAll("spark.sheaf.codec.text", "gzip");
    }
  }
}
