package dev.sheaf.spark.fidelity;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import com.google.protobuf.Duration;
import com.google.protobuf.Empty;
import com.google.protobuf.FieldMask;
import com.google.protobuf.ListValue;
import com.google.protobuf.Message;
import com.google.protobuf.NullValue;
import com.google.protobuf.StringValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Timestamp;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.Value;
import dev.sheaf.spark.fixtures.Sample;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import scala.Tuple2;

class ProtobufIT {
  @TestFactory
  Stream<DynamicTest> messages() {
    return Routes.testAll(
        message("Timestamp", ProtobufIT::timestamp),
        message("Duration", () -> Duration.newBuilder().setSeconds(-5).setNanos(-1).build()),
        message("Empty", Empty::getDefaultInstance),
        message("StringValue", () -> StringValue.of("näme")),
        message("BytesValue", () -> BytesValue.of(ByteString.copyFromUtf8("bytes"))),
        message("FieldMask", () -> FieldMask.newBuilder().addPaths("a.b").addPaths("c").build()),
        message("Any", () -> Any.pack(timestamp())),
        message("Struct, with a map and oneofs", ProtobufIT::struct),
        message("unknown fields", ProtobufIT::withUnknownField),
        Sample.of("in a field", () -> new Tuple2<>(timestamp(), NullValue.NULL_VALUE), p -> p),
        Sample.of("ByteString", () -> ByteString.copyFromUtf8("bytes"), bytes -> bytes));
  }

  private static Sample message(String name, Supplier<Message> make) {
    return Sample.of(
        name, make, m -> List.of(m, m.hashCode(), m.toByteString(), m.toBuilder().build()));
  }

  private static Timestamp timestamp() {
    return Timestamp.newBuilder().setSeconds(1_700_000_000).setNanos(999_999_999).build();
  }

  private static Struct struct() {
    ListValue.Builder list =
        ListValue.newBuilder()
            .addValues(Value.newBuilder().setNumberValue(1.5))
            .addValues(Value.newBuilder().setNullValue(NullValue.NULL_VALUE));
    return Struct.newBuilder()
        .putFields("list", Value.newBuilder().setListValue(list).build())
        .putFields("flag", Value.newBuilder().setBoolValue(false).build())
        .build();
  }

  private static Timestamp withUnknownField() {
    UnknownFieldSet.Field field = UnknownFieldSet.Field.newBuilder().addVarint(7).build();
    return timestamp().toBuilder()
        .setUnknownFields(UnknownFieldSet.newBuilder().addField(99, field).build())
        .build();
  }
}
