package dev.sheaf;

import java.util.function.Function;

/**
 * Stores one type as another that Sheaf can write, such as a string or a record. The stored value
 * gets columns like any other field. Implementations must be thread-safe, and never see null.
 *
 * <pre>{@code
 * Sheaf.builder().codec(CustomCodec.of(Path.class, String.class, Path::toString, Path::of))
 * }</pre>
 *
 * @param <T> the type of the values
 * @param <S> the type that they are stored as
 */
public interface CustomCodec<T, S> {
  /** The class that this codec takes, with all its subclasses. */
  Class<T> type();

  /** The class of the stored values. A reader trusts it as it does the class that it expects. */
  Class<S> storedType();

  /** Returns what to store for a value. */
  S encode(T value);

  /** Returns the value for what was stored. */
  T decode(S stored);

  /** Returns a codec made of two functions. */
  static <T, S> CustomCodec<T, S> of(
      Class<T> type, Class<S> storedType, Function<T, S> encode, Function<S, T> decode) {
    return new CustomCodec<>() {
      @Override
      public Class<T> type() {
        return type;
      }

      @Override
      public Class<S> storedType() {
        return storedType;
      }

      @Override
      public S encode(T value) {
        return encode.apply(value);
      }

      @Override
      public T decode(S stored) {
        return decode.apply(stored);
      }
    };
  }
}
