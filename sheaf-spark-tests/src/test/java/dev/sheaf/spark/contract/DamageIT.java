package dev.sheaf.spark.contract;

import static dev.sheaf.spark.support.Wire.ANY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Wire;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.KryoSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With compression off, only the serializer can notice that bytes have changed. */
class DamageIT {
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 60})
  void aFlippedBitInAStreamNeverChangesTheValues(int count) {
    assertEveryFlipIsCaught(Wire.write(Order.first(count)), Wire::read);
  }

  @Test
  void aFlippedBitInFlushedPairsNeverChangesTheValues() {
    assertEveryFlipIsCaught(Wire.join(Wire.writeFlushedPairs(Order.first(3))), Wire::readPairs);
  }

  /** Some readers stop after a known count, and would never reach a check at the end. */
  @Test
  void aFrameIsCheckedBeforeItsFirstRecordIsHandedOut() {
    List<Order> orders = Order.first(100);
    byte[] bytes = Wire.write(orders);

    for (int at = 0; at < bytes.length; at++) {
      byte[] damaged = bytes.clone();
      damaged[at] ^= 1;
      DeserializationStream in =
          Wire.instance().deserializeStream(new ByteArrayInputStream(damaged));
      List<Object> handedOut = new ArrayList<>();

      assertThatThrownBy(
              () -> orders.forEach(unused -> handedOut.add(in.readObject(ANY))), "byte %d", at)
          .isInstanceOf(Exception.class)
          .isNotInstanceOf(EOFException.class);
      assertThat(handedOut).as("before byte %d", at).isEqualTo(orders.subList(0, handedOut.size()));
    }
  }

  /** A checkpoint does not say which serializer wrote it. */
  @Test
  void anotherSerializersBytesAreRefused() throws IOException {
    byte[] kryo = Wire.write(new KryoSerializer(new SparkConf(false)), List.of("a", 1, 2.0));

    for (byte[] foreign : List.of(kryo, Wire.javaSerialize("text"), new byte[100])) {
      assertThatThrownBy(() -> Wire.read(foreign)).isInstanceOf(Exception.class);
    }
  }

  private static void assertEveryFlipIsCaught(byte[] bytes, Function<byte[], List<?>> reader) {
    List<?> expected = reader.apply(bytes);
    for (int bit = 0; bit < bytes.length * 8; bit++) {
      byte[] damaged = bytes.clone();
      damaged[bit / 8] ^= (byte) (1 << (bit % 8));
      List<?> values;
      try {
        values = reader.apply(damaged);
      } catch (Exception noticed) {
        continue;
      }
      assertThat(values).as("with bit %d flipped", bit).isEqualTo(expected);
    }
  }
}
