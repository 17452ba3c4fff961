package dev.sheaf.spark.contract;

import static dev.sheaf.spark.support.Wire.ANY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.support.ChildJvm;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Some;
import scala.Tuple2;

/** Equal input gives equal bytes: Spark drops the copies of a block whose checksums differ. */
class DeterminismIT {
  @Test
  void whatAnInstanceWroteEarlierDoesNotMatter() {
    SerializerInstance used = Wire.instance();
    try (SerializationStream out = used.serializeStream(OutputStream.nullOutputStream())) {
      IntStream.range(0, 20_000).forEach(i -> out.writeObject(mixed(i * 7 + 3), ANY));
    }

    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (SerializationStream out = used.serializeStream(bytes)) {
      values().forEach(value -> out.writeObject(value, ANY));
    }

    assertThat(bytes.toByteArray()).isEqualTo(Wire.write(values()));
  }

  /** A recomputed block has equal strings, but seldom the same string objects. */
  @Test
  void theIdentityOfStringsDoesNotMatter() {
    for (int distinct : new int[] {1, 5, 200, 3_000}) {
      assertThat(Wire.write(labels(distinct, String::intern)))
          .as("%d distinct strings", distinct)
          .isEqualTo(Wire.write(labels(distinct, UnaryOperator.identity())));
    }
  }

  /** A schema caches its look-ups, and its metadata their hash codes. */
  @Test
  void whatWasAskedOfASchemaDoesNotMatter() {
    String ddl = "id long comment 'the key', address struct<zip: int comment 'five digits'>";
    StructType used = StructType.fromDDL(ddl);
    assertThat(Set.of(used, used.apply("address"), used.fieldIndex("id"))).hasSize(3);
    StructType fresh = StructType.fromDDL(ddl);

    byte[] first = Wire.serialize(fresh);

    assertThat(Wire.serialize(fresh)).isEqualTo(first);
    assertThat(Wire.serialize(used)).isEqualTo(first);
  }

  @Test
  void anotherJvmWritesTheSameBytes(@TempDir Path directory)
      throws IOException, InterruptedException {
    Path file = directory.resolve("stream");

    ChildJvm.run(directory, "128m", Writer.class, file.toString());

    assertThat(Wire.read(Files.readAllBytes(file))).isEqualTo(values());
    assertThat(Files.readAllBytes(file)).isEqualTo(Wire.write(values()));
  }

  static final class Writer {
    private Writer() {}

    public static void main(String[] arguments) throws IOException {
      // Meets the classes in another order than the stream does.
      Wire.write(IntStream.range(0, 6).mapToObj(i -> mixed(5 - i)).toList());
      Files.write(Path.of(arguments[0]), Wire.write(values()));
    }
  }

  private static List<Object> values() {
    List<Object> values = new ArrayList<>(Order.first(10_000));
    IntStream.range(0, 10_000).forEach(i -> values.add(mixed(i)));
    return values;
  }

  private static Object mixed(int i) {
    return switch (i % 6) {
      case 0 -> Order.of(i);
      case 1 -> new Tuple2<>(DayOfWeek.of(1 + i % 7), new Some<>("text " + i % 40));
      case 2 -> new TreeMap<>(Map.of("id", new UUID(i, -i), "price", BigDecimal.valueOf(i, 2)));
      case 3 -> new ArrayList<>(List.of(i, (long) i, i / 4.0));
      case 4 -> "text " + i;
      default -> null;
    };
  }

  private static List<Tuple2<String, String>> labels(int distinct, UnaryOperator<String> identity) {
    return IntStream.range(0, 20_000)
        .mapToObj(i -> "label " + i * 31 % distinct)
        .map(label -> new Tuple2<>(identity.apply(label), identity.apply(new String(label))))
        .toList();
  }
}
