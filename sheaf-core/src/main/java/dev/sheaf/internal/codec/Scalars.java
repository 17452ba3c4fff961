package dev.sheaf.internal.codec;

import dev.sheaf.internal.frame.StringSink;
import dev.sheaf.internal.frame.StringSource;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.shape.FieldColumns;
import java.nio.charset.Charset;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Strings, boxes and other small values. */
final class Scalars {
  static final Codec CHARSET =
      ValueCodec.ofName(57, Charset.class, Charset::name, Charset::forName);

  private Scalars() {}

  static List<Codec> codecs() {
    return List.of(
        ValueCodec.of(4, ValueLayout.of(Kind.STRING)),
        ValueCodec.ofLong(5, Integer.class, Integer::longValue, n -> (int) n),
        ValueCodec.ofLong(6, Long.class, Long::longValue, n -> n),
        ValueCodec.of(7, ValueLayout.of(Kind.DOUBLE)),
        ValueCodec.ofLong(8, Float.class, FieldColumns::fromFloat, FieldColumns::toFloat),
        ValueCodec.ofLong(9, Boolean.class, FieldColumns::fromBoolean, FieldColumns::toBoolean),
        ValueCodec.ofLong(10, Short.class, Short::longValue, n -> (short) n),
        ValueCodec.ofLong(11, Byte.class, Byte::longValue, n -> (byte) n),
        ValueCodec.ofLong(12, Character.class, Character::charValue, n -> (char) n),
        BigNumbers.DECIMAL,
        ValueCodec.ofTwoLongs(
            17, UUID.class, UUID::getMostSignificantBits, UUID::getLeastSignificantBits, UUID::new),
        BigNumbers.INTEGER,
        ValueCodec.of(42, Class.class, Scalars::classWriter, Scalars::classReader),
        ValueCodec.ofTwoLongs(
            50,
            OptionalInt.class,
            optional -> optional.isPresent() ? 1 : 0,
            optional -> optional.orElse(0),
            (present, n) -> present == 0 ? OptionalInt.empty() : OptionalInt.of((int) n)),
        ValueCodec.ofTwoLongs(
            51,
            OptionalLong.class,
            optional -> optional.isPresent() ? 1 : 0,
            optional -> optional.orElse(0),
            (present, n) -> present == 0 ? OptionalLong.empty() : OptionalLong.of(n)),
        ValueCodec.ofTwoLongs(
            52,
            OptionalDouble.class,
            optional -> optional.isPresent() ? 1 : 0,
            optional -> Double.doubleToRawLongBits(optional.orElse(0)),
            (present, bits) ->
                present == 0
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(Double.longBitsToDouble(bits))),
        ValueCodec.ofLong(
                53, AtomicInteger.class, AtomicInteger::get, n -> new AtomicInteger((int) n))
            .mutable(atomic -> new AtomicInteger(atomic.get())),
        ValueCodec.ofLong(54, AtomicLong.class, AtomicLong::get, AtomicLong::new)
            .mutable(atomic -> new AtomicLong(atomic.get())),
        ValueCodec.ofText(55, StringBuilder.class, StringBuilder::toString, StringBuilder::new)
            .mutable(StringBuilder::new),
        CHARSET);
  }

  private static ValueWriter classWriter(WriteSite site) {
    StringSink names = site.strings();
    return ValueWriter.of(
        value -> {
          Class<?> type = (Class<?>) value;
          if (type.isHidden()) {
            throw site.failure(Class.class, "names a hidden class, which no reader can find", null);
          }
          names.add(type.getName());
        });
  }

  private static ValueReader classReader(ReadSite site) {
    StringSource names = site.strings();
    RecentLookups<Class<?>> classes = new RecentLookups<>(site.decoder().finder()::find);
    return ValueReader.ofEach(site.refusingLater(() -> classes.apply(names.nextPresent())), names);
  }
}
