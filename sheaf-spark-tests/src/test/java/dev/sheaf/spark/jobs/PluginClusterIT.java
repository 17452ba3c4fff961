package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.support.Executors;
import dev.sheaf.spark.support.Money;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Shuffles;
import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.spark.support.UserJar;
import dev.sheaf.spark.support.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.storage.RDDBlockId;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The one setting, on executors that get Sheaf by {@code --jars}, while Kryo is still named. */
class PluginClusterIT {
  private static final byte SHEAF_CODEC = (byte) 0xC1;

  @RegisterExtension
  static final SparkApp spark =
      Executors.pluginFromJars()
          .with("spark.serializer", KryoSerializer.class.getName())
          .with("spark.kryo.registrator", Money.Registrator.class.getName())
          .with("spark.shuffle.spill.numElementsForceSpillThreshold", 700)
          .with("spark.task.maxFailures", 1);

  private static Executors executors;

  @TempDir static Path directory;

  @BeforeAll
  static void startExecutors() throws IOException, InterruptedException {
    spark.context().addJar(UserJar.compile(directory.resolve("app"), "").path().toString());
    executors = new Executors(spark, directory);
    executors.add(2);
  }

  @AfterAll
  static void stopExecutors() {
    executors.close();
  }

  @Test
  void executorsHaveSheafFromTheShippedJarAndStillNameKryo() {
    List<String> seen =
        spark
            .orders(8)
            .map(
                order ->
                    String.join(
                        " ",
                        "" + ClassLoader.getSystemResource("dev/sheaf/spark/SheafPlugin.class"),
                        SparkEnv.get().serializer().getClass().getSimpleName(),
                        SparkEnv.get().conf().get("spark.serializer")))
            .collect();

    assertThat(seen).containsOnly("null SheafSerializer " + KryoSerializer.class.getName());
    assertThat(spark.context().getConf().get("spark.sheaf.status"))
        .isEqualTo("serializer on, codec on");
  }

  @ParameterizedTest
  @EnumSource
  void everyWriterCarriesRecordsAndMergesItsSpills(ShuffleWriter writer) {
    writer.assertCarriesOrders(spark, 5_000);
  }

  @Test
  void aDataFrameShuffleGoesThroughTheCodec() throws IOException {
    JavaRDD<Long> ids = spark.sql().range(0, 2_000, 1, 2).repartition(3).javaRDD();

    assertThat(ids.reduce(Long::sum)).isEqualTo(1_999_000);
    assertThat(Shuffles.files(spark, ids.rdd()))
        .hasSize(2)
        .allSatisfy(file -> assertThat(Files.readAllBytes(file)).startsWith(SHEAF_CODEC));
  }

  @Test
  void aBroadcastJoinAndItsResult() {
    DataFrames.assertBroadcastJoin(spark.sql(), "string");
  }

  @Test
  void broadcastsAndResultsGoThroughSheafAndTheRegistrator() {
    Broadcast<List<Object>> values =
        spark.context().broadcast(List.of(new Witness(), Order.first(100), new Money(250)));

    List<Object> seen = spark.orders(1).flatMap(order -> values.value().iterator()).collect();

    assertThat(((Witness) seen.get(0)).callersOfSheaf()).contains("TorrentBroadcast", "Executor");
    assertThat(seen.subList(1, 3)).containsExactly(Order.first(100), new Money(250));
  }

  /** The other executor reads the records on a thread with no task, and so no user's loader. */
  @Test
  void aClassFromAUserJarIsReplicated() {
    JavaRDD<Object> tickets =
        spark
            .orders(400)
            .map(o -> UserJar.ticket(Thread.currentThread().getContextClassLoader(), (int) o.id()))
            .persist(StorageLevels.MEMORY_ONLY_2);

    assertThat(tickets.map(Object::toString).collect())
        .isEqualTo(Order.first(400).stream().map(order -> "ticket " + order.id()).toList());
    RDDBlockId block = new RDDBlockId(tickets.id(), 0);
    assertThat(spark.context().env().blockManager().master().getLocations(block).size())
        .isEqualTo(2);
  }

  @Test
  void executorsLeaveCheckpointsToKryo() {
    JavaRDD<Object> values = spark.orders(1).map(order -> new Witness());
    values.checkpoint();
    assertThat(values.count()).isOne();

    assertThat(((Witness) values.collect().get(0)).callersOfSheaf())
        .contains("Executor")
        .doesNotContain("ReliableCheckpointRDD");
  }
}
