package dev.sheaf.spark.fidelity;

import dev.sheaf.spark.fixtures.Sample;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.SerializableWritable;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.SerializableJobConf;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import scala.Tuple2;

class HadoopIT {
  @TestFactory
  Stream<DynamicTest> writables() {
    return Routes.testAll(
        equal("Text", () -> new Text("näme 名前")),
        equal("empty Text", Text::new),
        equal("Text that is not UTF-8", () -> new Text(new byte[] {-1, 0, -61})),
        equal("IntWritable", () -> new IntWritable(Integer.MIN_VALUE)),
        equal("LongWritable", () -> new LongWritable(Long.MAX_VALUE)),
        equal("VLongWritable", () -> new VLongWritable(-300)),
        equal("DoubleWritable", () -> new DoubleWritable(0.1)),
        equal("BooleanWritable", () -> new BooleanWritable(true)),
        equal("BytesWritable", () -> new BytesWritable(new byte[] {1, 2, 3, 4}, 3)),
        equal("empty BytesWritable", BytesWritable::new),
        Sample.of("NullWritable", NullWritable::get, value -> value.equals(NullWritable.get())),
        Sample.of("MapWritable", HadoopIT::map, map -> Map.copyOf(map)),
        // It has no constructor without arguments, and its own encoding omits the element class.
        Sample.of(
            "ArrayWritable",
            () -> new ArrayWritable(Text.class, new Writable[] {new Text("a"), new Text("b")}),
            array -> List.of(array.getValueClass(), List.of(array.get()))),
        Sample.of("a user's Writable", () -> new Visit("home"), visit -> visit.page),
        Sample.of("one Text twice", HadoopIT::sharedText, pair -> pair._1() == pair._2()));
  }

  /** Their hooks need a real {@code ObjectOutputStream}. Each read parses Hadoop's defaults. */
  @TestFactory
  Stream<DynamicTest> sparksWrappers() {
    return Routes.testLarge(
        List.of(
            Sample.of(
                "SerializableConfiguration",
                () -> new SerializableConfiguration(configuration()),
                wrapper -> wrapper.value().get("key")),
            Sample.of(
                "SerializableJobConf",
                () -> new SerializableJobConf(new JobConf(configuration())),
                wrapper -> wrapper.value().get("key")),
            Sample.of(
                "SerializableWritable",
                () -> new SerializableWritable<>(new Text("text")),
                SerializableWritable::value)));
  }

  private static Sample equal(String name, Supplier<Writable> make) {
    return Sample.of(name, make, value -> List.of(value, value.hashCode()));
  }

  private static MapWritable map() {
    MapWritable map = new MapWritable();
    map.put(new Text("count"), new IntWritable(3));
    return map;
  }

  private static Tuple2<Object, Object> sharedText() {
    Text text = new Text("shared");
    return new Tuple2<>(text, text);
  }

  private static Configuration configuration() {
    Configuration configuration = new Configuration(false);
    configuration.set("key", "value");
    return configuration;
  }

  /** Only its own methods know its state. */
  static final class Visit implements Writable {
    transient String page;

    Visit() {}

    Visit(String page) {
      this.page = page;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeUTF(page);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      page = in.readUTF();
    }
  }
}
