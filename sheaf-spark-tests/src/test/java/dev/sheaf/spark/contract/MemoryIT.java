package dev.sheaf.spark.contract;

import static dev.sheaf.spark.support.Wire.ANY;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.sheaf.spark.SheafCodec;
import dev.sheaf.spark.support.ChildJvm;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Wire;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spark accounts for none of a serializer's memory, and calls it per task, block and key. */
class MemoryIT {
  /** Four tasks, each with 200 partitions. */
  private static final int STREAMS = 800;

  private final Serializer serializer = Wire.serializer();

  /** 240 MB is 256 KB for each stream, and a little for the JVM. */
  @ParameterizedTest(name = "{0} in {1}")
  @CsvSource({
    "SHORT_WRITERS, 32m",
    "LONG_WRITERS, 240m",
    "LONG_READERS, 240m",
    "FULL_CODECS, 240m",
    "ENDLESS_WRITER, 32m",
    "ABANDONED_STREAMS, 32m"
  })
  void aSmallHeapIsEnough(Load load, String heap, @TempDir Path directory)
      throws IOException, InterruptedException {
    assertThat(ChildJvm.run(directory, heap, Load.class, load.name())).contains(load + " done");
  }

  @Test
  void anInstanceIsCheap() {
    assertThat(bytesAllocatedBy(serializer::newInstance)).isLessThan(4 << 10);
  }

  @Test
  void readingATinyBlockIsCheap() {
    SerializerInstance instance = serializer.newInstance();
    byte[] block = Wire.write(Order.first(2));

    assertThat(
            bytesAllocatedBy(
                () -> instance.deserializeStream(new ByteArrayInputStream(block)).readObject(ANY)))
        .isLessThan(16 << 10);
  }

  @Test
  void readingAZeroValueIsCheap() {
    SerializerInstance instance = serializer.newInstance();
    byte[] zero = Wire.serialize(new ArrayList<>());

    assertThat(bytesAllocatedBy(() -> instance.deserialize(ByteBuffer.wrap(zero), ANY)))
        .isLessThan(8 << 10);
  }

  /** The mean of many calls, leaving out the first, which may generate code. */
  private static long bytesAllocatedBy(Supplier<?> call) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Object[] results = new Object[2_000];
    results[0] = call.get();
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < results.length; i++) {
      results[i] = call.get();
    }
    return (threads.getCurrentThreadAllocatedBytes() - before) / results.length;
  }

  /** What a child JVM does in its small heap. */
  enum Load {
    SHORT_WRITERS,
    LONG_WRITERS,
    LONG_READERS,
    FULL_CODECS,
    ENDLESS_WRITER,
    ABANDONED_STREAMS;

    public static void main(String[] arguments) throws IOException {
      Load load = valueOf(arguments[0]);
      SerializerInstance instance = Wire.instance();
      switch (load) {
        case SHORT_WRITERS -> write(instance, STREAMS, 10);
        case LONG_WRITERS -> write(instance, STREAMS, 6_000);
        case LONG_READERS -> read(instance);
        case FULL_CODECS -> fillCodecs();
        case ENDLESS_WRITER -> write(instance, 1, 2_000_000);
        case ABANDONED_STREAMS -> {
          for (int i = 0; i < 20_000; i++) {
            write(instance, 1, 10);
          }
        }
      }
      System.out.println(load + " done");
    }

    /** Keeps all the streams open together, and closes none. */
    private static void write(SerializerInstance instance, int streams, int records) {
      List<SerializationStream> writers =
          Stream.generate(() -> instance.serializeStream(OutputStream.nullOutputStream()))
              .limit(streams)
              .toList();
      for (long id = 0; id < records; id++) {
        Order order = Order.of(id);
        writers.forEach(out -> out.writeKey(order.id(), ANY).writeValue(order, ANY));
      }
    }

    /** Pieces of this size would make a buffer that merely doubles nearly twice too large. */
    private static void fillCodecs() throws IOException {
      SheafCodec codec = new SheafCodec(new SparkConf(false));
      List<OutputStream> streams =
          Stream.generate(() -> codec.compressedOutputStream(OutputStream.nullOutputStream()))
              .limit(STREAMS)
              .toList();
      byte[] piece = new byte[100_000];
      for (int i = 0; i < 4 * STREAMS; i++) {
        streams.get(i % STREAMS).write(piece);
      }
    }

    private static void read(SerializerInstance instance) {
      byte[] spill = Wire.write(Order.first(10_000));
      List<DeserializationStream> readers =
          Stream.generate(() -> instance.deserializeStream(new ByteArrayInputStream(spill)))
              .limit(STREAMS)
              .toList();
      for (Order order : Order.first(10)) {
        readers.forEach(in -> assertThat(in.readObject(ANY)).isEqualTo(order));
      }
    }
  }
}
