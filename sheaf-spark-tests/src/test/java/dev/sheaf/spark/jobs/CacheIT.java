package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.spark.support.Witness;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.storage.BlockStatus;
import org.apache.spark.storage.RDDBlockId;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Option;

class CacheIT {
  /** Records of 1 KB that do not compress: twice what the storage memory set below holds. */
  private static final int OVERSIZED = 16_000;

  @RegisterExtension
  static final SparkApp spark =
      new SparkApp()
          .with("spark.testing.memory", 8 << 20)
          .with("spark.testing.reservedMemory", 0)
          .with("spark.memory.fraction", 1)
          .with("spark.memory.offHeap.enabled", true)
          .with("spark.memory.offHeap.size", "16m");

  record Blob(int id, List<Long> noise) {
    static Blob of(int id) {
      return new Blob(id, new Random(id).longs(128).boxed().toList());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"MEMORY_ONLY_SER", "MEMORY_AND_DISK_SER", "DISK_ONLY", "OFF_HEAP"})
  void laterScansReadWhatSheafWrote(String level) {
    int count = 20_000;
    LongAccumulator computed = spark.context().sc().longAccumulator();
    JavaRDD<Object> cached =
        spark
            .orders(count + 1)
            .<Object>map(
                order -> {
                  computed.add(1);
                  return order.id() == count ? new Witness() : order;
                })
            .persist(StorageLevel.fromString(level));

    for (int scan = 0; scan < 2; scan++) {
      List<Object> values = cached.collect();
      assertThat(values.subList(0, count)).isEqualTo(Order.first(count));
      assertThat(((Witness) values.get(count)).callersOfSheaf()).contains("BlockManager");
    }
    assertThat(computed.sum()).isEqualTo(count + 1);
    cached.unpersist(true);
  }

  @Test
  void aScanMayStopEarly() {
    JavaRDD<Order> cached = spark.orders(20_000).persist(StorageLevels.DISK_ONLY);

    assertThat(cached.take(3)).isEqualTo(Order.first(3));
    assertThat(status(cached).get().diskSize()).isPositive();
  }

  @Test
  void aSourceMayReuseItsRecords() {
    JavaRDD<Text> cached =
        spark
            .orders(2_000)
            .glom()
            .flatMap(
                orders -> {
                  Text text = new Text();
                  return orders.stream().map(order -> overwrite(text, order)).iterator();
                })
            .persist(StorageLevels.MEMORY_ONLY_SER);

    assertThat(cached.map(Text::toString).collect())
        .isEqualTo(Order.first(2_000).stream().map(Order::customer).toList());
    cached.unpersist(true);
  }

  /** Spark points the open stream at a file and carries on writing. */
  @Test
  void aBlockThatOutgrowsMemoryMovesToDisk() {
    JavaRDD<Blob> cached = oversized().persist(StorageLevels.MEMORY_AND_DISK_SER);

    assertThat(intactIds(cached)).isEqualTo(oversizedIds());
    assertThat(status(cached).get().memSize()).isZero();
    assertThat(status(cached).get().diskSize()).isGreaterThan(8 << 20);
    assertThat(intactIds(cached)).isEqualTo(oversizedIds());
    cached.unpersist(true);
  }

  /** Spark closes the stream, decodes what it holds, and closes it again when the task ends. */
  @Test
  void aBlockThatOutgrowsMemoryAndHasNoDiskIsHandedBack() {
    JavaRDD<Blob> cached = oversized().persist(StorageLevels.MEMORY_ONLY_SER);

    assertThat(intactIds(cached)).isEqualTo(oversizedIds());
    assertThat(status(cached).isEmpty()).as("the block was not stored").isTrue();
    cached.unpersist(true);
  }

  private static List<Integer> oversizedIds() {
    return IntStream.range(0, OVERSIZED).boxed().toList();
  }

  private static JavaRDD<Blob> oversized() {
    return spark.context().parallelize(oversizedIds(), 1).map(Blob::of);
  }

  private static List<Integer> intactIds(JavaRDD<Blob> blobs) {
    return blobs.filter(blob -> blob.equals(Blob.of(blob.id()))).map(Blob::id).collect();
  }

  private static Option<BlockStatus> status(JavaRDD<?> rdd) {
    return spark.context().env().blockManager().getStatus(new RDDBlockId(rdd.id(), 0));
  }

  private static Text overwrite(Text text, Order order) {
    text.set(order.customer());
    return text;
  }
}
