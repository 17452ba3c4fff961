package dev.sheaf.sql.internal.type;

import static dev.sheaf.sql.internal.function.Trait.CHEAP;
import static dev.sheaf.sql.internal.function.Trait.NULLABLE;
import static dev.sheaf.sql.internal.function.Trait.STEP;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.function.Dates;
import dev.sheaf.sql.internal.function.Decimals;
import dev.sheaf.sql.internal.function.Traits;
import dev.sheaf.sql.internal.type.SqlType.Decimal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Date;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TimeZone;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Java values as SQL values, as Spark's encoders make them: decimals are rounded half up, and
 * nanoseconds are cut. What is out of range is refused by its column's name.
 */
@SuppressWarnings({"JavaUtilDate", "JavaInstantGetSecondsGetNano"})
@Traits(STEP)
public final class JavaConversions {
  private JavaConversions() {}

  public static boolean ofBoolean(Object value, String column) {
    return expect(Boolean.class, value, column);
  }

  public static byte ofByte(Object value, String column) {
    return expect(Byte.class, value, column);
  }

  public static short ofShort(Object value, String column) {
    return expect(Short.class, value, column);
  }

  public static int ofInt(Object value, String column) {
    return expect(Integer.class, value, column);
  }

  public static long ofLong(Object value, String column) {
    return expect(Long.class, value, column);
  }

  public static float ofFloat(Object value, String column) {
    return expect(Float.class, value, column);
  }

  public static double ofDouble(Object value, String column) {
    return expect(Double.class, value, column);
  }

  public static String string(Object value, String column) {
    return expect(String.class, value, column);
  }

  public static String character(Object value, String column) {
    return String.valueOf((char) expect(Character.class, value, column));
  }

  public static String text(Object value, String column) {
    return expect(CharSequence.class, value, column).toString();
  }

  public static String uuid(Object value, String column) {
    return expect(UUID.class, value, column).toString();
  }

  public static String enumName(Object value, String column) {
    return expect(Enum.class, value, column).name();
  }

  /** For a field whose class is an enum, which the JVM has checked. */
  @Traits({TOTAL, CHEAP})
  public static String nameOf(Enum<?> constant) {
    return constant.name();
  }

  /** A Java or Scala {@code BigDecimal} as DECIMAL(38,18). */
  public static BigDecimal decimal(Object value, String column) {
    if (value instanceof BigDecimal number
        && number.scale() >= 0
        && number.scale() <= 18
        && number.precision() <= 20) {
      return number;
    }
    return fit(
        expect(BigDecimal.class, ScalaValues.number(value), column), Decimal.DEFAULT, column);
  }

  /** A {@code BigInteger} or {@code BigInt} as DECIMAL(38,0). */
  public static BigDecimal wholeDecimal(Object value, String column) {
    BigInteger number = expect(BigInteger.class, ScalaValues.number(value), column);
    return fit(new BigDecimal(number), new Decimal(Decimal.MAX_PRECISION, 0), column);
  }

  /** A number, rounded if it has more places than the type. */
  public static BigDecimal fit(BigDecimal number, Decimal type, String column) {
    BigDecimal rounded = Decimals.round(number, type.scale());
    if (!Decimals.hasRange(rounded, type.range())) {
      throw misfit(number, column, type.toString());
    } else if (rounded.signum() == 0) {
      return BigDecimal.ZERO;
    }
    return number.scale() > type.scale() ? rounded.stripTrailingZeros() : number;
  }

  public static int localDate(Object value, String column) {
    long days = expect(LocalDate.class, value, column).toEpochDay();
    if (days != (int) days) {
      throw misfit(value, column, "DATE");
    }
    return (int) days;
  }

  /** The day that the value shows in this JVM's time zone, which is how such a value is made. */
  public static int sqlDate(Object value, String column) {
    java.sql.Date date = expect(java.sql.Date.class, value, column);
    return localDate(LegacyTimes.day(date, TimeZone.getDefault()), column);
  }

  /** Any of the classes that are a TIMESTAMP. A {@code LocalDateTime} counts as UTC. */
  public static long timestamp(Object value, String column) {
    Instant instant = value instanceof Instant plain ? plain : instant(value, column);
    try {
      return Dates.micros(instant.getEpochSecond(), instant.getNano() / 1000);
    } catch (ArithmeticException e) {
      throw misfit(value, column, "TIMESTAMP");
    }
  }

  private static Instant instant(Object value, String column) {
    if (value instanceof LocalDateTime local) {
      return local.toInstant(ZoneOffset.UTC);
    } else if (value instanceof OffsetDateTime offset) {
      return offset.toInstant();
    } else if (value instanceof ZonedDateTime zoned) {
      return zoned.toInstant();
    } else if (value instanceof Date date) {
      return LegacyTimes.instant(date);
    }
    return expect(Instant.class, value, column);
  }

  /** What an {@code Optional} or {@code scala.Option} holds, or a view of a Scala collection. */
  @Traits({TOTAL, NULLABLE})
  public static @Nullable Object content(Object value) {
    return value instanceof Optional<?> optional
        ? optional.orElse(null)
        : ScalaValues.content(value);
  }

  /** Unwraps any optionals around a value that is declared only as {@code Object}. */
  @Traits({TOTAL, NULLABLE})
  public static @Nullable Object opened(Object value) {
    Object inner = value;
    while (inner instanceof Optional || (inner != null && ScalaValues.isOption(inner))) {
      inner = content(inner);
    }
    return inner;
  }

  /** A view of any Java array. */
  @Traits({TOTAL, CHEAP})
  public static Object arrayElements(Object array) {
    return array instanceof Object[] objects ? Arrays.asList(objects) : new PrimitiveList(array);
  }

  @Traits(NULLABLE)
  public static @Nullable Object optionalNumber(Object value, String column) {
    if (value instanceof OptionalInt number) {
      return number.isPresent() ? number.getAsInt() : null;
    } else if (value instanceof OptionalLong number) {
      return number.isPresent() ? number.getAsLong() : null;
    }
    OptionalDouble number = expect(OptionalDouble.class, value, column);
    return number.isPresent() ? number.getAsDouble() : null;
  }

  /** Refuses a value of another class, which generics or a changed class can put in a column. */
  public static <T> T expect(Class<T> type, Object value, String column) {
    if (!type.isInstance(value)) {
      throw wrongClass(type, value, column);
    }
    return type.cast(value);
  }

  private static ExpressionException wrongClass(Class<?> type, Object value, String column) {
    return new ExpressionException(
        "Column %s holds a %s where a %s is expected"
            .formatted(column, StoredObject.classNameOf(value), type.getName()));
  }

  private static ExpressionException misfit(Object value, String column, String type) {
    return new ExpressionException(
        "Column " + column + " holds " + value + ", which does not fit " + type);
  }
}
