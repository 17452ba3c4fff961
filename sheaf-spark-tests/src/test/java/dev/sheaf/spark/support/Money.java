package dev.sheaf.spark.support;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import org.apache.spark.serializer.KryoRegistrator;

/** A class whose only correct encoding is the serializer in its {@link Registrator}. */
public final class Money {
  private final transient long cents;

  public Money(long cents) {
    this.cents = cents;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Money money && money.cents == cents;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(cents);
  }

  @Override
  public String toString() {
    return cents + " cents";
  }

  /** For {@code spark.kryo.registrator}. */
  public static final class Registrator implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryo.register(Money.class, new MoneySerializer());
    }
  }

  private static final class MoneySerializer extends Serializer<Money> {
    @Override
    public void write(Kryo kryo, Output out, Money money) {
      out.writeLong(money.cents);
    }

    @Override
    public Money read(Kryo kryo, Input in, Class<Money> type) {
      return new Money(in.readLong());
    }
  }
}
