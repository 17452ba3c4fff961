package dev.sheaf.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.SheafException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SerializerTest {
  /** Loaded a second time by the test of class loaders. */
  public static final class Guest implements Serializable {
    int number = 7;
  }

  private record Holder(String name, Object content) implements Serializable {}

  private static SerializerInstance instance(String name) {
    return Serializer.of(Map.of("spark.serializer", name)).newInstance();
  }

  private static byte[] write(SerializerInstance instance, List<?> values) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    instance.serializeStream(bytes).writeAll(values.iterator()).close();
    return bytes.toByteArray();
  }

  private static <T> DeserializationStream<T> read(
      SerializerInstance instance, byte[] bytes, Class<T> type) {
    return instance.deserializeStream(new ByteArrayInputStream(bytes), type);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sheaf", "java"})
  void oneValueComesBackFromAnyKindOfBuffer(String name) {
    SerializerInstance instance = instance(name);
    ByteBuffer heap = instance.serialize(Sale.of(3));
    ByteBuffer direct = ByteBuffer.allocateDirect(heap.remaining() + 5).position(5);
    direct.put(heap.duplicate()).position(5);

    for (ByteBuffer bytes : List.of(heap, heap.asReadOnlyBuffer(), direct)) {
      assertThat(instance.deserialize(bytes, Sale.class)).isEqualTo(Sale.of(3));
    }
    assertThat(direct.position()).isEqualTo(5);
    assertThat(instance.deserialize(instance.serialize(null), Sale.class)).isNull();
    assertThatThrownBy(() -> instance.deserialize(instance.serialize("x"), Sale.class))
        .hasMessageContaining("but the record is java.lang.String");
    assertThatThrownBy(() -> instance.deserialize(ByteBuffer.allocate(0), Sale.class))
        .hasMessageContaining("no record");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sheaf", "java"})
  void streamsOfAnyLengthComeBack(String name) {
    SerializerInstance instance = instance(name);
    for (int count : new int[] {0, 1, 99, 100, 101, 5_000}) {
      byte[] bytes = write(instance, Sale.first(count));
      assertThat(Sale.drain(read(instance, bytes, Sale.class))).isEqualTo(Sale.first(count));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sheaf", "java"})
  void pairsComeBackAndHalfAPairIsAnError(String name) {
    SerializerInstance instance = instance(name);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    instance.serializeStream(bytes).writeKey("a").writeValue(1).writeKey("b").close();

    var pairs = read(instance, bytes.toByteArray(), Object.class).asKeyValueIterator();
    assertThat(pairs.next()).isEqualTo(Map.entry("a", 1));
    assertThatThrownBy(pairs::next).hasMessageContaining("between a key and its value");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sheaf", "java"})
  void aCutInsideAValueIsAnError(String name) {
    SerializerInstance instance = instance(name);
    byte[] bytes = write(instance, Sale.first(5));
    byte[] cut = Arrays.copyOf(bytes, bytes.length - 3);

    assertThatThrownBy(() -> Sale.drain(read(instance, cut, Sale.class)))
        .isInstanceOf(SheafException.class)
        .hasMessageContaining("cut off");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sheaf", "java"})
  void eachCallUsesItsOwnLoader(String name) throws IOException {
    SerializerInstance instance =
        Serializer.of(Map.of("spark.serializer", name, "spark.sheaf.allow", "dev.sheaf.store.*"))
            .newInstance();
    ByteBuffer bytes = instance.serialize(new Guest());
    URL classes = Guest.class.getProtectionDomain().getCodeSource().getLocation();

    try (URLClassLoader other = new URLClassLoader(new URL[] {classes}, null)) {
      assertThat(instance.deserialize(bytes, Object.class, other).getClass().getClassLoader())
          .isSameAs(other);
      assertThat(instance.deserialize(bytes, Object.class)).isInstanceOf(Guest.class);
      InputStream in = ChunkedByteBuffer.wrap(bytes).toInputStream();
      Object streamed = instance.deserializeStream(in, Object.class, other).readObject();
      assertThat(streamed.getClass().getClassLoader()).isSameAs(other);
    }
  }

  @Test
  void sheafBuildsOnlyWhatItTrusts() {
    SerializerInstance instance = Serializer.sheaf().newInstance();

    assertThatThrownBy(() -> instance.deserialize(instance.serialize(new Guest()), Object.class))
        .hasMessageContaining("trusted");
  }

  @Test
  void javaForgetsItsObjectsEveryHundred() {
    List<Sale> same = Collections.nCopies(101, Sale.of(1));
    SerializerInstance usual = Serializer.java().newInstance();
    SerializerInstance never = Serializer.java(0, true).newInstance();

    List<Sale> back = Sale.drain(read(usual, write(usual, same), Sale.class));
    assertThat(back.get(99)).isSameAs(back.get(0)).isNotSameAs(back.get(100));
    back = Sale.drain(read(never, write(never, same), Sale.class));
    assertThat(back.get(100)).isSameAs(back.get(0));
  }

  @Test
  void javaExplainsAFailureUnlessToldNotTo() {
    Holder holder = new Holder("h", new Object());
    Serializer terse =
        Serializer.of(
            Map.of("spark.serializer", "java", "spark.serializer.extraDebugInfo", "false"));

    assertThatThrownBy(() -> Serializer.java().newInstance().serialize(holder))
        .hasMessageContaining(".content")
        .hasCauseInstanceOf(NotSerializableException.class);
    assertThatThrownBy(() -> terse.newInstance().serialize(holder))
        .hasMessageNotContaining(".content")
        .hasCauseInstanceOf(NotSerializableException.class);
  }
}
