package dev.sheaf.spark.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A Spark application on Sheaf, shared by the tests of one class or started by a single test. */
public final class SparkApp implements BeforeAllCallback, AfterAllCallback, AutoCloseable {
  /** The number of partitions that {@link #orders} has. */
  public static final int MAP_TASKS = 4;

  /** A name and no class: executors build this object too, and may start without Sheaf. */
  public static final String PLUGIN = "dev.sheaf.spark.SheafPlugin";

  private final SparkConf conf =
      new SparkConf(false)
          .setMaster("local[2]")
          .setAppName("sheaf-test")
          .set("spark.serializer", "dev.sheaf.spark.SheafSerializer")
          .set("spark.driver.host", "127.0.0.1")
          .set("spark.driver.bindAddress", "127.0.0.1")
          .set("spark.ui.enabled", "false")
          .set("spark.sql.shuffle.partitions", "4");
  private Path directory;
  private JavaSparkContext context;

  /** An application at Spark's defaults. */
  public static SparkApp withoutSheaf() {
    SparkApp app = new SparkApp();
    app.conf.remove("spark.serializer");
    return app;
  }

  /** An application that has the plug-in, and no other setting of Sheaf's. */
  public static SparkApp withPlugin() {
    return withoutSheaf().with("spark.plugins", PLUGIN);
  }

  public SparkApp with(String key, Object value) {
    conf.set(key, value.toString());
    return this;
  }

  public SparkConf conf() {
    return conf;
  }

  @Override
  public void beforeAll(ExtensionContext unused) throws IOException {
    start();
  }

  public SparkApp start() throws IOException {
    directory = Files.createTempDirectory("sheaf-spark");
    with("spark.local.dir", directory.resolve("local"));
    with("spark.sql.warehouse.dir", directory.resolve("warehouse"));
    context = new JavaSparkContext(conf);
    context.setCheckpointDir(directory.resolve("checkpoints").toString());
    return this;
  }

  @Override
  public void afterAll(ExtensionContext unused) {
    close();
  }

  @Override
  public void close() {
    if (context != null) {
      context.stop();
    }
    if (directory != null) {
      FileUtils.deleteQuietly(directory.toFile());
    }
  }

  /** A folder that goes when the application does. */
  Path directory() {
    return directory;
  }

  public JavaSparkContext context() {
    return context;
  }

  public SparkSession sql() {
    return SparkSession.builder().getOrCreate();
  }

  /** The same orders as {@link Order#first}, made inside the tasks. */
  public JavaRDD<Order> orders(int count) {
    return context
        .parallelize(IntStream.range(0, count).boxed().toList(), MAP_TASKS)
        .map(Order::of);
  }

  /** Runs the jobs and returns how many bytes their tasks spilled to disk. */
  public long bytesSpilledBy(Runnable jobs) throws TimeoutException {
    return Totals.of(this, jobs).spilledBytes.get();
  }
}
