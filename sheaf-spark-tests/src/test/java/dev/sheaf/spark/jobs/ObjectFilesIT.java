package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.spark.SheafFiles;
import dev.sheaf.spark.fixtures.Payment;
import dev.sheaf.spark.fixtures.ScalaFiles;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.store.ObjectFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class ObjectFilesIT {
  @RegisterExtension
  static final SparkApp spark =
      new SparkApp().with("spark.hadoop.mapreduce.input.fileinputformat.split.maxsize", 60_000);

  @TempDir Path folder;
  private String path;

  @BeforeEach
  void nameTheOutput() {
    path = folder.resolve("out").toString();
  }

  private List<Path> parts() throws IOException {
    try (Stream<Path> files = Files.list(Path.of(path))) {
      return files.filter(file -> file.toString().endsWith(".sheaf")).sorted().toList();
    }
  }

  @Test
  void anRddIsCommittedAndReadBackInSplits() throws IOException {
    SheafFiles.save(spark.orders(40_000), path);
    JavaRDD<Order> back = SheafFiles.read(spark.context(), path, Order.class);

    assertThat(Path.of(path, "_SUCCESS")).exists();
    assertThat(parts()).hasSize(SparkApp.MAP_TASKS);
    assertThat(back.getNumPartitions()).isGreaterThan(SparkApp.MAP_TASKS);
    assertThat(back.collect()).isEqualTo(Order.first(40_000));
    assertThat(ObjectFile.at(parts().get(0)).read(Order.class).readObject()).isEqualTo(Order.of(0));
    assertThatThrownBy(() -> SheafFiles.save(spark.orders(1), path))
        .isInstanceOf(FileAlreadyExistsException.class);
  }

  @Test
  void aFilterIsCheckedAtOnceAndRunsInTheTasks() {
    SheafFiles.save(spark.orders(40_000), path);
    String filter = "price < 5 AND customer <> '${user.name}' AND note IS NOT NULL";

    assertThat(SheafFiles.read(spark.context(), path, Order.class, filter).collect())
        .isNotEmpty()
        .isEqualTo(
            Order.first(40_000).stream().filter(o -> o.price() < 5 && o.note() != null).toList());
    assertThatThrownBy(() -> SheafFiles.read(spark.context(), path, Order.class, "prise < 5"))
        .hasMessageContaining("price");
  }

  @Test
  void scalaSavesCaseClassesAndPrimitives() {
    RDD<Payment> payments = ScalaFiles.payments(spark.context().sc());

    assertThat(ScalaFiles.throughFiles(payments, path))
        .containsExactlyInAnyOrderElementsOf(payments.toJavaRDD().collect());
    assertThat(ScalaFiles.intsThroughFiles(spark.context().sc(), path + "-ints"))
        .containsExactlyInAnyOrder(1, 2, 3);
  }

  @Test
  void onlyTrustedClassesAreBuiltAndPartitionsMayBeEmpty() {
    SheafFiles.save(spark.orders(1).map(order -> new Tuple2<>("key", order)), path);

    assertThatThrownBy(() -> SheafFiles.read(spark.context(), path, Tuple2.class).count())
        .hasMessageContaining("spark.sheaf.allow=" + Order.class.getName());
    assertThat(SheafFiles.read(spark.context(), path, Object.class, Order.class).collect())
        .containsExactly(new Tuple2<>("key", Order.of(0)));
  }

  @Test
  void aJobThatFailsLeavesNoFile() throws IOException {
    JavaRDD<Object> records =
        spark
            .orders(100)
            .coalesce(1)
            .map(order -> order.id() == 99 ? Thread.currentThread() : order);

    assertThatThrownBy(() -> SheafFiles.save(records, path))
        .hasStackTraceContaining("java.lang.Thread");
    assertThat(parts()).isEmpty();
    assertThat(Path.of(path, "_SUCCESS")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(ints = {3_000, 0})
  void aCutFileFailsTheJobByNameAndOffset(int size) throws IOException {
    Path file = folder.resolve("orders.sheaf");
    ObjectFile.at(file).write(Order.first(1_000));
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), size));

    assertThatThrownBy(() -> SheafFiles.read(spark.context(), file.toString(), Order.class).count())
        .hasMessageContaining("orders.sheaf at offset " + size + ": the file is cut off");
  }
}
