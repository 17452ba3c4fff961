package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.support.ChildJvm;
import dev.sheaf.spark.support.ChildJvmClusterManager;
import dev.sheaf.spark.support.Executors;
import dev.sheaf.spark.support.Money;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.spark.support.UserJar;
import dev.sheaf.spark.support.Witness;
import dev.sheaf.sql.Expression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.BlockManagerMaster;
import org.apache.spark.storage.RDDBlockId;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Two executors in their own JVMs, which share nothing with the driver or each other but bytes. */
class ClusterIT {
  @RegisterExtension
  static final SparkApp spark =
      new SparkApp()
          .with("spark.master", ChildJvmClusterManager.MASTER)
          .with("spark.kryo.registrator", Money.Registrator.class.getName())
          .with("spark.shuffle.readHostLocalDisk", false)
          .with("spark.task.maxFailures", 1)
          .with("spark.locality.wait", 0);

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
  void tasksRunInTheOtherJvms() {
    assertThat(spark.orders(8).map(order -> ProcessHandle.current().pid()).collect())
        .hasSize(8)
        .isSubsetOf(executors.running().stream().map(ChildJvm::pid).toList());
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
        spark.orders(400).map(ClusterIT::ticket).persist(StorageLevels.MEMORY_ONLY_2);

    assertThat(tickets.map(Object::toString).collect())
        .isEqualTo(Order.first(400).stream().map(order -> "ticket " + order.id()).toList());
    BlockManagerMaster blocks = spark.context().env().blockManager().master();
    for (int partition = 0; partition < SparkApp.MAP_TASKS; partition++) {
      assertThat(blocks.getLocations(new RDDBlockId(tickets.id(), partition)).size()).isEqualTo(2);
    }
  }

  @Test
  void aBroadcastReachesTheExecutors() {
    Broadcast<List<Object>> values =
        spark.context().broadcast(List.of(new Witness(), Order.first(1_000), new Money(250)));

    List<Object> seen = spark.orders(1).flatMap(order -> values.value().iterator()).collect();

    assertThat(((Witness) seen.get(0)).callersOfSheaf()).contains("TorrentBroadcast", "Executor");
    assertThat(seen.subList(1, 3)).containsExactly(Order.first(1_000), new Money(250));
  }

  @Test
  void aCompiledExpressionRunsOnTheExecutors() {
    Expression<Order> dear = Expression.compile("price > 50 AND note IS NOT NULL", Order.class);
    Broadcast<Expression<Order>> label =
        spark
            .context()
            .broadcast(Expression.compile("upper(customer) || ' ' || year(day)", Order.class));

    assertThat(spark.orders(1_000).filter(dear::test).map(o -> label.value().evaluate(o)).collect())
        .isNotEmpty()
        .isEqualTo(
            Order.first(1_000).stream()
                .filter(o -> o.price() > 50 && o.note() != null)
                .map(o -> "CUSTOMER-" + o.id() % Order.CUSTOMERS + " " + o.day().getYear())
                .toList());
    assertThat(spark.orders(4).map(o -> dear.getClass().isHidden()).collect()).containsOnly(true);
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
