package dev.sheaf.spark.internal.shuffle;

import java.util.Map;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.shuffle.BaseShuffleHandle;
import org.apache.spark.shuffle.ShuffleHandle;
import org.apache.spark.shuffle.ShuffleManager;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.shuffle.ShuffleReader;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.ShuffleWriter;
import org.apache.spark.shuffle.api.ShuffleExecutorComponents;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.shuffle.sort.io.LocalDiskShuffleExecutorComponents;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Gives a task Sheaf's writer or reader where one suits the shuffle, and Spark's otherwise. Either
 * reader reads what either writer wrote, so each task can choose alone.
 *
 * <p>It must extend Spark's manager: under any other, Spark SQL copies every row that it shuffles.
 */
public final class SheafShuffleManager extends SortShuffleManager {
  private final SparkConf conf;

  /** On Spark 3.5 the block manager keeps Spark's first manager, which tracks migrated blocks. */
  private final @Nullable ShuffleManager replaced;

  private @Nullable ShuffleExecutorComponents files;

  /** Called by Spark 4. */
  public SheafShuffleManager(SparkConf conf) {
    this(conf, null);
  }

  public SheafShuffleManager(SparkConf conf, @Nullable ShuffleManager replaced) {
    super(conf);
    this.conf = conf;
    this.replaced = replaced;
  }

  /** Whether this Spark has the internals that the writer and reader use. A vendor's may not. */
  public static boolean supportsThisSpark() {
    return BlockFetch.supportsThisSpark()
        && RowFormat.supportsThisSpark()
        && RowChecksums.supportsThisSpark();
  }

  @Override
  public <K, V, C> ShuffleHandle registerShuffle(int id, ShuffleDependency<K, V, C> shuffle) {
    if (suitsWriter(shuffle)) {
      RowChecksums.shrink(shuffle);
    }
    return super.registerShuffle(id, shuffle);
  }

  @Override
  @SuppressWarnings("unchecked")
  public <K, V> ShuffleWriter<K, V> getWriter(
      ShuffleHandle handle, long mapId, TaskContext context, ShuffleWriteMetricsReporter metrics) {
    ShuffleDependency<K, V, Object> shuffle =
        ((BaseShuffleHandle<K, V, Object>) handle).dependency();
    if (!suitsWriter(shuffle)) {
      return super.getWriter(handle, mapId, context, metrics);
    }
    // Called only so that Spark records which files to delete later. The writer that it returns for
    // a base handle holds no resources.
    super.getWriter(new BaseShuffleHandle<>(handle.shuffleId(), shuffle), mapId, context, metrics);
    return new PartitionedWriter<>(shuffle, mapId, context, metrics, files());
  }

  /** Whether to use Sheaf's writer. With a map-side combine, Spark's already writes long runs. */
  private static boolean suitsWriter(ShuffleDependency<?, ?, ?> shuffle) {
    Serializer serializer = shuffle.serializer();
    return shuffle.getClass() == ShuffleDependency.class
        && !shuffle.mapSideCombine()
        && (RowFormat.isRowSerializer(serializer) || PairFormat.serves(serializer));
  }

  private synchronized ShuffleExecutorComponents files() {
    if (files == null) {
      ShuffleExecutorComponents local = new LocalDiskShuffleExecutorComponents(conf);
      local.initializeExecutor(conf.getAppId(), SparkEnv.get().executorId(), Map.of());
      files = local;
    }
    return files;
  }

  @Override
  @SuppressWarnings("unchecked")
  public <K, C> ShuffleReader<K, C> getReader(
      ShuffleHandle handle,
      int startMap,
      int endMap,
      int startPartition,
      int endPartition,
      TaskContext context,
      ShuffleReadMetricsReporter metrics) {
    ShuffleDependency<?, ?, ?> shuffle = ((BaseShuffleHandle<?, ?, ?>) handle).dependency();
    if (!suitsReader(shuffle)) {
      return super.getReader(
          handle, startMap, endMap, startPartition, endPartition, context, metrics);
    }
    BlockFetch fetch =
        BlockFetch.locate(shuffle, startMap, endMap, startPartition, endPartition, context);
    int fields = RowFormat.fieldCount(shuffle.serializer());
    return () -> new RowIterator<>(fetch.start(context, metrics), fields, context, metrics);
  }

  /** Whether to use Sheaf's reader. It reads rows in place, so it needs unaligned access. */
  private static boolean suitsReader(ShuffleDependency<?, ?, ?> shuffle) {
    return shuffle.getClass() == ShuffleDependency.class
        && RowFormat.isRowSerializer(shuffle.serializer())
        && shuffle.aggregator().isEmpty()
        && shuffle.keyOrdering().isEmpty()
        && Platform.unaligned();
  }

  @Override
  public boolean unregisterShuffle(int shuffleId) {
    if (replaced != null) {
      replaced.unregisterShuffle(shuffleId);
    }
    return super.unregisterShuffle(shuffleId);
  }

  @Override
  public void stop() {
    if (replaced != null) {
      replaced.stop();
    }
    super.stop();
  }
}
