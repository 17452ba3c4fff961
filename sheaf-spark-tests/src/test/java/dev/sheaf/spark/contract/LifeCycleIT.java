package dev.sheaf.spark.contract;

import static dev.sheaf.spark.support.Wire.ANY;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.SheafSerializer;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import org.junit.jupiter.api.Test;

/** How Spark builds, copies and shares a serializer, and what it expects of single values. */
class LifeCycleIT {
  @Test
  void itIsBuiltFromAConfBeforeSparkHasStarted() throws ReflectiveOperationException {
    assertThat(SparkEnv.get()).isNull();

    Serializer serializer =
        SheafSerializer.class.getConstructor(SparkConf.class).newInstance(new SparkConf(false));

    assertThat(Wire.deserialize(Wire.serialize(serializer, Order.of(1)))).isEqualTo(Order.of(1));
  }

  @Test
  void aShippedCopyAgreesWithTheOriginal() throws IOException, ClassNotFoundException {
    Serializer original = Wire.serializer();
    List<Order> orders = Order.first(300);

    Serializer copy = Wire.shipped(original);

    assertThat(Wire.read(copy, Wire.write(original, orders))).isEqualTo(orders);
    assertThat(Wire.write(copy, orders)).isEqualTo(Wire.write(original, orders));
    assertThat(copy.supportsRelocationOfSerializedObjects()).isTrue();
  }

  @Test
  void aShippedCopyCarriesNoConfNoLoaderAndNoCaches() throws IOException {
    Serializer serializer = new SheafSerializer(new SparkConf(false).set("spark.other", "private"));
    byte[] unused = Wire.javaSerialize(serializer);

    serializer.setDefaultClassLoader(getClass().getClassLoader());
    Wire.read(serializer, Wire.write(serializer, Order.first(300)));

    assertThat(Wire.javaSerialize(serializer)).isEqualTo(unused);
    assertThat(new String(unused, ISO_8859_1)).doesNotContain("private", "SparkConf");
  }

  @Test
  void serializeReturnsABufferThatIsReadyToRead() {
    ByteBuffer buffer = Wire.instance().serialize(Order.of(1), ANY);

    assertThat(buffer.position()).isZero();
    byte[] bytes = new byte[buffer.limit()];
    buffer.get(bytes);
    assertThat(Wire.read(bytes)).containsExactly(Order.of(1));
  }

  @Test
  void aBufferOutlivesLaterCalls() {
    SerializerInstance instance = Wire.instance();

    ByteBuffer first = instance.serialize(Order.of(1), ANY);
    ByteBuffer second = instance.serialize(Order.of(2), ANY);

    assertThat(instance.deserialize(first, ANY)).isEqualTo(Order.of(1));
    assertThat(instance.deserialize(second, ANY)).isEqualTo(Order.of(2));
  }

  @Test
  void deserializeTakesAnyKindOfBuffer() {
    byte[] bytes = Wire.serialize(Order.of(1));
    byte[] padded = Wire.join(List.of(new byte[7], bytes, new byte[5]));

    assertThat(
            List.of(
                ByteBuffer.wrap(padded, 7, bytes.length),
                ByteBuffer.wrap(padded, 7, bytes.length).slice(),
                ByteBuffer.wrap(bytes).asReadOnlyBuffer(),
                ByteBuffer.allocateDirect(bytes.length).put(bytes).flip()))
        .map(buffer -> Wire.instance().deserialize(buffer, ANY))
        .containsOnly(Order.of(1));
  }

  @Test
  void deserializeReturnsAFreshGraphEachTime() {
    SerializerInstance instance = Wire.instance();
    List<Object> zero = new ArrayList<>(List.of(new ArrayList<>(), new long[0], new byte[1]));
    byte[] bytes = Wire.serialize(zero);

    List<?> first = (List<?>) instance.deserialize(ByteBuffer.wrap(bytes), ANY);
    ((byte[]) first.get(2))[0] = 9;
    List<?> second = (List<?>) instance.deserialize(ByteBuffer.wrap(bytes), ANY);

    assertThat(second).isNotSameAs(first).usingRecursiveComparison().isEqualTo(zero);
    assertThat(second.get(0)).isNotSameAs(first.get(0));
  }

  /** No other test uses this class, so the threads race to generate its code. */
  record Contended(long thread, int index, Order order) {}

  @Test
  void oneSerializerServesManyThreads() throws Exception {
    Serializer shared = Wire.serializer();
    CyclicBarrier start = new CyclicBarrier(8);
    Callable<Boolean> task =
        () -> {
          List<Contended> values = new ArrayList<>();
          for (int i = 0; i < 5_000; i++) {
            values.add(new Contended(System.identityHashCode(values), i, Order.of(i)));
          }
          start.await();
          return Wire.read(shared, Wire.write(shared, values)).equals(values);
        };

    ExecutorService threads = Executors.newFixedThreadPool(8);
    try {
      for (Future<Boolean> intact : threads.invokeAll(Collections.nCopies(8, task))) {
        assertThat(intact.get()).isTrue();
      }
    } finally {
      threads.shutdownNow();
    }
  }
}
