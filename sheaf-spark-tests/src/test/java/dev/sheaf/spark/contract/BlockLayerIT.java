package dev.sheaf.spark.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.SheafSerializer;
import dev.sheaf.spark.support.Order;
import dev.sheaf.store.CompressionCodec;
import dev.sheaf.store.Serializer;
import dev.sheaf.store.SerializerInstance;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.io.CompressionCodec$;
import org.apache.spark.serializer.JavaSerializer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.collection.Iterator;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** The block layer's streams and Spark's read each other, on Spark's copies of the libraries. */
class BlockLayerIT {
  private static final ClassTag<Object> ANY = ClassTag$.MODULE$.apply(Object.class);

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "lzf", "snappy", "zstd"})
  void codecsReadEachOthersJoinedStreams(String name) throws IOException {
    var sparks = CompressionCodec$.MODULE$.createCodec(new SparkConf(false), name);
    CompressionCodec ours =
        CompressionCodec.of(Map.of("spark.io.compression.codec", sparks.getClass().getName()));
    byte[] text = Order.first(3_000).toString().getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream bySpark = new ByteArrayOutputStream();
    ByteArrayOutputStream byUs = new ByteArrayOutputStream();
    int[] cuts = {0, 10, 10, text.length};
    for (int i = 1; i < cuts.length; i++) {
      try (OutputStream first = sparks.compressedOutputStream(bySpark);
          OutputStream second = ours.compressedOutputStream(byUs)) {
        first.write(text, cuts[i - 1], cuts[i] - cuts[i - 1]);
        second.write(text, cuts[i - 1], cuts[i] - cuts[i - 1]);
      }
    }

    try (InputStream first = sparks.compressedInputStream(input(byUs));
        InputStream second = ours.compressedInputStream(input(bySpark))) {
      assertThat(first.readAllBytes()).isEqualTo(text);
      assertThat(second.readAllBytes()).isEqualTo(text);
    }
    assertThat(byUs.size()).isLessThan(text.length / 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sheaf", "java"})
  void serializersReadEachOthersStreams(String name) {
    SparkConf conf = new SparkConf(false);
    var sparks =
        (name.equals("java") ? new JavaSerializer(conf) : new SheafSerializer(conf)).newInstance();
    SerializerInstance ours = Serializer.of(Map.of("spark.serializer", name)).newInstance();
    List<Order> orders = Order.first(200);
    ByteArrayOutputStream bySpark = new ByteArrayOutputStream();
    ByteArrayOutputStream byUs = new ByteArrayOutputStream();
    var stream = sparks.serializeStream(bySpark);
    orders.forEach(order -> stream.writeObject(order, ANY));
    stream.close();
    ours.serializeStream(byUs).writeAll(orders.iterator()).close();

    List<Object> read = new ArrayList<>();
    ours.deserializeStream(input(bySpark), Order.class).forEach(read::add);
    assertThat(read).isEqualTo(orders);
    read.clear();
    for (Iterator<Object> in = sparks.deserializeStream(input(byUs)).asIterator(); in.hasNext(); ) {
      read.add(in.next());
    }
    assertThat(read).isEqualTo(orders);
  }

  private static InputStream input(ByteArrayOutputStream bytes) {
    return new ByteArrayInputStream(bytes.toByteArray());
  }
}
