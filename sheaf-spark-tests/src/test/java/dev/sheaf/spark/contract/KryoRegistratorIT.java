package dev.sheaf.spark.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.sheaf.spark.SheafSerializer;
import dev.sheaf.spark.support.Money;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Wire;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoRegistrator;
import org.apache.spark.serializer.Serializer;
import org.junit.jupiter.api.Test;
import scala.Some;
import scala.Tuple2;

/**
 * A job that moves from Kryo keeps the custom serializers of its {@code spark.kryo.registrator}.
 */
class KryoRegistratorIT {
  private static final AtomicInteger kryosBuilt = new AtomicInteger();

  record Invoice(int number, Money total, Object extra) {}

  @Test
  void aCustomSerializerAppliesWhereverItsClassAppears() {
    Money money = new Money(250);

    assertThat(
            List.of(
                money,
                new Invoice(1, money, new Money(3)),
                new Invoice(2, null, null),
                new ArrayList<>(List.of(money, new Money(1))),
                new HashMap<>(Map.of(money, money)),
                new Tuple2<>("key", new Some<>(money))))
        .allSatisfy(value -> assertThat(roundTrip(value)).isEqualTo(value));
    assertThat((Money[]) roundTrip(new Money[] {money, null})).containsExactly(money, null);
  }

  @Test
  void aCustomSerializerAppliesInAMixedStream() {
    List<Object> values =
        IntStream.range(0, 300)
            .<Object>mapToObj(i -> i % 3 == 0 ? Order.of(i) : new Invoice(i, new Money(i), "x"))
            .toList();

    assertThat(Wire.read(configured(), Wire.write(configured(), values))).isEqualTo(values);
  }

  @Test
  void aShippedCopyKeepsTheRegistrators() throws IOException, ClassNotFoundException {
    byte[] bytes = Wire.serialize(Wire.shipped(configured()), new Money(250));

    assertThat(Wire.deserialize(Wire.shipped(configured()), bytes)).isEqualTo(new Money(250));
  }

  @Test
  void aSharedObjectStaysShared() {
    Money money = new Money(250);

    Invoice copy = (Invoice) roundTrip(new Invoice(1, money, money));

    assertThat(copy.total()).isEqualTo(money).isSameAs(copy.extra());
  }

  @Test
  void aSerializerWithoutTheRegistratorIsUnaffected() {
    assertThat(((Marked) roundTrip(new Registered())).readBy).isEqualTo("registrator");

    assertThat(Wire.roundTrip(new Registered()).readBy).isEqualTo("readObject");
  }

  @Test
  void aReaderWithoutTheRegistratorFails() {
    byte[] bytes = Wire.serialize(configured(), new Money(250));

    assertThatThrownBy(() -> Wire.deserialize(bytes)).hasMessageContaining("Money");
  }

  @Test
  void aDefaultSerializerAppliesToSubclasses() {
    assertThat(((Marked) roundTrip(new Child())).readBy).isEqualTo("registrator");
  }

  @Test
  void javasHooksComeBeforeKryoSerializable() {
    assertThat(((Marked) roundTrip(new Marked())).readBy).isEqualTo("readObject");
  }

  static final class Listed {
    int number = 7;
  }

  @Test
  void aClassRegisteredWithoutASerializerStaysWithSheaf() {
    List<Listed> values = Stream.generate(Listed::new).limit(300).toList();

    assertThat(Wire.write(configured(), values)).isEqualTo(Wire.write(values));
  }

  @Test
  void kryoIsBuiltLateAndNotForEveryInstance() {
    kryosBuilt.set(0);
    // Settings of its own, so that it cannot borrow a Kryo that another test has built.
    Serializer serializer = new SheafSerializer(conf().set("spark.kryoserializer.buffer", "65k"));
    serializer.newInstance();
    assertThat(kryosBuilt).hasValue(0);

    for (int i = 0; i < 100; i++) {
      byte[] bytes = Wire.serialize(serializer, new Money(i));
      assertThat(Wire.deserialize(serializer, bytes)).isEqualTo(new Money(i));
    }

    assertThat(kryosBuilt).hasValueBetween(1, 10);
  }

  public static final class NeverResets implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryo.setAutoReset(false);
    }
  }

  @Test
  void noValueLeansOnAnEarlierOneThoughARegistratorStopsKryosResets() {
    String registrators = Money.Registrator.class.getName() + "," + NeverResets.class.getName();
    Serializer serializer =
        new SheafSerializer(new SparkConf(false).set("spark.kryo.registrator", registrators));
    Money twice = new Money(1);
    Wire.serialize(serializer, twice);
    byte[] again = Wire.serialize(serializer, twice);

    assertThat(Wire.deserialize(configured(), again)).isEqualTo(twice);
  }

  @Test
  void aMissingRegistratorIsNamed() {
    SparkConf conf = new SparkConf(false).set("spark.kryo.registrator", "app.Missing");

    assertThatThrownBy(() -> Wire.serialize(new SheafSerializer(conf), new Money(250)))
        .hasStackTraceContaining("app.Missing");
  }

  private static Serializer configured() {
    return new SheafSerializer(conf());
  }

  private static SparkConf conf() {
    String registrators = Money.Registrator.class.getName() + ", " + Registrator.class.getName();
    return new SparkConf(false).set("spark.kryo.registrator", registrators);
  }

  private static Object roundTrip(Object value) {
    return Wire.deserialize(configured(), Wire.serialize(configured(), value));
  }

  /** Offers several ways to be written, and notes which one read it. */
  static class Marked implements Serializable, KryoSerializable {
    transient String readBy;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      readBy = "readObject";
    }

    @Override
    public void write(Kryo kryo, Output out) {}

    @Override
    public void read(Kryo kryo, Input in) {
      readBy = "KryoSerializable";
    }
  }

  static final class Registered extends Marked {}

  abstract static class Parent extends Marked {}

  static final class Child extends Parent {}

  public static final class Registrator implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryosBuilt.incrementAndGet();
      kryo.register(Listed.class);
      kryo.register(Registered.class, new Marker(Registered::new));
      kryo.addDefaultSerializer(Parent.class, new Marker(Child::new));
    }
  }

  private static final class Marker extends com.esotericsoftware.kryo.Serializer<Marked> {
    private final Supplier<Marked> constructor;

    Marker(Supplier<Marked> constructor) {
      this.constructor = constructor;
    }

    @Override
    public void write(Kryo kryo, Output out, Marked value) {
      out.writeString("registrator");
    }

    @Override
    public Marked read(Kryo kryo, Input in, Class<Marked> type) {
      Marked value = constructor.get();
      value.readBy = in.readString();
      return value;
    }
  }
}
