package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.spark.support.Wire;
import dev.sheaf.spark.support.Witness;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.StorageLevels;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import scala.Tuple2;

class CheckpointIT {
  private static final int COUNT = 8_000;

  @RegisterExtension
  static final SparkApp spark = new SparkApp().with("spark.checkpoint.compress", false);

  @Test
  void aReliableCheckpointIsASheafStreamPerPartition() throws IOException {
    JavaRDD<Order> orders = spark.orders(COUNT);
    orders.checkpoint();
    assertThat(orders.count()).isEqualTo(COUNT);

    Path directory = Path.of(URI.create(orders.getCheckpointFile().get()));
    assertThat(Wire.read(Files.readAllBytes(directory.resolve("part-00000"))))
        .isEqualTo(Order.first(COUNT / SparkApp.MAP_TASKS));
    assertThat(orders.collect()).isEqualTo(Order.first(COUNT));
  }

  @Test
  void aReliableCheckpointMayHaveEmptyPartitions() {
    JavaRDD<Witness> witnesses = spark.orders(1).map(order -> new Witness());
    witnesses.checkpoint();
    assertThat(witnesses.count()).isOne();

    assertThat(witnesses.collect())
        .singleElement()
        .satisfies(w -> assertThat(w.callersOfSheaf()).contains("ReliableCheckpointRDD"));
  }

  /**
   * The restored partitioner travels in tasks, so it must be fit to be serialized again. Its own
   * {@code readObject} leaves its class tag null under any serializer but Java's.
   */
  @Test
  void aReliableCheckpointKeepsItsRangePartitioner() {
    JavaPairRDD<Long, Order> sorted = spark.orders(COUNT).keyBy(Order::id).sortByKey();
    sorted.checkpoint();
    assertThat(sorted.count()).isEqualTo(COUNT);

    JavaRDD<Tuple2<Long, Order>> restored =
        spark.context().checkpointFile(sorted.getCheckpointFile().get());

    assertThat(restored.partitioner().get()).isEqualTo(sorted.partitioner().get());
    assertThat(restored.map(Tuple2::_2).collect()).isEqualTo(Order.first(COUNT));
  }

  @Test
  void aSerializedLocalCheckpointKeepsRecords() {
    JavaRDD<Order> orders = spark.orders(COUNT).persist(StorageLevels.MEMORY_AND_DISK_SER);
    orders.rdd().localCheckpoint();
    assertThat(orders.count()).isEqualTo(COUNT);

    List<Order> restored = orders.collect();

    assertThat(orders.isCheckpointed()).isTrue();
    assertThat(restored).isEqualTo(Order.first(COUNT));
  }
}
