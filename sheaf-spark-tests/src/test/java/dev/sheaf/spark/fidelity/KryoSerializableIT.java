package dev.sheaf.spark.fidelity;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.sheaf.spark.fixtures.Account;
import dev.sheaf.spark.fixtures.Sample;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import scala.Some;
import scala.Tuple2;

class KryoSerializableIT {
  @TestFactory
  Stream<DynamicTest> bothMethodsRun() {
    return Routes.testAll(
        holding("null", () -> null),
        holding("a list", () -> new ArrayList<>(List.of(1, "two"))),
        holding("a case class", () -> new Account(1, new Some<>("north"))),
        holding("another parcel", () -> new Parcel(2, "inner")),
        holding("more than Kryo's buffer", () -> "long ".repeat(2_000)),
        Sample.of("also Serializable", SerializableParcel::filled, Parcel::toString),
        Sample.of("in a field", () -> new Tuple2<>("key", new Parcel(1, "a")), Tuple2::toString),
        Sample.of("in an array", () -> new Parcel[] {new Parcel(1, "a"), null}, Arrays::toString),
        Sample.of("twice in a record", KryoSerializableIT::shared, p -> p._1() == p._2()),
        Sample.of("holding itself", KryoSerializableIT::cyclic, p -> p.content == p));
  }

  private static Sample holding(String name, Supplier<Object> content) {
    return Sample.of("holding " + name, () -> new Parcel(1, content.get()), Parcel::toString);
  }

  private static Tuple2<Object, Object> shared() {
    Parcel parcel = new Parcel(1, "a");
    return new Tuple2<>(parcel, parcel);
  }

  private static Parcel cyclic() {
    Parcel parcel = new Parcel();
    parcel.content = parcel;
    return parcel;
  }

  /** All of its state is transient and written by hand. */
  static class Parcel implements KryoSerializable {
    transient int weight;
    transient Object content;

    Parcel() {}

    Parcel(int weight, Object content) {
      this.weight = weight;
      this.content = content;
    }

    @Override
    public void write(Kryo kryo, Output out) {
      out.writeInt(weight, true);
      kryo.writeClassAndObject(out, content);
    }

    @Override
    public void read(Kryo kryo, Input in) {
      weight = in.readInt(true);
      content = kryo.readClassAndObject(in);
    }

    @Override
    public String toString() {
      return weight + " kg of " + content;
    }
  }

  static final class SerializableParcel extends Parcel implements Serializable {
    static Parcel filled() {
      Parcel parcel = new SerializableParcel();
      parcel.weight = 3;
      parcel.content = "content";
      return parcel;
    }
  }
}
