package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.support.Money;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.spark.support.UserJar;
import dev.sheaf.spark.support.Witness;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.BlockManagerMaster;
import org.apache.spark.storage.RDDBlockId;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** What holds on executors in their own JVMs, however Sheaf was turned on. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ClusterContract {
  private final SparkApp spark;

  ClusterContract(SparkApp spark) {
    this.spark = spark;
  }

  /** Adds the settings that these tests need. */
  static SparkApp prepared(SparkApp spark) {
    return spark
        .with("spark.kryo.registrator", Money.Registrator.class.getName())
        .with("spark.task.maxFailures", 1);
  }

  @BeforeAll
  void addTheUserJar(@TempDir Path directory) throws IOException {
    spark.context().addJar(UserJar.compile(directory, "").path().toString());
  }

  @ParameterizedTest
  @EnumSource
  void everyWriterCarriesRecords(ShuffleWriter writer) {
    writer.assertCarriesOrders(spark, 5_000);
  }

  /** The class is in a jar that executors fetch after they have built their serializer. */
  @ParameterizedTest
  @EnumSource
  void aClassFromAUserJarIsShuffled(ShuffleWriter writer) {
    JavaPairRDD<Long, Object> tickets =
        spark.orders(500).mapToPair(o -> new Tuple2<>(o.id(), ticket(o)));

    assertThat(writer.shuffle(tickets).coalesce(2).mapValues(Object::toString).collect())
        .hasSize(500)
        .allSatisfy(pair -> assertThat(pair._2()).isEqualTo("ticket " + pair._1()));
  }

  /** The other executor reads the block's metadata and records on a thread with no task. */
  @Test
  void aClassFromAUserJarIsReplicated() {
    JavaRDD<Object> tickets =
        spark.orders(400).map(ClusterContract::ticket).persist(StorageLevels.MEMORY_ONLY_2);

    assertThat(tickets.map(Object::toString).collect())
        .isEqualTo(Order.first(400).stream().map(order -> "ticket " + order.id()).toList());
    BlockManagerMaster blocks = spark.context().env().blockManager().master();
    for (int partition = 0; partition < SparkApp.MAP_TASKS; partition++) {
      assertThat(blocks.getLocations(new RDDBlockId(tickets.id(), partition)).size()).isEqualTo(2);
    }
  }

  @Test
  void broadcastsAndResultsGoThroughSheafAndTheRegistrator() {
    Broadcast<List<Object>> values =
        spark.context().broadcast(List.of(new Witness(), Order.first(1_000), new Money(250)));

    List<Object> seen = spark.orders(1).flatMap(order -> values.value().iterator()).collect();

    assertThat(((Witness) seen.get(0)).callersOfSheaf()).contains("TorrentBroadcast", "Executor");
    assertThat(seen.subList(1, 3)).containsExactly(Order.first(1_000), new Money(250));
  }

  /** Only here are the join tables read back from their bytes. */
  @ParameterizedTest
  @ValueSource(strings = {"bigint", "string"})
  void aBroadcastJoin(String keyType) {
    DataFrames.assertBroadcastJoin(spark.sql(), keyType);
  }

  private static Object ticket(Order order) throws ReflectiveOperationException {
    return UserJar.ticket(Thread.currentThread().getContextClassLoader(), (int) order.id());
  }
}
