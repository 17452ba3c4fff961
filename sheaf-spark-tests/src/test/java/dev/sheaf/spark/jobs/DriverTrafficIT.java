package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.spark.support.Wire;
import dev.sheaf.spark.support.Witness;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.Partitioner;
import org.apache.spark.api.python.PythonBroadcast;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.BroadcastBlockId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What passes between the driver and tasks: task data, broadcasts and results. */
class DriverTrafficIT {
  @RegisterExtension
  static final SparkApp spark =
      new SparkApp()
          .with("spark.broadcast.blockSize", "16k")
          .with("spark.task.maxDirectResultSize", "16k");

  @Test
  void parallelizedDataGoesThroughSheaf() {
    List<List<String>> callers =
        spark
            .context()
            .parallelize(List.of(new Witness()), 1)
            .map(Witness::callersOfSheaf)
            .collect();

    assertThat(callers.get(0)).contains("ParallelCollectionPartition");
  }

  @Test
  void resultsGoThroughSheaf() {
    Witness result = spark.orders(1).map(order -> new Witness()).collect().get(0);

    assertThat(result.callersOfSheaf()).contains("Executor");
  }

  @Test
  void smallAndLargeResultsArriveWhole() {
    for (int count : new int[] {0, 1, 10, 50_000}) {
      List<Order> orders = Order.first(count);

      assertThat(spark.context().parallelize(orders, 3).collect()).isEqualTo(orders);
    }
  }

  @Test
  void broadcastsGoThroughSheaf() {
    Broadcast<Witness> witness = broadcastAsBytes(new Witness());

    assertThat(spark.orders(1).map(order -> witness.value().callersOfSheaf()).collect().get(0))
        .contains("TorrentBroadcast");
  }

  @Test
  void aBroadcastOfManyPiecesArrivesWhole() {
    Broadcast<Map<Long, Order>> byId =
        broadcastAsBytes(Order.first(20_000).stream().collect(Collectors.toMap(Order::id, o -> o)));

    assertThat(spark.orders(20_000).map(order -> byId.value().get(order.id())).collect())
        .isEqualTo(Order.first(20_000));
  }

  /** Its hooks skip the default field write, and open a second Sheaf stream for the bounds. */
  @Test
  void aRangePartitionerSurvives() {
    Partitioner original =
        spark.orders(1_000).keyBy(Order::customer).sortByKey().partitioner().get();

    Partitioner copy = Wire.roundTrip(original);

    assertThat(copy).isEqualTo(original);
    assertThat(copy.getPartition("customer-9")).isEqualTo(SparkApp.MAP_TASKS - 1);
  }

  /** Its hooks copy a file as raw bytes, and read until the object's data ends. */
  @Test
  void aPythonBroadcastSurvives(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("pickle"), "pickled ".repeat(5_000));
    PythonBroadcast original = new PythonBroadcast(file.toString());

    PythonBroadcast copy = Wire.roundTrip(original);

    try {
      assertThat(Path.of(copy.path())).isNotEqualTo(file).hasSameBinaryContentAs(file);
    } finally {
      // Their finalizers delete the files.
      Reference.reachabilityFence(original);
      Reference.reachabilityFence(copy);
    }
  }

  /** Drops the driver's own object, which tasks in local mode would otherwise be handed. */
  private static <T> Broadcast<T> broadcastAsBytes(T value) {
    Broadcast<T> broadcast = spark.context().broadcast(value);
    spark
        .context()
        .env()
        .blockManager()
        .removeBlock(new BroadcastBlockId(broadcast.id(), ""), false);
    return broadcast;
  }
}
