package dev.sheaf.spark.contract;

import static dev.sheaf.spark.support.Wire.ANY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** The ways in which Spark writes, flushes, closes and reads streams. */
class StreamIT {
  private final Sink sink = new Sink();

  static Stream<ClassTag<?>> vagueTags() {
    return Stream.of(ClassTag.Any(), ClassTag.Object(), ClassTag.Nothing());
  }

  @ParameterizedTest
  @MethodSource("vagueTags")
  void typesComeFromTheValuesAndNotTheTag(ClassTag<Object> tag) {
    List<Object> kinds = Arrays.asList(1, null, "two", 3L, Order.of(4), null, 5.0, (short) 6, 'c');
    List<Tuple2<Object, Object>> pairs = new ArrayList<>();
    kinds.forEach(key -> kinds.forEach(value -> pairs.add(new Tuple2<>(key, value))));

    try (SerializationStream out = Wire.instance().serializeStream(sink)) {
      pairs.forEach(pair -> out.writeKey(pair._1(), tag).writeValue(pair._2(), tag));
    }

    try (DeserializationStream in = Wire.instance().deserializeStream(new Source(sink))) {
      for (Tuple2<Object, Object> pair : pairs) {
        assertThat(in.readKey(tag)).isEqualTo(pair._1());
        assertThat(in.readValue(tag)).isEqualTo(pair._2());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 17, 300, 50_000})
  void pairsSurviveInAnyNumber(int count) {
    List<Tuple2<String, Order>> pairs =
        Order.first(count).stream().map(order -> new Tuple2<>(order.customer(), order)).toList();

    try (SerializationStream out = Wire.instance().serializeStream(sink)) {
      pairs.forEach(pair -> out.writeKey(pair._1(), ANY).writeValue(pair._2(), ANY));
    }

    assertThat(Wire.readPairs(sink.toByteArray())).isEqualTo(pairs);
  }

  @Test
  void oneObjectMayBeALargeArray() {
    byte[] bytes = new byte[20 << 20];
    new Random(1).nextBytes(bytes);
    Order[] orders = Order.first(100_000).toArray(Order[]::new);

    List<Object> copies = Wire.read(Wire.write(List.of(bytes, orders)));

    assertThat(Arrays.mismatch((byte[]) copies.get(0), bytes)).isEqualTo(-1);
    assertThat(Arrays.mismatch((Order[]) copies.get(1), orders)).isEqualTo(-1);
  }

  static final class Reused {
    int number;
    final long[] numbers = new long[1];
    final byte[] bytes = new byte[1];
    final List<Integer> list = new ArrayList<>(List.of(0));
    final Text text = new Text();
    final UnsafeRow row = UnsafeRow.createFromByteArray(16, 1);

    Reused set(int value) {
      number = value;
      numbers[0] = value;
      bytes[0] = (byte) value;
      list.set(0, value);
      text.set("text " + value);
      row.setLong(0, value);
      return this;
    }

    @Override
    public String toString() {
      return List.of(number, numbers[0], bytes[0], list, text, row.getLong(0)).toString();
    }
  }

  @Test
  void aWriteCapturesTheValueBeforeItReturns() {
    Reused reused = new Reused();
    List<String> expected = new ArrayList<>();

    try (SerializationStream out = Wire.instance().serializeStream(sink)) {
      for (int i = 0; i < 300; i++) {
        out.writeObject(reused.set(i), ANY);
        expected.add(reused.toString());
      }
      reused.set(-1);
    }

    assertThat(Wire.read(sink.toByteArray())).map(Object::toString).isEqualTo(expected);
  }

  @Test
  void writeKeyCapturesTheKeyBeforeTheValueArrives() {
    Reused reused = new Reused();

    try (SerializationStream out = Wire.instance().serializeStream(sink)) {
      out.writeKey(reused.set(1), ANY).writeValue(reused.set(2), ANY);
    }

    Tuple2<Object, Object> pair = Wire.readPairs(sink.toByteArray()).get(0);
    assertThat(pair._1()).hasToString(reused.set(1).toString());
    assertThat(pair._2()).hasToString(reused.set(2).toString());
  }

  @Test
  void closeEndsTheFrameAndClosesTheWrappedStream() {
    open(Order.first(10)).close();

    assertThat(sink.sizeAtClose).isEqualTo(sink.size());
    assertThat(Wire.read(sink.toByteArray())).isEqualTo(Order.first(10));
  }

  @Test
  void aWriterMayBeClosedTwice() {
    SerializationStream out = open(Order.first(10));

    out.close();
    out.close();

    assertThat(sink.toByteArray()).isEqualTo(Wire.write(Order.first(10)));
  }

  @Test
  void aWriterMayBeClosedByAnotherThread() {
    CompletableFuture.runAsync(open(Order.first(10))::close).join();

    assertThat(Wire.read(sink.toByteArray())).isEqualTo(Order.first(10));
  }

  /** A pool that took the same buffers back twice would hand them to two later streams. */
  @Test
  void closingTwiceDoesNotHarmLaterStreams() {
    SerializerInstance instance = Wire.instance();
    SerializationStream out = instance.serializeStream(sink).writeObject(Order.of(0), ANY);
    out.close();
    out.close();
    DeserializationStream in = instance.deserializeStream(new Source(sink));
    assertThat(in.readObject(ANY)).isEqualTo(Order.of(0));
    in.close();
    in.close();

    assertInterleavedStreamsStayApart(instance, 4);
  }

  @Test
  void oneInstanceServesManyOpenStreams() {
    assertInterleavedStreamsStayApart(Wire.instance(), 200);
  }

  @Test
  void flushDeliversEverythingWithoutAClose() {
    open(Order.first(300)).flush();

    assertThat(sink.sizeAtFlush).isEqualTo(sink.size());
    assertThat(sink.sizeAtClose).as("the wrapped stream is still open").isEqualTo(-1);
    assertThat(Wire.read(sink.toByteArray())).isEqualTo(Order.first(300));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 300, 20_000})
  void flushThenCloseCostsNoSecondFrame(int count) {
    SerializationStream out = open(Order.first(count));

    out.flush();
    out.flush();
    out.close();

    assertThat(sink.toByteArray()).isEqualTo(Wire.write(Order.first(count)));
  }

  /** A serialized cache reserves memory only for the bytes that have left the serializer. */
  @ParameterizedTest
  @ValueSource(ints = {10, 1_000, 100_000})
  void aWriterHoldsBackFewBytes(int recordBytes) {
    Random random = new Random(1);
    byte[] noise = new byte[recordBytes];

    try (SerializationStream out = Wire.instance().serializeStream(sink)) {
      for (int written = recordBytes; written < 3 << 20; written += recordBytes) {
        random.nextBytes(noise);
        out.writeObject(noise, ANY);
        assertThat(written - sink.size()).isLessThanOrEqualTo((256 << 10) + recordBytes);
      }
    }
  }

  @Test
  void aReaderClosesItsInputAtTheEnd() {
    open(Order.first(10)).close();
    Source source = new Source(sink);

    assertThat(Wire.read(source)).isEqualTo(Order.first(10));
    assertThat(source.closes).isOne();
  }

  /** Closing a shuffle block again would release the buffer of the block that follows it. */
  @Test
  void aReaderClosedTwiceClosesItsInputOnce() {
    open(Order.first(10)).close();
    Source source = new Source(sink);
    DeserializationStream in = Wire.instance().deserializeStream(source);
    assertThat(in.readObject(ANY)).isEqualTo(Order.of(0));

    in.close();
    in.close();

    assertThat(source.closes).isOne();
  }

  @Test
  void inputMayTrickleAndReportNothingAvailable() {
    ByteArrayInputStream trickle =
        new ByteArrayInputStream(Wire.write(Order.first(10_000))) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            return super.read(into, offset, Math.min(length, 1));
          }

          @Override
          public synchronized int available() {
            return 0;
          }
        };

    assertThat(Wire.read(trickle)).isEqualTo(Order.first(10_000));
  }

  private SerializationStream open(List<?> values) {
    SerializationStream out = Wire.instance().serializeStream(sink);
    values.forEach(value -> out.writeObject(value, ANY));
    return out;
  }

  private static void assertInterleavedStreamsStayApart(SerializerInstance instance, int streams) {
    List<Order> orders = Order.first(streams * 100);
    List<Sink> sinks = Stream.generate(Sink::new).limit(streams).toList();
    List<SerializationStream> writers = sinks.stream().map(instance::serializeStream).toList();
    orders.forEach(order -> writers.get((int) order.id() % streams).writeObject(order, ANY));
    writers.forEach(SerializationStream::close);

    List<DeserializationStream> readers =
        sinks.stream().map(Source::new).map(instance::deserializeStream).toList();
    for (Order order : orders) {
      assertThat(readers.get((int) order.id() % streams).readObject(ANY)).isEqualTo(order);
    }
  }

  private static final class Sink extends ByteArrayOutputStream {
    int sizeAtFlush = -1;
    int sizeAtClose = -1;

    @Override
    public void flush() {
      sizeAtFlush = size();
    }

    @Override
    public void close() {
      sizeAtClose = size();
    }
  }

  private static final class Source extends ByteArrayInputStream {
    int closes;

    Source(Sink sink) {
      super(sink.toByteArray());
    }

    @Override
    public void close() {
      closes++;
    }
  }
}
