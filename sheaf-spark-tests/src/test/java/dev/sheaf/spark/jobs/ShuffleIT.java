package dev.sheaf.spark.jobs;

import static dev.sheaf.spark.support.Shuffles.collectOnSheaf;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.summingLong;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.fixtures.ScalaJobs;
import dev.sheaf.spark.support.Money;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Shuffles;
import dev.sheaf.spark.support.SparkApp;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.Optional;
import org.apache.spark.rdd.RDD;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import scala.Tuple2;

class ShuffleIT {
  private static final int COUNT = 20_000;

  @RegisterExtension
  static final SparkApp spark =
      new SparkApp().with("spark.kryo.registrator", Money.Registrator.class.getName());

  @ParameterizedTest
  @EnumSource
  void everyWriterCarriesRecords(ShuffleWriter writer) {
    writer.assertCarriesOrders(spark, COUNT);
  }

  @ParameterizedTest
  @EnumSource
  void keysAndValuesMayBeNullOrMixed(ShuffleWriter writer) {
    List<Tuple2<Object, Object>> pairs =
        List.of(
            new Tuple2<>(null, "no key"),
            new Tuple2<>("no value", null),
            new Tuple2<>(1, 1L),
            new Tuple2<>(2.5, Order.of(1)),
            new Tuple2<>(Order.of(2), List.of(1, "two")),
            new Tuple2<>(new Tuple2<>(1, "a"), 'c'));

    assertThat(writer.collect(spark.context().parallelizePairs(pairs, 2)))
        .containsExactlyInAnyOrderElementsOf(pairs);
  }

  /** The sort writer is left out: it holds the records themselves, under any serializer. */
  @ParameterizedTest
  @EnumSource(names = {"BYPASS", "UNSAFE"})
  void aSourceMayReuseItsRecords(ShuffleWriter writer) {
    JavaPairRDD<LongWritable, Text> reused =
        spark
            .orders(2_000)
            .glom()
            .flatMapToPair(
                orders -> {
                  Tuple2<LongWritable, Text> pair = new Tuple2<>(new LongWritable(), new Text());
                  return orders.stream().map(order -> overwrite(pair, order)).iterator();
                });

    assertThat(new HashSet<>(writer.collect(reused)))
        .isEqualTo(
            Order.first(2_000).stream()
                .map(o -> new Tuple2<>(new LongWritable(o.id()), new Text(o.customer())))
                .collect(toSet()));
  }

  @ParameterizedTest
  @EnumSource
  void aKryoRegistratorServesShuffles(ShuffleWriter writer) {
    JavaPairRDD<Long, Money> prices =
        spark.orders(500).mapToPair(o -> new Tuple2<>(o.id(), new Money(o.id() * 100)));

    assertThat(writer.collect(prices))
        .hasSize(500)
        .allSatisfy(pair -> assertThat(pair._2()).isEqualTo(new Money(pair._1() * 100)));
  }

  @Test
  void reduceByKey() {
    JavaPairRDD<String, Long> sums = byCustomer().mapValues(Order::id).reduceByKey(Long::sum, 3);

    assertThat(asMap(collectOnSheaf(sums)))
        .isEqualTo(
            Order.first(COUNT).stream()
                .collect(groupingBy(Order::customer, summingLong(Order::id))));
  }

  /** Each key mutates its own zero value, which Spark gets by deserializing one buffer again. */
  @Test
  void aggregateByKey() {
    JavaPairRDD<String, Set<Long>> ids =
        byCustomer()
            .<Set<Long>>aggregateByKey(
                new HashSet<>(),
                3,
                (set, order) -> {
                  set.add(order.id());
                  return set;
                },
                (set, more) -> {
                  set.addAll(more);
                  return set;
                });

    assertThat(asMap(collectOnSheaf(ids)))
        .isEqualTo(
            Order.first(COUNT).stream()
                .collect(groupingBy(Order::customer, mapping(Order::id, toSet()))));
  }

  @Test
  void groupByKey() {
    Map<String, Iterable<Order>> groups = asMap(collectOnSheaf(byCustomer().groupByKey(3)));

    Map<String, List<Order>> expected =
        Order.first(COUNT).stream().collect(groupingBy(Order::customer));
    assertThat(groups).containsOnlyKeys(expected.keySet());
    groups.forEach(
        (customer, group) -> {
          List<Order> orders = new ArrayList<>();
          group.forEach(orders::add);
          orders.sort(Comparator.comparingLong(Order::id));
          assertThat(orders).isEqualTo(expected.get(customer));
        });
  }

  @Test
  void sortByKey() {
    JavaPairRDD<String, Order> sorted = spark.orders(COUNT).keyBy(ShuffleIT::label).sortByKey();

    assertThat(collectOnSheaf(sorted).stream().map(Tuple2::_2).toList())
        .isEqualTo(
            Order.first(COUNT).stream().sorted(Comparator.comparing(ShuffleIT::label)).toList());
  }

  @Test
  void innerJoin() {
    JavaPairRDD<String, Order> firstOrders = spark.orders(Order.CUSTOMERS).keyBy(Order::customer);

    assertThat(new HashSet<>(collectOnSheaf(byCustomer().join(firstOrders, 3))))
        .isEqualTo(
            Order.first(COUNT).stream()
                .map(
                    o ->
                        new Tuple2<>(
                            o.customer(), new Tuple2<>(o, Order.of(o.id() % Order.CUSTOMERS))))
                .collect(toSet()));
  }

  @Test
  void outerJoin() {
    JavaRDD<Order> orders = spark.orders(600);
    JavaPairRDD<Long, Order> even = orders.filter(o -> o.id() % 2 == 0).keyBy(Order::id);
    JavaPairRDD<Long, Order> thirds = orders.filter(o -> o.id() % 3 == 0).keyBy(Order::id);

    assertThat(collectOnSheaf(even.fullOuterJoin(thirds, 3)))
        .hasSize(400)
        .allSatisfy(
            pair -> {
              long id = pair._1();
              assertThat(pair._2()._1())
                  .isEqualTo(Optional.ofNullable(id % 2 == 0 ? Order.of(id) : null));
              assertThat(pair._2()._2())
                  .isEqualTo(Optional.ofNullable(id % 3 == 0 ? Order.of(id) : null));
            });
  }

  @Test
  void aScalaJobOnCaseClasses() {
    RDD<String> totals = ScalaJobs.totalsByAccount(spark.context().sc(), 3_000, 30);

    Shuffles.assertOnSheaf(totals);
    assertThat(totals.toJavaRDD().collect())
        .isEqualTo(IntStream.range(0, 30).mapToObj(i -> i + ": 100 of 1.25 = 125.00").toList());
  }

  private static JavaPairRDD<String, Order> byCustomer() {
    return spark.orders(COUNT).keyBy(Order::customer);
  }

  private static String label(Order order) {
    return order.customer() + "/" + order.id();
  }

  private static Tuple2<LongWritable, Text> overwrite(
      Tuple2<LongWritable, Text> pair, Order order) {
    pair._1().set(order.id());
    pair._2().set(order.customer());
    return pair;
  }

  private static <K, V> Map<K, V> asMap(List<Tuple2<K, V>> pairs) {
    return pairs.stream().collect(toMap(Tuple2::_1, Tuple2::_2));
  }
}
