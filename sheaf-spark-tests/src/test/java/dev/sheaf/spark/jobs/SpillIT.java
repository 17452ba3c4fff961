package dev.sheaf.spark.jobs;

import static dev.sheaf.spark.support.Shuffles.collectOnSheaf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.fixtures.ScalaJobs;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Shuffles;
import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.spark.support.Witness;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.serializer.KryoSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import scala.Tuple2;

/** Every task here spills several files, each of several batches. */
class SpillIT {
  private static final int COUNT = 16_000;

  @RegisterExtension
  static final SparkApp spark =
      new SparkApp()
          .with("spark.shuffle.spill.numElementsForceSpillThreshold", 1_000)
          .with("spark.shuffle.spill.batchSize", 300);

  @ParameterizedTest
  @EnumSource(names = {"UNSAFE", "SORT"})
  void aShuffleWriterSpills(ShuffleWriter writer) throws TimeoutException {
    assertThat(spark.bytesSpilledBy(() -> writer.assertCarriesOrders(spark, COUNT))).isPositive();
  }

  @Test
  void aSortSpills() throws TimeoutException {
    JavaPairRDD<Long, Order> sorted = spark.orders(COUNT).keyBy(o -> -o.id()).sortByKey(false, 2);
    List<Order> result = new ArrayList<>();

    long spilled =
        spark.bytesSpilledBy(() -> collectOnSheaf(sorted).forEach(pair -> result.add(pair._2())));

    assertThat(spilled).isPositive();
    assertThat(result).isEqualTo(Order.first(COUNT));
  }

  @Test
  void aGroupingSpills() throws TimeoutException {
    JavaPairRDD<Long, Iterable<Order>> groups =
        spark.orders(COUNT).keyBy(o -> o.id() % 4_000).groupByKey(2);
    List<Tuple2<Long, Iterable<Order>>> result = new ArrayList<>();

    long spilled = spark.bytesSpilledBy(() -> result.addAll(collectOnSheaf(groups)));

    assertThat(spilled).isPositive();
    assertThat(result).hasSize(4_000);
    for (Tuple2<Long, Iterable<Order>> group : result) {
      long id = group._1();
      assertThat(group._2())
          .containsExactlyInAnyOrder(
              Order.of(id), Order.of(id + 4_000), Order.of(id + 8_000), Order.of(id + 12_000));
    }
  }

  @Test
  void aJoinSpills() throws TimeoutException {
    JavaPairRDD<Long, Order> orders = spark.orders(COUNT).keyBy(Order::id);
    JavaPairRDD<Long, Object> others = orders.mapValues(o -> o.id() == 0 ? new Witness() : o.day());
    List<Tuple2<Long, Tuple2<Order, Object>>> result = new ArrayList<>();

    long spilled =
        spark.bytesSpilledBy(() -> result.addAll(collectOnSheaf(orders.join(others, 2))));

    assertThat(spilled).isPositive();
    assertThat(result.stream().map(Tuple2::_1).distinct()).hasSize(COUNT).hasSameSizeAs(result);
    for (Tuple2<Long, Tuple2<Order, Object>> joined : result) {
      Order order = Order.of(joined._1());
      assertThat(joined._2()._1()).isEqualTo(order);
      if (order.id() == 0) {
        assertThat(((Witness) joined._2()._2()).callersOfSheaf()).contains("ExternalAppendOnlyMap");
      } else {
        assertThat(joined._2()._2()).isEqualTo(order.day());
      }
    }
  }

  /** Spark gives this shuffle to Kryo, but the spills of its reduce side to Sheaf. */
  @Test
  void aKryoShuffleOfPrimitivesSpills() throws TimeoutException {
    RDD<Object> sizes = ScalaJobs.groupSizes(spark.context().sc(), COUNT, 4_000);
    List<Object> result = new ArrayList<>();

    long spilled = spark.bytesSpilledBy(() -> result.addAll(sizes.toJavaRDD().collect()));

    assertThat(Shuffles.behind(sizes).get(0).serializer()).isInstanceOf(KryoSerializer.class);
    assertThat(spilled).isPositive();
    assertThat(result).hasSize(4_000).containsOnly(4);
  }
}
