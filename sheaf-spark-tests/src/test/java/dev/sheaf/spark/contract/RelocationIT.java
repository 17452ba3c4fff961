package dev.sheaf.spark.contract;

import static dev.sheaf.spark.support.Wire.ANY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Wire;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.serializer.SerializationStream;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** What stands between two flushes decodes alone, wherever Spark moves it. */
class RelocationIT {
  private final List<Object> values =
      IntStream.range(0, 300).mapToObj(RelocationIT::value).toList();

  @Test
  void itTellsSparkSo() {
    assertThat(Wire.serializer().supportsRelocationOfSerializedObjects()).isTrue();
  }

  @Test
  void eachFlushedPairDecodesAlone() {
    List<byte[]> pairs = Wire.writeFlushedPairs(values);

    for (int i = 0; i < pairs.size(); i++) {
      assertThat(Wire.readPairs(pairs.get(i))).containsExactly(new Tuple2<>(i, values.get(i)));
    }
  }

  @Test
  void flushedPairsDecodeInAnyOrder() {
    List<byte[]> pairs = Wire.writeFlushedPairs(values);
    List<Integer> order = IntStream.range(0, pairs.size()).boxed().collect(Collectors.toList());
    Collections.shuffle(order, new Random(1));

    assertThat(Wire.readPairs(Wire.join(order.stream().map(pairs::get).toList())))
        .isEqualTo(order.stream().map(i -> new Tuple2<>(i, values.get(i))).toList());
  }

  @Test
  void flushedRunsOfAnyLengthDecodeInReverse() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    SerializationStream out = Wire.instance().serializeStream(bytes);
    List<byte[]> runs = new ArrayList<>();
    List<Object> expected = new ArrayList<>();
    for (int length : new int[] {1, 20_000, 2, 0, 300, 1, 5}) {
      List<Order> run = Order.first(length);
      run.forEach(order -> out.writeObject(order, ANY));
      out.flush();
      runs.add(0, bytes.toByteArray());
      expected.addAll(0, run);
      bytes.reset();
    }

    assertThat(Wire.read(Wire.join(runs))).isEqualTo(expected);
  }

  @Test
  void closedStreamsCanBeJoined() {
    List<List<?>> parts = List.of(values, List.of(), Order.first(1), Order.first(20_000), values);

    assertThat(Wire.read(Wire.join(parts.stream().map(Wire::write).toList())))
        .isEqualTo(parts.stream().flatMap(List::stream).toList());
  }

  /** Mixed types, and now and then a record too large for one frame. */
  private static Object value(int index) {
    if (index % 100 == 50) {
      return new ArrayList<>(Order.first(15_000));
    }
    return switch (index % 5) {
      case 0 -> null;
      case 1 -> "text " + index % 3;
      case 2 -> new HashMap<>(Map.of("order", Order.of(index)));
      default -> Order.of(index);
    };
  }
}
