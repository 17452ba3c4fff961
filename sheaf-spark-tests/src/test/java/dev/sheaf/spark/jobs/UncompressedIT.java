package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Shuffles;
import dev.sheaf.spark.support.SparkApp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.StorageLevels;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With no codec above them, frames alone mark where blocks end and notice damage. */
class UncompressedIT {
  @RegisterExtension
  static final SparkApp spark =
      new SparkApp()
          .with("spark.shuffle.compress", false)
          .with("spark.shuffle.spill.compress", false)
          .with("spark.rdd.compress", false)
          .with("spark.shuffle.spill.numElementsForceSpillThreshold", 3_000);

  @ParameterizedTest
  @EnumSource
  void everyWriterCarriesRecords(ShuffleWriter writer) {
    writer.assertCarriesOrders(spark, 20_000);
  }

  @Test
  void aSerializedCacheKeepsRecords() {
    JavaRDD<Order> cached = spark.orders(20_000).persist(StorageLevels.MEMORY_ONLY_SER);

    assertThat(cached.collect()).isEqualTo(Order.first(20_000));
  }

  @Test
  void aDamagedShuffleFileFailsTheJob() throws IOException {
    JavaPairRDD<Long, Order> shuffled =
        ShuffleWriter.BYPASS.shuffle(spark.orders(8_000).keyBy(Order::id));
    assertThat(shuffled.count()).isEqualTo(8_000);

    Path file = Shuffles.files(spark, shuffled.rdd()).get(0);
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 3] ^= 1;
    Files.write(file, bytes);

    assertThatThrownBy(shuffled::count)
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("dev.sheaf");
  }
}
