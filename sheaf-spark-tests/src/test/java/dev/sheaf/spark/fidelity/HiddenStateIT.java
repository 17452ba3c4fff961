package dev.sheaf.spark.fidelity;

import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.sheaf.spark.support.Wire;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;

/** State that a class's usual way of being written does not show. */
class HiddenStateIT {
  public static class TaggedText extends Text {
    int tag;
  }

  @Test
  void aWritableKeepsTheFieldsOfItsSubclass() {
    TaggedText text = new TaggedText();
    text.set("x");
    text.tag = 7;
    TaggedText copy = (TaggedText) Wire.roundTrip((Object) text);
    assertThat(copy.tag).isEqualTo(7);
    assertThat(copy).hasToString("x");
  }

  @DefaultSerializer(SketchSerializer.class)
  public static class Sketch {
    transient long count;
  }

  public static class SketchSerializer extends Serializer<Sketch> {
    @Override
    public void write(Kryo kryo, Output out, Sketch sketch) {
      out.writeLong(sketch.count);
    }

    @Override
    public Sketch read(Kryo kryo, Input in, Class<Sketch> type) {
      Sketch sketch = new Sketch();
      sketch.count = in.readLong();
      return sketch;
    }
  }

  @Test
  void aClassMayNameItsKryoSerializer() {
    Sketch sketch = new Sketch();
    sketch.count = 42;
    assertThat(((Sketch) Wire.roundTrip((Object) sketch)).count).isEqualTo(42);
  }

  @Test
  void anAvroSchemaIsNotRememberedFromOneCallToTheNext() {
    Schema schema = SchemaBuilder.record("Visit").fields().requiredInt("day").endRecord();
    ((Schema) Wire.roundTrip((Object) schema)).addProp("reader", "only");
    assertThat(Wire.roundTrip(schema)).hasToString(schema.toString());

    LogicalTypes.date().addToSchema(schema.getField("day").schema());
    assertThat(Wire.roundTrip(schema)).hasToString(schema.toString());
  }
}
