package dev.sheaf.internal.stats;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types of bounds, each in SQL's order. The order of the constants is part of the format. */
@SuppressWarnings({"JavaUtilDate", "JavaInstantGetSecondsGetNano", "JavaLocalDateTimeGetNano"})
public enum BoundType {
  /** A {@link Boolean}. */
  BOOLEAN,
  /** A {@link Long}. */
  INTEGER,
  /** A {@link Double}. NaN is the greatest. */
  FLOATING,
  /** A {@link BigDecimal}. */
  DECIMAL,
  /** A {@link String}, by code point. Enum constants count as their names. */
  STRING,
  /** A {@link LocalDate}. */
  DATE,
  /** An {@link Instant}. */
  TIMESTAMP,
  /** A {@link LocalDateTime}. */
  DATE_TIME;

  /**
   * The start of 1900, in seconds since 1970. Before it, a {@link Date} shows another day or time
   * than its {@link Instant} does, and SQL goes by what it shows.
   */
  public static final long CALENDARS_AGREE = -2_208_988_800L;

  private static final Map<Class<?>, BoundType> BY_CLASS =
      Map.ofEntries(
          Map.entry(Boolean.class, BOOLEAN),
          Map.entry(Byte.class, INTEGER),
          Map.entry(Short.class, INTEGER),
          Map.entry(Integer.class, INTEGER),
          Map.entry(Long.class, INTEGER),
          Map.entry(Float.class, FLOATING),
          Map.entry(Double.class, FLOATING),
          Map.entry(BigDecimal.class, DECIMAL),
          Map.entry(String.class, STRING),
          Map.entry(LocalDate.class, DATE),
          Map.entry(Instant.class, TIMESTAMP),
          Map.entry(Timestamp.class, TIMESTAMP),
          Map.entry(Date.class, TIMESTAMP),
          Map.entry(java.sql.Date.class, TIMESTAMP),
          Map.entry(LocalDateTime.class, DATE_TIME));

  /** The type that bounds values of exactly this class, if any does. */
  public static @Nullable BoundType of(Class<?> type) {
    return type.isEnum() ? STRING : BY_CLASS.get(type);
  }

  /** Returns a value as something immutable that {@link #compare} takes. */
  public static Object comparable(Object value) {
    if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    if (value instanceof Date date) {
      return date instanceof Timestamp ? date.toInstant() : Instant.ofEpochMilli(date.getTime());
    }
    return value;
  }

  /** The {@link ValueBounds#scale} of what {@link #comparable} gave. A time's is 6 or 9. */
  public int scaleOf(Object value) {
    return switch (this) {
      case DECIMAL -> ((BigDecimal) value).scale();
      case TIMESTAMP -> ((Instant) value).getNano() % 1000 == 0 ? 6 : 9;
      case DATE_TIME -> ((LocalDateTime) value).getNano() % 1000 == 0 ? 6 : 9;
      default -> 0;
    };
  }

  /** Returns what {@link #comparable} gave as the one class of this type's bounds. */
  public Object widen(Object value) {
    if (this == INTEGER) {
      return ((Number) value).longValue();
    }
    return this == FLOATING ? (Object) ((Number) value).doubleValue() : value;
  }

  /** Compares two values of one class. */
  @SuppressWarnings("unchecked")
  public int compare(Object left, Object right) {
    return switch (this) {
      case STRING -> compareText((String) left, (String) right);
      case DATE -> ((LocalDate) left).compareTo((LocalDate) right);
      default -> ((Comparable<Object>) left).compareTo(right);
    };
  }

  private static int compareText(String left, String right) {
    for (int i = 0, shared = Math.min(left.length(), right.length()); i < shared; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return rank(left.charAt(i)) - rank(right.charAt(i));
      }
    }
    return left.length() - right.length();
  }

  /** Orders UTF-16 units by code point: a surrogate ranks above every other unit. */
  private static int rank(char unit) {
    return Character.isSurrogate(unit) ? unit + Character.MIN_SUPPLEMENTARY_CODE_POINT : unit;
  }

  void write(Object bound, ByteSink out) {
    switch (this) {
      case BOOLEAN -> out.putByte((Boolean) bound ? 1 : 0);
      case INTEGER -> out.putSigned((Long) bound);
      case FLOATING -> out.putLong(Double.doubleToLongBits((Double) bound));
      case DECIMAL -> {
        out.putSigned(((BigDecimal) bound).scale());
        out.putSection(((BigDecimal) bound).unscaledValue().toByteArray());
      }
      case STRING -> {
        out.putUnsigned(((String) bound).length());
        ((String) bound).chars().forEach(out::putUnsigned);
      }
      case DATE -> out.putSigned(((LocalDate) bound).toEpochDay());
      case TIMESTAMP -> {
        out.putSigned(((Instant) bound).getEpochSecond());
        out.putUnsigned(((Instant) bound).getNano());
      }
      case DATE_TIME -> TIMESTAMP.write(((LocalDateTime) bound).toInstant(ZoneOffset.UTC), out);
    }
  }

  Object read(ByteSource in) {
    return switch (this) {
      case BOOLEAN -> in.getByte() != 0;
      case INTEGER -> in.getSigned();
      case FLOATING -> Double.longBitsToDouble(in.getLong());
      case DECIMAL -> {
        int scale = (int) in.getSigned();
        yield new BigDecimal(new BigInteger(in.getSection()), scale);
      }
      case STRING -> {
        char[] units = new char[in.getCount(in.remaining())];
        for (int i = 0; i < units.length; i++) {
          units[i] = (char) in.getCount(Character.MAX_VALUE);
        }
        yield new String(units);
      }
      case DATE -> LocalDate.ofEpochDay(in.getSigned());
      case TIMESTAMP -> Instant.ofEpochSecond(in.getSigned(), in.getUnsigned());
      case DATE_TIME -> LocalDateTime.ofInstant((Instant) TIMESTAMP.read(in), ZoneOffset.UTC);
    };
  }
}
