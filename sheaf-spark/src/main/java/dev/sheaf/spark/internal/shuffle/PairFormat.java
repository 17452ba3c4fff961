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
 * Writes an RDD's keys and values. Under Sheaf's serializer each partition has its own stream, so
 * its records go straight into columns. When memory is too short for that, partitions share one
 * stream that is flushed after each pair. Under Kryo they always do, since Kryo gains nothing from
 * longer runs.
 */
final class PairFormat implements RecordFormat {
  private static final ClassTag<Object> ANY = ClassTag$.MODULE$.Any();

  /** With fewer pairs between spills, opening a stream costs more than flushing each pair. */
  private static final int MIN_PAIRS_PER_STREAM = 16;

  /** Beyond this many, streams are no faster or smaller than pairs that the codec gathers. */
  private static final int MAX_STREAMS = 8192;

  private final SerializerInstance serializer;
  private final PartitionBuffers buffers;

  /** A stream for each of the lowest partitions. Higher ones use {@link #shared}. */
  private @Nullable PartitionStream[] streams;

  private @Nullable PartitionStream shared;
  private int openStreams;
  private long pairsInOpenStreams;

  /**
   * Limits the number of streams only if {@code codecGathers}: if the codec turns flushed pairs
   * into columns.
   */
  PairFormat(
      Serializer serializer, int partitions, boolean codecGathers, PartitionBuffers buffers) {
    this.serializer = serializer.newInstance();
    this.buffers = buffers;
    int count = codecGathers ? Math.min(partitions, MAX_STREAMS) : partitions;
    streams = new PartitionStream[isSheaf(serializer) ? count : 0];
  }

  /**
   * Whether the serializer is known to write pairs whose bytes can be reordered and concatenated.
   */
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

  /** A serialization stream, and the output stream that leads from it to a partition's buffer. */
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
        setHeapBytes(columns.heapBytes());
      }
    }

    void end() {
      pairs.close();
      setHeapBytes(0);
    }

    private void setHeapBytes(long bytes) {
      buffers.addHeapBytes(bytes - heapBytes);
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
