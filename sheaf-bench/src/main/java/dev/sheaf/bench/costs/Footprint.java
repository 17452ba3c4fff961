package dev.sheaf.bench.costs;

import dev.sheaf.cli.records.RecordSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** The heap that objects keep alive, from the growth of the collected heap when many are held. */
public final class Footprint {
  private static final ClassTag<Object> TAG = ClassTag$.MODULE$.AnyRef();

  private Footprint() {}

  /** The bytes of one record. */
  public static double ofRecord(RecordSource source) {
    Object[] records = new Object[source.size()];
    long before = liveHeap();
    for (int i = 0; i < records.length; i++) {
      records[i] = source.factory().apply(i);
    }
    return (double) (liveHeapWith(records) - before) / records.length;
  }

  /**
   * The bytes of a stream, with no codec, that is still open after writing {@code length} records.
   */
  public static double ofWriter(SerializerInstance serializer, RecordSource source, int length) {
    return each(length, () -> write(serializer, source, length, OutputStream.nullOutputStream()));
  }

  /** The bytes of a stream, with no codec, that has handed out all its records but the last. */
  public static double ofReader(SerializerInstance serializer, RecordSource source, int length) {
    ByteArrayOutputStream sink = new ByteArrayOutputStream();
    write(serializer, source, length, sink).close();
    byte[] bytes = sink.toByteArray();
    return each(
        length,
        () -> {
          DeserializationStream in = serializer.deserializeStream(new ByteArrayInputStream(bytes));
          for (int i = 1; i < length; i++) {
            in.readObject(TAG);
          }
          return in;
        });
  }

  private static SerializationStream write(
      SerializerInstance serializer, RecordSource source, int length, OutputStream sink) {
    SerializationStream out = serializer.serializeStream(sink);
    for (int i = 0; i < length; i++) {
      out.writeObject(source.factory().apply(i % source.size()), TAG);
    }
    return out;
  }

  private static double each(int length, Supplier<Object> opener) {
    Object[] streams = new Object[Math.max(8, Math.min(200, 500_000 / length))];
    // What the first stream loads and caches belongs to the JVM, not to a stream.
    Object first = opener.get();
    long before = liveHeap();
    for (int i = 0; i < streams.length; i++) {
      streams[i] = opener.get();
    }
    return (double) (liveHeapWith(List.of(streams, first, opener)) - before) / streams.length;
  }

  private static long liveHeapWith(Object held) {
    try {
      return liveHeap();
    } finally {
      Reference.reachabilityFence(held);
    }
  }

  private static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .map(MemoryPoolMXBean::getCollectionUsage)
        .filter(Objects::nonNull)
        .mapToLong(MemoryUsage::getUsed)
        .sum();
  }
}
