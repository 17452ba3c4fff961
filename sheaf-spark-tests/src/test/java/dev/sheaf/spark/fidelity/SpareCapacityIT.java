package dev.sheaf.spark.fidelity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.sheaf.spark.support.Wire;
import java.util.Collections;
import java.util.List;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** A reused buffer still holds earlier records past its length, and they must not be written. */
class SpareCapacityIT {
  private static final String EARLIER = "an earlier and much longer record";

  @Test
  void hadoopText() {
    Text reused = new Text(EARLIER);
    reused.set("new".getBytes(UTF_8));

    assertThat(reused.getBytes().length).isGreaterThan(reused.getLength());
    assertSameBytes(reused, new Text("new".getBytes(UTF_8)));
  }

  @Test
  void hadoopBytes() {
    assertSameBytes(
        new BytesWritable(EARLIER.getBytes(UTF_8), 2), new BytesWritable("an".getBytes(UTF_8)));
  }

  @Test
  void avroString() {
    assertSameBytes(
        new Utf8(EARLIER.getBytes(UTF_8)).setByteLength(2), new Utf8("an".getBytes(UTF_8)));
  }

  @Test
  void sparkString() {
    assertSameBytes(
        UTF8String.fromBytes(EARLIER.getBytes(UTF_8), 3, 7), UTF8String.fromString("earlier"));
  }

  @Test
  void sparkRow() {
    UnsafeRow reused = new UnsafeRow(1);
    reused.pointTo(Wire.join(List.of(new byte[16], EARLIER.getBytes(UTF_8))), 16);

    assertSameBytes(reused, UnsafeRow.createFromByteArray(16, 1));
  }

  @Test
  void protobufBytes() {
    assertSameBytes(
        ByteString.copyFromUtf8("an" + EARLIER).substring(0, 2),
        ByteString.copyFromUtf8("an!").substring(0, 2));
  }

  /** Equal bytes show that nothing else was written, however it might have been encoded. */
  private static void assertSameBytes(Object reused, Object tight) {
    assertThat(Wire.roundTrip(reused)).isEqualTo(tight);
    assertThat(Wire.serialize(reused)).isEqualTo(Wire.serialize(tight));
    assertThat(Wire.write(Collections.nCopies(300, new Tuple2<>(1, reused))))
        .isEqualTo(Wire.write(Collections.nCopies(300, new Tuple2<>(1, tight))));
  }
}
