package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.SheafCodec;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Shuffles;
import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.spark.support.Totals;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.LongStream;
import org.apache.spark.FetchFailed;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import scala.Tuple2;

/** Jobs on Sheaf's serializer and codec together. */
class BothPluginsIT {
  private static final int COUNT = 24_000;
  private static final int TASKS = 4;
  private static final CyclicBarrier ALL_STREAMS_FULL = new CyclicBarrier(TASKS);

  @RegisterExtension
  static final SparkApp spark =
      new SparkApp()
          .with("spark.master", "local[" + TASKS + "]")
          .with("spark.io.compression.codec", SheafCodec.class.getName())
          .with("spark.rdd.compress", true)
          .with("spark.shuffle.spill.numElementsForceSpillThreshold", 4_000);

  @ParameterizedTest
  @EnumSource
  void everyWriterCarriesRecordsThroughSpills(ShuffleWriter writer) throws TimeoutException {
    long spilled = spark.bytesSpilledBy(() -> writer.assertCarriesOrders(spark, COUNT));

    assertThat(spilled > 0).isEqualTo(writer != ShuffleWriter.BYPASS);
  }

  /** Above 200 partitions each pair is a frame, which the codec turns into columns. */
  @Test
  void fourHundredPartitions() {
    JavaRDD<Order> shuffled =
        spark.orders(COUNT).keyBy(Order::id).partitionBy(new HashPartitioner(400)).values();

    List<Order> result = new ArrayList<>(shuffled.coalesce(2).collect());

    Shuffles.assertOnSheaf(shuffled.rdd());
    result.sort(Comparator.comparingLong(Order::id));
    assertThat(result).isEqualTo(Order.first(COUNT));
  }

  @Test
  void cachesAndBroadcasts() {
    List<Order> orders = Order.first(COUNT);
    var broadcast = spark.context().broadcast(new ArrayList<>(orders));
    JavaRDD<Order> cached =
        spark
            .orders(COUNT)
            .map(order -> broadcast.value().get((int) order.id()))
            .persist(StorageLevel.DISK_ONLY());

    assertThat(cached.count()).isEqualTo(COUNT);
    assertThat(cached.collect()).isEqualTo(orders);
  }

  enum Damage {
    FIRST_BYTE,
    MIDDLE,
    LAST_BYTE
  }

  @ParameterizedTest
  @EnumSource
  void aDamagedBlockOfObjectsIsComputedAgain(Damage damage) throws Exception {
    JavaRDD<Order> shuffled =
        spark.orders(COUNT).keyBy(Order::id).partitionBy(new HashPartitioner(1)).values();

    assertRecovers(shuffled.filter(Order::isIntact).map(Order::id), damage);
  }

  @Test
  void aDamagedBlockOfRowsIsComputedAgain() throws Exception {
    assertRecovers(spark.sql().range(0, COUNT, 1, 2).repartition(1).javaRDD(), Damage.MIDDLE);
  }

  private static void assertRecovers(JavaRDD<Long> ids, Damage damage) throws Exception {
    assertThat(ids.count()).isEqualTo(COUNT);
    Path file = Shuffles.files(spark, ids.rdd()).get(0);
    byte[] bytes = Files.readAllBytes(file);
    bytes[
            switch (damage) {
              case FIRST_BYTE -> 0;
              case MIDDLE -> bytes.length / 2;
              case LAST_BYTE -> bytes.length - 1;
            }] ^=
        4;
    Files.write(file, bytes);
    List<Long> result = new ArrayList<>();

    Totals totals = Totals.of(spark, () -> result.addAll(ids.collect()));

    assertThat(totals.failures).isNotEmpty().hasOnlyElementsOfType(FetchFailed.class);
    assertThat(totals.shuffledBytes.get()).as("bytes written again").isPositive();
    assertThat(result.stream().sorted().toList())
        .isEqualTo(LongStream.range(0, COUNT).boxed().toList());
  }

  /** Each task writes 400 KB to each of 200 streams, and holds them until the others have too. */
  @Test
  void eightHundredOpenStreamsFitAGigabyte() {
    int perTask = 200 * 500;
    JavaPairRDD<Long, Object> pairs =
        spark
            .context()
            .parallelize(List.of(0, 1, 2, 3), TASKS)
            .flatMap(task -> LongStream.range(0, perTask).boxed().iterator())
            .mapToPair(
                id -> {
                  if (id == perTask - 1) {
                    ALL_STREAMS_FULL.await(2, TimeUnit.MINUTES);
                  }
                  return new Tuple2<>(id, (Object) (id + " pads the record ").repeat(40));
                });
    JavaPairRDD<Long, Object> shuffled = pairs.partitionBy(new HashPartitioner(200));

    assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(1L << 30);
    Shuffles.assertOnSheaf(shuffled.rdd());
    assertThat(shuffled.coalesce(TASKS).count()).isEqualTo((long) TASKS * perTask);
  }
}
