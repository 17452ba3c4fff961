package dev.sheaf.spark.internal.shuffle;

import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.apache.spark.Partitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.ShuffleWriter;
import org.apache.spark.shuffle.api.ShuffleExecutorComponents;
import org.apache.spark.shuffle.api.ShuffleMapOutputWriter;
import org.apache.spark.storage.ShuffleBlockId;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Product2;
import scala.collection.Iterator;

/**
 * Writes one map task's records. A {@link RecordFormat} copies each into its partition's {@link
 * PartitionBuffers buffer}; a full buffer becomes a compressed piece of the {@link MapOutput}; and
 * the pieces end up in one file.
 */
final class PartitionedWriter<K, V> extends ShuffleWriter<K, V> {
  private final SparkEnv env = SparkEnv.get();
  private final ShuffleDependency<K, V, ?> shuffle;
  private final long mapId;
  private final TaskContext context;
  private final ShuffleWriteMetricsReporter metrics;
  private final ShuffleExecutorComponents files;
  private final int partitions;

  private long @Nullable [] lengths;
  private @Nullable MapStatus status;

  PartitionedWriter(
      ShuffleDependency<K, V, ?> shuffle,
      long mapId,
      TaskContext context,
      ShuffleWriteMetricsReporter metrics,
      ShuffleExecutorComponents files) {
    this.shuffle = shuffle;
    this.mapId = mapId;
    this.context = context;
    this.metrics = metrics;
    this.files = files;
    partitions = shuffle.partitioner().numPartitions();
  }

  @Override
  public void write(Iterator<Product2<K, V>> records) throws IOException {
    Serializer serializer = shuffle.serializer();
    boolean rows = RowFormat.isRowSerializer(serializer);
    PieceCompression compression =
        PieceCompression.of(env, new ShuffleBlockId(shuffle.shuffleId(), mapId, 0), partitions);
    MapOutput output = new MapOutput(env, compression, partitions);
    PartitionBuffers buffers = new PartitionBuffers(partitions, output);
    RecordFormat format =
        rows
            ? new RowFormat(serializer, buffers)
            : new PairFormat(
                serializer, partitions, compression instanceof PieceCompression.Packing, buffers);
    RowChecksums checksums = RowChecksums.of(shuffle);
    try (output;
        WriterMemory memory =
            new WriterMemory(context.taskMemoryManager(), env.conf(), format, buffers, output)) {
      long count = addAll(records, format, checksums, memory);
      memory.finish(context.taskMetrics());
      long[] written = commit(output);
      metrics.incRecordsWritten(count);
      metrics.incBytesWritten(Arrays.stream(written).sum());
      metrics.incWriteTime(output.fileNanos());
      lengths = written;
      // Adaptive execution merges and splits partitions by these sizes. Report what Spark would
      // have written, since packed rows take no less work to process.
      long[] reported = written.clone();
      if (rows) {
        Arrays.setAll(reported, p -> compression.lengthWithoutSheaf(p, written[p]));
      }
      status = checksums.status(env.blockManager().shuffleServerId(), reported, mapId);
    }
  }

  private long addAll(
      Iterator<Product2<K, V>> records,
      RecordFormat format,
      RowChecksums checksums,
      WriterMemory memory)
      throws IOException {
    Partitioner partitioner = shuffle.partitioner();
    long count = 0;
    for (; records.hasNext(); count++) {
      Product2<K, V> record = records.next();
      K key = record._1();
      V value = record._2();
      int partition = partitioner.getPartition(key);
      memory.beforeRecord();
      format.add(partition, key, value);
      checksums.update(partition, key, value);
      memory.afterRecord();
    }
    return count;
  }

  private long[] commit(MapOutput output) throws IOException {
    ShuffleMapOutputWriter file =
        files.createMapOutputWriter(shuffle.shuffleId(), mapId, partitions);
    try {
      return output.commit(file);
    } catch (IOException | RuntimeException | Error e) {
      try {
        file.abort(e);
      } catch (IOException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
  }

  /** Has nothing to free: {@link #write} holds no memory or temporary file once it has ended. */
  @Override
  public Option<MapStatus> stop(boolean success) {
    MapStatus result = success ? status : null;
    status = null;
    return Option.apply(result);
  }

  /** The true lengths, by which push-based shuffle cuts the file. */
  @Override
  public long[] getPartitionLengths() {
    return Objects.requireNonNull(lengths, "The writer has not written");
  }
}
