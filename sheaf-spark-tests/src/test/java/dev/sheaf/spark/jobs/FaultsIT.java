package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.spark.SheafFiles;
import dev.sheaf.spark.support.Executors;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Shuffles;
import dev.sheaf.spark.support.SmallDisk;
import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.spark.support.Totals;
import java.io.File;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.ExecutorLostFailure;
import org.apache.spark.FetchFailed;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.storage.RDDBlockId;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Faults in a running cluster end in the right result or a clear failure. */
class FaultsIT {
  private static final int COUNT = 40_000;
  private static final int ATTEMPTS = 3;

  private static final SparkApp spark =
      Executors.pluginFromJars()
          .with("spark.task.maxFailures", ATTEMPTS)
          .with("spark.memory.fraction", 0.08) // About 22 MB in an executor.
          .with("spark.buffer.pageSize", "1m")
          .with("spark.rdd.compress", true)
          .with("spark.shuffle.io.maxRetries", 0)
          .with(SmallDisk.SETTING, SmallDisk.class.getName());

  @RegisterExtension static final Executors executors = new Executors(spark);

  @TempDir Path folder;

  /** Collects the ids, which must be all there, and returns what the tasks did. */
  private static Totals assertComplete(JavaRDD<Long> ids) throws Exception {
    List<Long> result = new ArrayList<>();
    Totals totals = Totals.of(spark, () -> result.addAll(ids.collect()));
    assertThat(result.size()).as("records").isEqualTo(COUNT);
    assertThat(result.stream().sorted().toList())
        .isEqualTo(LongStream.range(0, COUNT).boxed().toList());
    return totals;
  }

  private static JavaRDD<Long> intactIds(JavaRDD<Order> orders) {
    return orders.filter(Order::isIntact).map(Order::id);
  }

  private static JavaRDD<Order> shuffle(JavaRDD<Order> orders, int partitions) {
    return orders.keyBy(Order::id).partitionBy(new HashPartitioner(partitions)).values();
  }

  /** Ends the executor that first gets to one order, as {@code kill -9} would. */
  private Function<Order, Order> haltOnceAt(long id) {
    File marker = folder.resolve("halted").toFile();
    return order -> {
      if (order.id() == id && marker.createNewFile()) {
        Runtime.getRuntime().halt(137);
      }
      return order;
    };
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anExecutorDiesInMidShuffle(boolean whileWriting) throws Exception {
    Function<Order, Order> halt = haltOnceAt(COUNT - 100);
    JavaRDD<Order> orders = spark.orders(COUNT);

    Totals totals =
        assertComplete(
            intactIds(whileWriting ? shuffle(orders.map(halt), 4) : shuffle(orders, 4).map(halt)));

    assertThat(totals.failures).hasAtLeastOneElementOfType(ExecutorLostFailure.class);
  }

  @SuppressWarnings("ImmutableEnumChecker")
  enum Damage {
    FLIPPED_BIT(
        bytes -> {
          bytes[bytes.length * 2 / 3] ^= 16;
          return bytes;
        }),
    ZEROED(bytes -> new byte[bytes.length]),
    CUT(bytes -> Arrays.copyOf(bytes, bytes.length / 3)),
    EMPTIED(bytes -> new byte[0]);

    final UnaryOperator<byte[]> change;

    Damage(UnaryOperator<byte[]> change) {
      this.change = change;
    }
  }

  @ParameterizedTest
  @EnumSource
  void aDamagedShuffleFileOfObjectsIsWrittenAgain(Damage damage) throws Exception {
    assertRecovers(intactIds(shuffle(spark.orders(COUNT), 4)), damage);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLIPPED_BIT", "EMPTIED"})
  void aDamagedShuffleFileOfRowsIsWrittenAgain(Damage damage) throws Exception {
    var ids = spark.sql().range(0, COUNT, 1, 2);
    assertRecovers(ids.repartition(4, ids.col("id")).javaRDD(), damage);
  }

  private static void assertRecovers(JavaRDD<Long> ids, Damage damage) throws Exception {
    assertThat(ids.count()).isEqualTo(COUNT);
    Path file = Shuffles.files(spark, ids.rdd()).get(0);
    Files.write(file, damage.change.apply(Files.readAllBytes(file)));

    Totals totals = assertComplete(ids);

    assertThat(totals.failures).hasAtLeastOneElementOfType(FetchFailed.class);
    assertThat(totals.shuffledBytes.get()).as("bytes written again").isPositive();
  }

  /** Each partition is larger than all of an executor's storage memory. */
  @ParameterizedTest
  @ValueSource(strings = {"MEMORY_ONLY_SER", "MEMORY_AND_DISK_SER"})
  void aCacheRunsOutOfMemory(String level) throws Exception {
    JavaRDD<Tuple2<Order, byte[]>> cached =
        spark
            .orders(COUNT)
            .coalesce(2)
            .map(order -> new Tuple2<>(order, noise(order)))
            .persist(StorageLevel.fromString(level));
    JavaRDD<Long> ids =
        intactIds(cached.filter(p -> Arrays.equals(p._2(), noise(p._1()))).map(Tuple2::_1));

    assertThat(assertComplete(ids).failures).isEmpty();
    assertThat(assertComplete(ids).failures).isEmpty();

    var stored =
        spark
            .context()
            .env()
            .blockManager()
            .master()
            .getLocationsAndStatus(new RDDBlockId(cached.id(), 0), "127.0.0.1");
    assertThat(stored.isDefined() && stored.get().status().diskSize() > 0)
        .isEqualTo(stored.isDefined())
        .isEqualTo(level.contains("DISK"));
    cached.unpersist(true);
  }

  private static byte[] noise(Order order) {
    byte[] bytes = new byte[1_500];
    new Random(order.id()).nextBytes(bytes);
    return bytes;
  }

  /** Uses up the heap the first time that it is written. */
  private static final class Greedy implements Serializable {
    private final File marker;

    Greedy(File marker) {
      this.marker = marker;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      if (marker.createNewFile()) {
        out.writeObject(new long[1 << 28]);
      }
      out.defaultWriteObject();
    }
  }

  @Test
  void theHeapRunsOutInTheMiddleOfACachedRecord() throws Exception {
    File marker = folder.resolve("exhausted").toFile();
    JavaRDD<Long> ids =
        intactIds(
            spark
                .orders(COUNT)
                .map(o -> new Tuple2<>(o, o.id() == COUNT - 100 ? new Greedy(marker) : null))
                .persist(StorageLevels.MEMORY_AND_DISK_SER)
                .map(Tuple2::_1));

    assertThat(assertComplete(ids).failures).isNotEmpty();
    assertThat(assertComplete(ids).failures).isEmpty();
  }

  @Test
  void theDiskFillsWhileSaving() throws Exception {
    JavaRDD<Order> orders = spark.orders(COUNT).coalesce(1);
    SheafFiles.save(orders, folder.resolve("whole").toString());
    long size = Files.size(objectFiles().get(0));

    for (long room : new long[] {0, size / 2, size - 1}) {
      String path = SmallDisk.path(folder, room, ATTEMPTS);
      assertThatThrownBy(() -> SheafFiles.save(orders, path))
          .hasStackTraceContaining(SmallDisk.FULL);
      assertThat(Path.of(local(path))).isEmptyDirectory();
    }

    String path = SmallDisk.path(folder, size / 2, 1);
    assertThat(Totals.of(spark, () -> SheafFiles.save(orders, path)).failures).hasSize(1);
    assertComplete(intactIds(SheafFiles.read(spark.context(), local(path), Order.class)));
  }

  private static String local(String path) {
    return URI.create(path).getPath();
  }

  private List<Path> objectFiles() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(".sheaf")).toList();
    }
  }
}
