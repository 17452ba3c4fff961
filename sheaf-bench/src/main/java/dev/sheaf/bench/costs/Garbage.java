package dev.sheaf.bench.costs;

import com.sun.management.ThreadMXBean;
import dev.sheaf.cli.records.RecordSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.lang.management.ManagementFactory;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/**
 * Bytes allocated per record in the second half of a long stream, once the code is warm.
 *
 * @param writing while writing
 * @param reading while reading, the record included
 */
public record Garbage(double writing, double reading) {
  private static final ClassTag<Object> TAG = ClassTag$.MODULE$.AnyRef();
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final int PASSES = 5;

  /** Measures a stream that holds the source's records twice. */
  public static Garbage of(SerializerInstance serializer, RecordSource source) {
    Object[] records = source.build(0, source.size());
    // The sink reaches its full size in the first pass.
    ByteArrayOutputStream sink = new ByteArrayOutputStream();
    double writing = 0;
    double reading = 0;
    for (int pass = 0; pass < PASSES; pass++) {
      sink.reset();
      try (SerializationStream out = serializer.serializeStream(sink)) {
        writing =
            secondTime(
                () -> {
                  for (Object record : records) {
                    out.writeObject(record, TAG);
                  }
                });
      }
      try (DeserializationStream in =
          serializer.deserializeStream(new ByteArrayInputStream(sink.toByteArray()))) {
        reading =
            secondTime(
                () -> {
                  for (int i = 0; i < records.length; i++) {
                    records[i] = in.readObject(TAG);
                  }
                });
      }
    }
    return new Garbage(writing / records.length, reading / records.length);
  }

  private static double secondTime(Runnable work) {
    work.run();
    long before = THREADS.getCurrentThreadAllocatedBytes();
    work.run();
    return (double) (THREADS.getCurrentThreadAllocatedBytes() - before);
  }
}
