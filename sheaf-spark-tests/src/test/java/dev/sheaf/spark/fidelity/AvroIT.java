package dev.sheaf.spark.fidelity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.fixtures.Sample;
import dev.sheaf.spark.support.Wire;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericContainer;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.ipc.HandshakeMatch;
import org.apache.avro.ipc.HandshakeResponse;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.util.Utf8;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** No schema is registered with Spark. */
class AvroIT {
  private static final Schema USER =
      parse(
          """
          {"type": "record", "name": "User", "namespace": "app", "doc": "Who", "fields": [
            {"name": "id", "type": "long", "source": "crm"},
            {"name": "name", "type": ["null", "string"], "default": null}]}
          """);

  private static final Schema EVENT =
      parse(
          """
          {"type": "record", "name": "Event", "fields": [
            {"name": "level", "type": {"type": "enum", "name": "Level", "symbols": ["LOW", "HIGH"]}},
            {"name": "hash", "type": {"type": "fixed", "name": "Hash", "size": 2}},
            {"name": "scores", "type": {"type": "array", "items": "double"}},
            {"name": "counts", "type": {"type": "map", "values": "int"}},
            {"name": "body", "type": "bytes"},
            {"name": "day", "type": {"type": "int", "logicalType": "date"}},
            {"name": "cause", "type": ["null", "Event"]}]}
          """);

  @TestFactory
  Stream<DynamicTest> containers() {
    return Routes.testAll(
        container("record with a String", () -> user(1, "ann")),
        container("record with a Utf8", () -> user(Long.MIN_VALUE, new Utf8("näme"))),
        container("record with a null", () -> user(3, null)),
        container("record of every type, nested", () -> event(event(null))),
        container("enum symbol", AvroIT::level),
        container("fixed", AvroIT::hash),
        container("array", AvroIT::scores),
        container(
            "generated record",
            () -> new HandshakeResponse(HandshakeMatch.BOTH, null, null, null)));
  }

  @TestFactory
  Stream<DynamicTest> relatedValues() {
    return Routes.testAll(
        Sample.of("Schema", () -> EVENT, schema -> List.of(schema, schema.toString())),
        Sample.of("Utf8", () -> new Utf8("näme"), text -> List.of(text, text.toString())),
        Sample.of("AvroKey", () -> new AvroKey<>(user(1, "ann")), AvroKey::datum),
        Sample.of("a String stays one", () -> user(1, "ann"), user -> user.get("name")),
        Sample.of("a Utf8 stays one", () -> user(1, new Utf8("ann")), user -> user.get("name")));
  }

  @Test
  void aStreamDoesNotRepeatTheSchemaForEachRecord() {
    List<GenericRecord> users = LongStream.range(0, 300).mapToObj(id -> user(id, "ann")).toList();

    assertThat(Wire.write(users).length).isLessThan(300 * USER.toString().length() / 5);
  }

  /** A schema's text holds the docs and defaults that its {@code equals} ignores. */
  private static Sample container(String name, Supplier<GenericContainer> make) {
    return Sample.of(
        name, make, value -> List.of(value, value.toString(), value.getSchema().toString()));
  }

  private static GenericRecord user(long id, CharSequence name) {
    GenericRecord user = new GenericData.Record(USER);
    user.put("id", id);
    user.put("name", name);
    return user;
  }

  private static GenericRecord event(GenericRecord cause) {
    GenericRecord event = new GenericData.Record(EVENT);
    event.put("level", level());
    event.put("hash", hash());
    event.put("scores", scores());
    event.put("counts", new HashMap<>(Map.of(new Utf8("seen"), 2)));
    event.put("body", ByteBuffer.wrap(new byte[] {1, 2, 3}));
    event.put("day", 19_000);
    event.put("cause", cause);
    return event;
  }

  private static GenericContainer level() {
    return new GenericData.EnumSymbol(EVENT.getField("level").schema(), "HIGH");
  }

  private static GenericContainer hash() {
    return new GenericData.Fixed(EVENT.getField("hash").schema(), new byte[] {7, -7});
  }

  private static GenericContainer scores() {
    return new GenericData.Array<>(EVENT.getField("scores").schema(), List.of(0.5, -1.0));
  }

  private static Schema parse(String json) {
    return new Schema.Parser().parse(json);
  }
}
