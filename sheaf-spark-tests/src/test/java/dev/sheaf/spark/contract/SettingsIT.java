package dev.sheaf.spark.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.CustomCodec;
import dev.sheaf.spark.SheafSerializer;
import dev.sheaf.spark.support.Money;
import dev.sheaf.spark.support.Wire;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.Serializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Custom codecs and strict registration as settings, and what becomes of Kryo's settings. */
class SettingsIT {
  private static final String STRICT = "spark.sheaf.registrationRequired";

  record First(Object next) {}

  record Second(int number) {}

  public static final class MoneyCodec implements CustomCodec<Money, String> {
    @Override
    public Class<Money> type() {
      return Money.class;
    }

    @Override
    public Class<String> storedType() {
      return String.class;
    }

    @Override
    public String encode(Money money) {
      return money.toString();
    }

    @Override
    public Money decode(String text) {
      return new Money(Long.parseLong(text.replace(" cents", "")));
    }
  }

  @Test
  void aCodecTravelsWithTheSerializerAndComesBeforeARegistrator() throws Exception {
    Serializer serializer =
        Wire.shipped(
            with(
                "spark.sheaf.codecs",
                MoneyCodec.class.getName(),
                "spark.kryo.registrator",
                Money.Registrator.class.getName()));
    byte[] bytes = Wire.serialize(serializer, new First(new Money(5)));
    assertThat(Wire.deserialize(with("spark.sheaf.codecs", MoneyCodec.class.getName()), bytes))
        .isEqualTo(new First(new Money(5)));
    assertThatThrownBy(() -> Wire.deserialize(bytes))
        .hasMessageContainingAll("Money", "custom codec");
  }

  @ParameterizedTest
  @ValueSource(strings = {"app.Missing", "java.lang.String"})
  void aClassThatIsNoCodecIsNamed(String name) {
    assertThatThrownBy(() -> with("spark.sheaf.codecs", name).newInstance())
        .hasMessageContainingAll("spark.sheaf.codecs", name);
  }

  @Test
  void oneErrorListsAllThatIsNotRegistered() {
    Object value = new First(new Second(1));
    assertThatThrownBy(() -> Wire.serialize(with(STRICT, "true"), value))
        .hasMessageContainingAll(First.class.getName(), Second.class.getName());
    assertThatThrownBy(() -> Wire.deserialize(with(STRICT, "true"), Wire.serialize(value)))
        .hasMessageContaining("not registered");
  }

  @Test
  void kryosListsCountAsRegistrations() {
    Serializer serializer =
        with(
            STRICT,
            "true",
            "spark.sheaf.classesToRegister",
            First.class.getName(),
            "spark.kryo.classesToRegister",
            Second[].class.getName(),
            "spark.kryo.registrator",
            Money.Registrator.class.getName());
    Object value = new First(List.of(new Second(1), new Money(2)));
    assertThat(Wire.deserialize(serializer, Wire.serialize(serializer, value))).isEqualTo(value);
  }

  @Test
  void kryosOtherSettingsHaveNoEffect() {
    Serializer serializer =
        with(
            "spark.kryo.registrationRequired",
            "true",
            "spark.kryo.referenceTracking",
            "false",
            "spark.kryoserializer.buffer.max",
            "1k",
            "spark.kryo.unsafe",
            "true",
            "spark.kryo.pool",
            "false");
    Object shared = new First("x".repeat(5_000));
    assertThat(Wire.serialize(serializer, List.of(shared, shared)))
        .isEqualTo(Wire.serialize(List.of(shared, shared)));
  }

  @Test
  void registeringKryoClassesSetsTheSerializerBack() {
    SparkConf conf = new SparkConf(false).set("spark.serializer", SheafSerializer.class.getName());
    conf.registerKryoClasses(new Class<?>[] {First.class});
    assertThat(conf.get("spark.serializer")).isEqualTo(KryoSerializer.class.getName());
  }

  private static Serializer with(String... settings) {
    SparkConf conf = new SparkConf(false);
    for (int i = 0; i < settings.length; i += 2) {
      conf.set(settings[i], settings[i + 1]);
    }
    return new SheafSerializer(conf);
  }
}
