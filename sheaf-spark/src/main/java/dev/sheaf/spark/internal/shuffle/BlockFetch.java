package dev.sheaf.spark.internal.shuffle;

import java.io.InputStream;
import java.util.Arrays;
import org.apache.spark.MapOutputTracker;
import org.apache.spark.MapSizesByExecutorId;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.internal.config.package$;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.storage.ShuffleBlockFetcherIterator;
import org.apache.spark.util.SystemClock;
import scala.Tuple2;
import scala.Tuple3;
import scala.collection.Iterator;
import scala.collection.Seq;

/**
 * A reduce task's blocks, fetched by Spark's own fetcher under the settings that Spark's reader
 * would give it.
 *
 * @param joinable whether a map task's adjacent blocks may arrive as one
 */
record BlockFetch(
    Iterator<Tuple2<BlockManagerId, Seq<Tuple3<BlockId, Object, Object>>>> blocks,
    boolean joinable) {
  private static final package$ KEYS = package$.MODULE$;

  private static final int FETCHER_ARGUMENTS = 18;

  static boolean supportsThisSpark() {
    return Arrays.stream(ShuffleBlockFetcherIterator.class.getConstructors())
        .anyMatch(constructor -> constructor.getParameterCount() == FETCHER_ARGUMENTS);
  }

  static BlockFetch locate(
      ShuffleDependency<?, ?, ?> shuffle,
      int startMap,
      int endMap,
      int startPartition,
      int endPartition,
      TaskContext context) {
    MapOutputTracker tracker = SparkEnv.get().mapOutputTracker();
    int id = shuffle.shuffleId();
    boolean joinable = SortShuffleManager.canUseBatchFetch(startPartition, endPartition, context);
    if (shuffle.isShuffleMergeFinalizedMarked()) {
      MapSizesByExecutorId merged =
          tracker.getPushBasedShuffleMapSizesByExecutorId(
              id, startMap, endMap, startPartition, endPartition);
      return new BlockFetch(merged.iter(), joinable && merged.enableBatchFetch());
    }
    return new BlockFetch(
        tracker.getMapSizesByExecutorId(id, startMap, endMap, startPartition, endPartition),
        joinable);
  }

  /**
   * Returns each block, decrypted and decompressed. One must be closed before the next is taken.
   */
  Iterator<Tuple2<BlockId, InputStream>> start(
      TaskContext context, ShuffleReadMetricsReporter metrics) {
    SparkEnv env = SparkEnv.get();
    SparkConf conf = env.conf();
    // The plug-in installs this reader only under a codec whose streams can be joined.
    boolean joined =
        joinable
            && !(Boolean) conf.get(KEYS.SHUFFLE_USE_OLD_FETCH_PROTOCOL())
            && !env.serializerManager().encryptionEnabled();
    return new ShuffleBlockFetcherIterator(
            context,
            env.blockManager().blockStoreClient(),
            env.blockManager(),
            env.mapOutputTracker(),
            blocks,
            (block, in) -> env.serializerManager().wrapStream(block, in),
            (Long) conf.get(KEYS.REDUCER_MAX_SIZE_IN_FLIGHT()) << 20,
            (Integer) conf.get(KEYS.REDUCER_MAX_REQS_IN_FLIGHT()),
            (Integer) conf.get(KEYS.REDUCER_MAX_BLOCKS_IN_FLIGHT_PER_ADDRESS()),
            (Long) conf.get(KEYS.MAX_REMOTE_BLOCK_SIZE_FETCH_TO_MEM()),
            (Integer) conf.get(KEYS.SHUFFLE_MAX_ATTEMPTS_ON_NETTY_OOM()),
            (Boolean) conf.get(KEYS.SHUFFLE_DETECT_CORRUPT()),
            (Boolean) conf.get(KEYS.SHUFFLE_DETECT_CORRUPT_MEMORY()),
            (Boolean) conf.get(KEYS.SHUFFLE_CHECKSUM_ENABLED()),
            conf.get(KEYS.SHUFFLE_CHECKSUM_ALGORITHM()),
            metrics,
            joined,
            new SystemClock())
        .toCompletionIterator();
  }
}
