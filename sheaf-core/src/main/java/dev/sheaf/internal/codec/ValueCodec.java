package dev.sheaf.internal.codec;

import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.frame.StringSink;
import dev.sheaf.internal.frame.StringSource;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.CopySite;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueCopier;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import java.time.DateTimeException;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A numbered type that is a few columns and holds no other object. Most have a {@link ValueLayout}.
 * Those whose columns depend on the value spell out their own writer and reader.
 */
final class ValueCodec<T> extends Codec {
  private final Function<WriteSite, ValueWriter> writers;
  private final Function<ReadSite, ValueReader> readers;
  private final @Nullable UnaryOperator<T> cloner;

  private ValueCodec(
      int number,
      Class<T> type,
      Function<WriteSite, ValueWriter> writers,
      Function<ReadSite, ValueReader> readers,
      @Nullable UnaryOperator<T> cloner) {
    super(type, cloner == null ? Nature.VALUE : Nature.LEAF, number);
    this.writers = writers;
    this.readers = readers;
    this.cloner = cloner;
  }

  static <T> ValueCodec<T> of(
      int number,
      Class<T> type,
      Function<WriteSite, ValueWriter> writers,
      Function<ReadSite, ValueReader> readers) {
    return new ValueCodec<>(number, type, writers, readers, null);
  }

  @SuppressWarnings("unchecked")
  static <T> ValueCodec<T> of(int number, ValueLayout layout) {
    return of(number, (Class<T>) layout.type(), layout::writer, layout::reader);
  }

  static <T> ValueCodec<T> ofLong(
      int number, Class<T> type, ToLongFunction<T> store, LongFunction<T> restore) {
    return of(number, ValueLayout.of(type, (first, second, third) -> restore.apply(first), store));
  }

  /** Makes a value from two integers. */
  interface FromTwoLongs<T> {
    T restore(long first, long second);
  }

  static <T> ValueCodec<T> ofTwoLongs(
      int number,
      Class<T> type,
      ToLongFunction<T> storeFirst,
      ToLongFunction<T> storeSecond,
      FromTwoLongs<T> restore) {
    return of(
        number,
        ValueLayout.of(
            type,
            (first, second, third) -> restore.restore(first, second),
            storeFirst,
            storeSecond));
  }

  static <T> ValueCodec<T> ofText(
      int number, Class<T> type, Function<T, String> store, Function<String, T> restore) {
    return withText(number, type, store, () -> restore);
  }

  /** For an immutable type of which a place holds few distinct values. */
  static <T> ValueCodec<T> ofName(
      int number, Class<T> type, Function<T, String> store, Function<String, T> lookUp) {
    return withText(number, type, store, () -> new RecentLookups<>(lookUp));
  }

  private static <T> ValueCodec<T> withText(
      int number,
      Class<T> type,
      Function<T, String> store,
      Supplier<Function<String, T>> restorers) {
    return of(
        number,
        type,
        site -> {
          StringSink column = site.strings();
          return ValueWriter.of(value -> column.add(store.apply(type.cast(value))));
        },
        site -> {
          StringSource column = site.strings();
          Function<String, T> restore = restorers.get();
          return checked(() -> restore.apply(column.nextPresent()), column);
        });
  }

  /** For an immutable type whose text may be long. */
  static <T> ValueCodec<T> ofSharedText(
      int number, Class<T> type, Function<T, String> store, Function<String, T> restore) {
    return new ValueCodec<>(
        number,
        type,
        ofText(number, type, store, restore).writers,
        site -> {
          StringSource column = site.strings();
          return ValueReader.ofEach(() -> column.nextAs(type, restore), column);
        },
        null);
  }

  /** Leaves it to {@code java.time} to check the stored numbers. */
  static ValueReader checked(Supplier<@Nullable Object> reader, Source... columns) {
    return ValueReader.ofEach(
        () -> {
          try {
            return reader.get();
          } catch (DateTimeException e) {
            throw PackedDates.impossible(e);
          }
        },
        columns);
  }

  /** For a mutable type that is all in an array of bytes. */
  static <T> ValueCodec<T> ofBytes(
      int number, Class<T> type, Function<T, byte[]> store, Function<byte[], T> restore) {
    return of(
            number,
            type,
            site -> {
              ValueWriter bytes = PrimitiveArrays.BYTES.writer(site);
              return ValueWriter.of(value -> bytes.write(store.apply(type.cast(value))));
            },
            site -> {
              ValueReader bytes = PrimitiveArrays.BYTES.reader(site);
              return ValueReader.of(
                  () -> restore.apply((byte[]) Objects.requireNonNull(bytes.read())), bytes::skip);
            })
        .mutable(value -> restore.apply(store.apply(value)));
  }

  /** The same codec for a type that can change, so that sharing an instance means something. */
  @SuppressWarnings("unchecked")
  ValueCodec<T> mutable(UnaryOperator<T> copy) {
    return new ValueCodec<>(number(), (Class<T>) type(), writers, readers, copy);
  }

  @Override
  public boolean isInert() {
    return true;
  }

  @Override
  public ValueWriter writer(WriteSite site) {
    return writers.apply(site);
  }

  @Override
  public ValueReader reader(ReadSite site) {
    return readers.apply(site);
  }

  @Override
  @SuppressWarnings("unchecked")
  public ValueCopier copier(CopySite site) {
    UnaryOperator<T> copy = Objects.requireNonNull(cloner);
    return value -> copy.apply((T) value);
  }
}
