package dev.sheaf.spark.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import dev.sheaf.spark.SheafSerializer;
import dev.sheaf.spark.support.DriverOnlyPlugin;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.SparkApp;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.streaming.Duration;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import org.apache.spark.streaming.receiver.Receiver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** What one run stores, the next one reads, as the plug-in is added, kept and removed. */
@SuppressWarnings("deprecation") // DStreams.
class PluginRestartIT {
  private static final List<Boolean> PLUGIN_IN_EACH_RUN = List.of(false, true, true, false);
  private static final String PLUGINS = "spark.plugins";
  private static final Duration BATCH = new Duration(500);

  // A restored stream brings its own copies of functions, so they meet the test here.
  private static final BlockingQueue<String> toReceive = new LinkedBlockingQueue<>();
  private static volatile List<String> lastBatch = List.of();

  @TempDir Path folder;

  private static SparkApp app(boolean plugin) {
    return plugin ? SparkApp.withPlugin() : SparkApp.withoutSheaf();
  }

  @ParameterizedTest
  @ValueSource(strings = {"JavaSerializer", "KryoSerializer"})
  void rddCheckpoints(String serializer) throws IOException {
    List<Tuple2<Long, String>> expected =
        Order.first(2_000).stream().map(o -> new Tuple2<>(o.id(), o.customer())).toList();
    String previous = null;
    for (boolean plugin : PLUGIN_IN_EACH_RUN) {
      try (SparkApp spark =
          app(plugin)
              .with("spark.serializer", "org.apache.spark.serializer." + serializer)
              .with("spark.checkpoint.compress", true)
              .start()) {
        spark.context().setCheckpointDir(folder.toString());
        JavaRDD<Tuple2<Long, String>> input =
            previous == null
                ? spark.context().parallelize(expected, 2)
                : spark.context().checkpointFile(previous);
        assertThat(input.collect()).isEqualTo(expected);

        JavaPairRDD<Long, String> sorted = JavaPairRDD.fromJavaRDD(input).sortByKey(true, 2);
        // A partitioner that cannot be read is dropped, but none may come back changed.
        if (input.partitioner().isPresent()) {
          assertThat(input.partitioner().get().getPartition(0L)).isZero();
          assertThat(input.partitioner().get().getPartition(1_999L)).isOne();
        }
        sorted.checkpoint();
        assertThat(sorted.count()).isEqualTo(expected.size());
        previous = sorted.getCheckpointFile().get();
      }
    }
  }

  @Test
  void structuredStreamingState() throws Exception {
    Path input = Files.createDirectory(folder.resolve("input"));
    long runs = 0;
    for (boolean plugin : PLUGIN_IN_EACH_RUN) {
      Files.writeString(input.resolve("part-" + runs++), "tea\ntea\nmilk\n");
      List<Row> counts = new CopyOnWriteArrayList<>();
      VoidFunction2<Dataset<Row>, Long> sink = (batch, id) -> counts.addAll(batch.collectAsList());
      try (SparkApp spark = app(plugin).with("spark.sql.shuffle.partitions", 1).start()) {
        spark
            .sql()
            .readStream()
            .text(input.toString())
            .groupBy("value")
            .count()
            .writeStream()
            .outputMode("complete")
            .option("checkpointLocation", folder.resolve("state").toString())
            .trigger(Trigger.AvailableNow())
            .foreachBatch(sink)
            .start()
            .awaitTermination();
      }

      assertThat(counts)
          .containsExactlyInAnyOrder(
              RowFactory.create("tea", 2 * runs), RowFactory.create("milk", runs));
    }
  }

  /** With the log, a window reads the earlier runs' blocks from it. Without, state holds them. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void dStreamCheckpoints(boolean writeAheadLog) throws Exception {
    List<String> received = new ArrayList<>();
    boolean hadPlugin = false;
    for (boolean plugin : PLUGIN_IN_EACH_RUN) {
      try (SparkApp spark =
          app(plugin).with("spark.streaming.receiver.writeAheadLog.enable", writeAheadLog)) {
        // Unless a context exists, Spark makes one from the settings in the checkpoint.
        if (!(plugin && hadPlugin)) {
          spark.start();
        }
        try (JavaStreamingContext streaming =
            JavaStreamingContext.getOrCreate(
                folder.toString(), () -> newStream(spark.context(), writeAheadLog))) {
          assertThat(streaming.sparkContext().getConf().contains("spark.sheaf.status"))
              .isEqualTo(plugin);
          receiveOneMore(streaming, received);
        }
      }
      hadPlugin = plugin;
    }
  }

  /** Has nothing to do but to be loaded once in each run. */
  public static final class OtherPlugin extends DriverOnlyPlugin {
    static final AtomicInteger loaded = new AtomicInteger();

    @Override
    protected void start(SparkContext spark, SparkConf conf) {
      loaded.incrementAndGet();
    }
  }

  /** Spark starts from the checkpoint's settings; {@code spark-submit} sets system properties. */
  @Test
  void aDStreamRestartFollowsItsCommandLine() throws Exception {
    String both = OtherPlugin.class.getName() + "," + SparkApp.PLUGIN;
    List<String> received = new ArrayList<>();
    OtherPlugin.loaded.set(0);
    try (SparkApp first = SparkApp.withoutSheaf().with(PLUGINS, both)) {
      for (boolean plugin : List.of(true, true, false, true)) {
        if (plugin) {
          System.setProperty(PLUGINS, both);
        } else {
          System.clearProperty(PLUGINS);
        }
        try (JavaStreamingContext streaming =
            JavaStreamingContext.getOrCreate(
                folder.toString(), () -> newStream(first.start().context(), false))) {
          SparkConf conf = streaming.sparkContext().getConf();
          assertThat(SparkEnv.get().serializer() instanceof SheafSerializer).isEqualTo(plugin);
          assertThat(conf.contains("spark.sheaf.status")).isEqualTo(plugin);
          assertThat(SparkEnv.get().conf().get("spark.shuffle.manager", "").contains("Sheaf"))
              .isEqualTo(plugin && streaming.sparkContext().version().startsWith("4"));
          assertThat(conf.get(PLUGINS).contains(SparkApp.PLUGIN))
              .as("named to executors")
              .isEqualTo(plugin);
          receiveOneMore(streaming, received);
        }
        assertThat(OtherPlugin.loaded).hasValue(received.size());
      }
    } finally {
      System.clearProperty(PLUGINS);
    }
  }

  /** Runs the stream until it has a new word, and checks that it still has all earlier ones. */
  private static void receiveOneMore(JavaStreamingContext streaming, List<String> received)
      throws InterruptedException {
    String word = "run " + received.size();
    received.add(word);
    lastBatch = List.of();
    streaming.start();
    toReceive.add(word);
    while (!lastBatch.contains(word)) {
      streaming.awaitTerminationOrTimeout(50); // Throws what a batch threw.
    }
    streaming.stop(true, true);
    assertThat(lastBatch).containsExactlyInAnyOrderElementsOf(received);
  }

  private JavaStreamingContext newStream(JavaSparkContext spark, boolean window) {
    JavaStreamingContext streaming = new JavaStreamingContext(spark, BATCH);
    streaming.checkpoint(folder.toString());
    JavaDStream<String> words = streaming.receiverStream(new QueueReceiver());
    if (window) {
      words = words.window(BATCH.times(1_000)).transform(rdd -> rdd.coalesce(1));
    } else {
      var state =
          words
              .mapToPair(word -> new Tuple2<>(word, 1))
              .<Integer>updateStateByKey((added, known) -> Optional.of(1), 1);
      state.checkpoint(BATCH);
      words = state.map(Tuple2::_1);
    }
    words.foreachRDD(rdd -> lastBatch = rdd.collect());
    return streaming;
  }

  private static final class QueueReceiver extends Receiver<String> {
    QueueReceiver() {
      super(StorageLevels.MEMORY_AND_DISK_SER);
    }

    @Override
    public void onStart() {
      new Thread(
              () -> {
                try {
                  store(List.of(toReceive.take()).iterator());
                } catch (InterruptedException e) {
                  reportError("Interrupted", e);
                }
              })
          .start();
    }

    @Override
    public void onStop() {}
  }

  @Test
  void eventLogsNeedNoSheafAndSayWhatWasOn() throws IOException {
    try (SparkApp spark =
        SparkApp.withPlugin()
            .with("spark.eventLog.enabled", true)
            .with("spark.eventLog.compress", true)
            .with("spark.eventLog.dir", folder.toUri())
            .start()) {
      assertThat(spark.orders(10).count()).isEqualTo(10);
    }

    try (Stream<Path> files = Files.walk(folder);
        InputStream log =
            new ZstdInputStream(
                Files.newInputStream(
                    files.filter(f -> f.toString().endsWith(".zstd")).findAny().orElseThrow()))) {
      assertThat(new String(log.readAllBytes(), UTF_8))
          .contains(
              "\"spark.sheaf.status\":\"serializer on, codec on, shuffle on, cache on\"",
              "SparkListenerJobEnd");
    }
  }
}
