package dev.sheaf.spark.contract;

import static dev.sheaf.spark.support.Wire.ANY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.util.Utils;
import org.junit.jupiter.api.Test;
import scala.runtime.BoxedUnit;

/** Hooks that use Sheaf while Sheaf is running them, on the same thread and the same instance. */
class NestingIT {
  private static final SerializerInstance SHARED = Wire.instance();

  @Test
  void aStreamNestsInJavaSerialization() throws IOException, ClassNotFoundException {
    List<Object> values = List.of(new Envelope(Order.first(5_000)), "after");

    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(Wire.javaSerialize(values)))) {
      assertThat(in.readObject()).isEqualTo(values);
    }
  }

  @Test
  void streamsNestInASingleValue() {
    List<Object> value =
        List.of(Order.of(1), new Envelope(List.of(Order.of(2), new Envelope(Order.of(3)))), "last");

    ByteBuffer bytes = SHARED.serialize(value, ANY);

    assertThat(SHARED.deserialize(bytes, ANY)).isEqualTo(value);
  }

  @Test
  void streamsNestInTheRecordsOfAStream() {
    List<List<Object>> records =
        Order.first(300).stream()
            .map(
                order ->
                    List.<Object>of(order, new Envelope(Order.of(order.id() + 1)), order.day()))
            .toList();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    try (SerializationStream out = SHARED.serializeStream(bytes)) {
      records.forEach(record -> out.writeObject(record, ANY));
    }

    assertThat(Wire.read(bytes.toByteArray())).isEqualTo(records);
  }

  /** Writes its content twice: by {@code serialize}, and by a stream as Spark's partitions do. */
  private static final class Envelope implements Serializable {
    private transient Object single;
    private transient Object streamed;

    Envelope(Object content) {
      single = content;
      streamed = content;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      ByteBuffer buffer = SHARED.serialize(single, ANY);
      out.writeInt(buffer.remaining());
      while (buffer.hasRemaining()) {
        out.write(buffer.get());
      }
      Utils.serializeViaNestedStream(
          out,
          SHARED,
          stream -> {
            stream.writeObject(streamed, ANY);
            return BoxedUnit.UNIT;
          });
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      single = SHARED.deserialize(ByteBuffer.wrap(in.readNBytes(in.readInt())), ANY);
      Utils.deserializeViaNestedStream(
          in,
          SHARED,
          stream -> {
            streamed = stream.readObject(ANY);
            return BoxedUnit.UNIT;
          });
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Envelope that
          && Objects.equals(single, that.single)
          && Objects.equals(streamed, that.streamed);
    }

    @Override
    public int hashCode() {
      return Objects.hash(single, streamed);
    }
  }
}
