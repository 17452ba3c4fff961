package dev.sheaf.bench.streams;

import dev.sheaf.cli.records.Digest;
import dev.sheaf.cli.records.RecordSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;
import org.apache.spark.io.CompressionCodec;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/**
 * Writes and reads one shape's stream over and over, a batch of records at a time.
 *
 * <p>A stream holds each record of the source once, so no compressor profits from repeats. The
 * first batch opens it and the last closes it, inside the timing.
 */
final class ShapeStreams {
  private static final int MAX_BATCH = 1024;
  private static final ClassTag<Object> TAG = ClassTag$.MODULE$.AnyRef();

  private final CompressionCodec codec;
  private final ByteArrayOutputStream sink = new ByteArrayOutputStream();
  private final RecordSource source;
  private final SerializerInstance writing;
  private final SerializerInstance reading;
  private final int batches;
  private final int batchSize;
  private final byte[] stream;

  private @Nullable SerializationStream writer;
  private @Nullable DeserializationStream reader;
  private int batchesWritten;
  private int batchesRead;

  /** Writes the stream once, and checks that it reads back as what was written. */
  ShapeStreams(RecordSource source, Serializer serializer, CompressionCodec codec) {
    this.source = source;
    this.codec = codec;
    writing = serializer.newInstance();
    reading = serializer.newInstance();
    batches = (source.size() + MAX_BATCH - 1) / MAX_BATCH;
    batchSize = source.size() / batches;
    for (int i = 0; i < batches; i++) {
      write(nextBatch());
    }
    stream = sink.toByteArray();
    verify();
  }

  int batchSize() {
    return batchSize;
  }

  double bytesPerRecord() {
    return (double) stream.length / (batches * batchSize);
  }

  Object[] nextBatch() {
    return source.build(batchesWritten * batchSize, batchSize);
  }

  void write(Object[] batch) {
    if (writer == null) {
      sink.reset();
      writer = writing.serializeStream(codec.compressedOutputStream(sink));
    }
    SerializationStream out = writer;
    for (Object record : batch) {
      out.writeObject(record, TAG);
    }
    if (++batchesWritten == batches) {
      out.close();
      writer = null;
      batchesWritten = 0;
    }
  }

  void read(Consumer<Object> consumer) {
    if (reader == null) {
      reader =
          reading.deserializeStream(codec.compressedInputStream(new ByteArrayInputStream(stream)));
    }
    DeserializationStream in = reader;
    for (int i = 0; i < batchSize; i++) {
      consumer.accept(in.readObject(TAG));
    }
    if (++batchesRead == batches) {
      in.close();
      reader = null;
      batchesRead = 0;
    }
  }

  private void verify() {
    int[] index = {0};
    for (int i = 0; i < batches; i++) {
      read(
          record -> {
            Object written = source.factory().apply(index[0]);
            if (Digest.of(record) != Digest.of(written)) {
              throw new IllegalStateException(
                  "Record %d, a %s, came back different"
                      .formatted(index[0], written.getClass().getSimpleName()));
            }
            index[0]++;
          });
    }
  }
}
