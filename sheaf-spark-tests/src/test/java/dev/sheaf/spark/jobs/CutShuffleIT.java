package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Shuffles;
import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.spark.support.Totals;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.spark.FetchFailed;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.storage.ShuffleBlockId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A shuffle file that is cut exactly between two joined streams, so that the rest looks whole. */
class CutShuffleIT {
  private static final int COUNT = 100;

  @ParameterizedTest
  @CsvSource({
    "spark.shuffle.checksum.enabled, true",
    "spark.shuffle.checksum.enabled, false",
    "spark.io.encryption.enabled, true"
  })
  void mergedSpillsAreWrittenAgain(String key, String value) throws Exception {
    try (SparkApp spark = spilling().with(key, value).start()) {
      assertRecovers(spark, mergedSpills(spark));
    }
  }

  @Test
  void partitionsThatAreFetchedAsOneAreWrittenAgain() throws Exception {
    try (SparkApp spark = SparkApp.withPlugin().start()) {
      assertRecovers(spark, fetchedAsOne(spark));
    }
  }

  /** Shows that nothing but Sheaf notices. */
  @Test
  void sparkAloneLosesRows() throws IOException {
    try (SparkApp spark = SparkApp.withoutSheaf().start()) {
      JavaRDD<?> rows = fetchedAsOne(spark);
      cutAfterTheFirstStream(spark, rows);

      assertThat(rows.count()).isBetween(1L, COUNT - 1L);
    }
  }

  /** With no Sheaf codec to have the block written again, the job must at least fail. */
  @ParameterizedTest
  @CsvSource({
    "spark.io.compression.codec, lz4",
    "spark.io.compression.codec, lzf",
    "spark.io.compression.codec, snappy",
    "spark.io.compression.codec, zstd",
    "spark.shuffle.compress, false"
  })
  void theSerializerFailsTheJob(String key, String value) throws IOException {
    try (SparkApp spark = spilling().with(key, value).start()) {
      JavaRDD<?> orders = mergedSpills(spark);
      Path file = cutAfterTheFirstStream(spark, orders);
      assertThatThrownBy(orders::count).hasMessageContaining("its file is cut off");

      if (!value.equals("snappy")) { // Which refuses no bytes itself.
        Files.write(file, new byte[0]);
        assertThatThrownBy(orders::count).hasMessageContaining("its file is cut off");
      }
    }
  }

  private static SparkApp spilling() {
    return SparkApp.withPlugin()
        .with("spark.shuffle.sort.bypassMergeThreshold", 0)
        .with("spark.shuffle.spill.numElementsForceSpillThreshold", COUNT / 10);
  }

  private static JavaRDD<Order> mergedSpills(SparkApp spark) {
    return spark
        .orders(COUNT)
        .coalesce(1)
        .keyBy(Order::id)
        .partitionBy(new HashPartitioner(1))
        .values();
  }

  /** Adaptive execution gives all four partitions to one task. */
  private static JavaRDD<Long> fetchedAsOne(SparkApp spark) {
    var ids = spark.sql().range(0, COUNT, 1, 1);
    JavaRDD<Long> merged = ids.repartition(ids.col("id")).javaRDD();
    assertThat(merged.getNumPartitions()).isOne();
    return merged;
  }

  private static void assertRecovers(SparkApp spark, JavaRDD<?> records) throws Exception {
    cutAfterTheFirstStream(spark, records);

    Totals totals = Totals.of(spark, () -> assertThat(records.count()).isEqualTo(COUNT));

    assertThat(totals.failures).singleElement().isInstanceOf(FetchFailed.class);
  }

  private static Path cutAfterTheFirstStream(SparkApp spark, JavaRDD<?> records)
      throws IOException {
    assertThat(records.count()).isEqualTo(COUNT);
    Serializer serializer = Shuffles.behind(records.rdd()).get(0).serializer();
    Path file = Shuffles.files(spark, records.rdd()).get(0);
    byte[] bytes = Files.readAllBytes(file);
    for (int size = 1; size < bytes.length; size++) {
      byte[] start = Arrays.copyOf(bytes, size);
      if (looksWhole(start, serializer)) {
        return Files.write(file, start);
      }
    }
    throw new AssertionError("The file is one stream");
  }

  private static boolean looksWhole(byte[] block, Serializer serializer) {
    try (InputStream in =
        SparkEnv.get()
            .serializerManager()
            .wrapStream(new ShuffleBlockId(0, 0, 0), new ByteArrayInputStream(block))) {
      return serializer.newInstance().deserializeStream(in).asKeyValueIterator().size() > 0;
    } catch (IOException | RuntimeException e) {
      return false;
    }
  }
}
