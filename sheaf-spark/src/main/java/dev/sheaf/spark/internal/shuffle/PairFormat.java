package dev.sheaf.spark.internal.shuffle;

import dev.sheaf.spark.internal.ClassNames;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/**
 * An RDD's keys and values. Under Sheaf's serializer a partition has a stream of its own, so its
 * records go straight into columns. Partitions for whose streams there is no memory share one that
 * is flushed after each pair, as do all partitions under Kryo, which gains nothing from runs.
 */
final class PairFormat implements RecordFormat {
  private static final ClassTag<Object> ANY = ClassTag$.MODULE$.Any();

  /** A stream that takes fewer pairs costs more to set up than their own frames would. */
  private static final int MIN_PAIRS_PER_STREAM = 16;

  /** Beyond this many, streams are no faster or smaller than pairs that the codec gathers. */
  private static final int MAX_STREAMS = 8192;

  private final SerializerInstance serializer;
  private final PartitionBuffers buffers;

  /** The streams of the first so many partitions. */
  private @Nullable PartitionStream[] streams;

  private @Nullable PartitionStream shared;
  private int openStreams;
  private long pairsInOpenStreams;

  /**
   * Without a codec that gathers flushed pairs, only a lack of memory denies a partition its
   * stream.
   */
  PairFormat(
      Serializer serializer, int partitions, boolean codecGathers, PartitionBuffers buffers) {
    this.serializer = serializer.newInstance();
    this.buffers = buffers;
    int count = codecGathers ? Math.min(partitions, MAX_STREAMS) : partitions;
    streams = new PartitionStream[isSheaf(serializer) ? count : 0];
  }

  /** Whether the serializer is known to write pairs that can be moved and joined as bytes. */
  static boolean serves(Serializer serializer) {
    return (isSheaf(serializer) || serializer.getClass() == KryoSerializer.class)
        && serializer.supportsRelocationOfSerializedObjects();
  }

  private static boolean isSheaf(Serializer serializer) {
    return serializer.getClass().getName().equals(ClassNames.SERIALIZER);
  }

  @Override
  public void add(int partition, @Nullable Object key, Object value) {
    if (partition >= streams.length) {
      addFlushed(partition, key, value);
      return;
    }
    PartitionStream stream = streams[partition];
    if (stream == null) {
      stream = new PartitionStream(partition);
      streams[partition] = stream;
      openStreams++;
    }
    stream.add(key, value);
    pairsInOpenStreams++;
  }

  private void addFlushed(int partition, @Nullable Object key, Object value) {
    if (shared == null) {
      shared = new PartitionStream(partition);
    }
    shared.partition = partition;
    shared.add(key, value);
    shared.pairs.flush();
  }

  @Override
  public void flush() {
    for (PartitionStream stream : streams) {
      if (stream != null) {
        stream.end();
      }
    }
    if (shared != null) {
      shared.end();
      shared = null;
    }
    if (pairsInOpenStreams < (long) MIN_PAIRS_PER_STREAM * openStreams) {
      streams = new PartitionStream[streams.length / 2];
    } else {
      Arrays.fill(streams, null);
    }
    openStreams = 0;
    pairsInOpenStreams = 0;
  }

  /** A serializer's stream, and the way from it to a partition's buffer. */
  private final class PartitionStream extends OutputStream {
    final SerializationStream pairs = serializer.serializeStream(this);
    int partition;
    private long heapBytes;

    PartitionStream(int partition) {
      this.partition = partition;
    }

    void add(@Nullable Object key, Object value) {
      pairs.writeKey(key, ANY);
      pairs.writeValue(value, ANY);
      if (pairs instanceof ColumnStream columns && columns.heapBytes() != heapBytes) {
        hold(columns.heapBytes());
      }
    }

    void end() {
      pairs.close();
      hold(0);
    }

    private void hold(long bytes) {
      buffers.countHeld(bytes - heapBytes);
      heapBytes = bytes;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      buffers.append(partition, bytes, (long) Platform.BYTE_ARRAY_OFFSET + offset, length);
    }
  }
}
