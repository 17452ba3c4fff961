package dev.sheaf.spark.fidelity;

import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.sheaf.spark.support.Wire;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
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

  @Test
  void aWritableKeepsTheFieldsThatItsOwnMethodsLeaveOut() throws IOException {
    FileSplit split = new FileSplit(new Path("/a"), 1, 2, new String[] {"host"});
    FileSplit copy = (FileSplit) Wire.roundTrip((Object) split);
    assertThat(copy).hasToString("/a:1+2");
    assertThat(copy.getLocations()).containsExactly("host");
  }

  /** Its {@code Configuration} holds a class loader. */
  public static class Counter extends Configured implements Writable {
    long count;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeLong(count);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      count = in.readLong();
    }
  }

  @Test
  void aWritableThatHoldsALiveResourceGoesByItsOwnMethods() {
    Counter counter = new Counter();
    counter.setConf(new Configuration(false));
    counter.count = 7;
    assertThat(((Counter) Wire.roundTrip((Object) counter)).count).isEqualTo(7);
  }

  @Test
  void gsonsTreesKeepTheirMapsAndTheirOrder() {
    String json = "{\"b\":[1,null,{}],\"a\":{\"c\":\"d\"}}";
    JsonObject tree = new Gson().fromJson(json, JsonObject.class);
    assertThat(Wire.roundTrip((Object) tree)).isEqualTo(tree).hasToString(json);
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
