package dev.sheaf.sql.internal.function;

import static dev.sheaf.sql.internal.function.Trait.CHEAP;
import static dev.sheaf.sql.internal.function.Trait.MONOTONE;
import static dev.sheaf.sql.internal.function.Trait.NULLABLE;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Casts, but for those from text ({@link Parsing}) and between decimals ({@link Decimals}). */
public final class Casts {
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern(" HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
          .toFormatter(Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private Casts() {}

  @Traits({TOTAL, CHEAP, MONOTONE})
  public static long toLong(boolean value) {
    return value ? 1 : 0;
  }

  @Traits({TOTAL, CHEAP, MONOTONE})
  public static long toLong(byte value) {
    return value;
  }

  @Traits({TOTAL, CHEAP, MONOTONE})
  public static long toLong(short value) {
    return value;
  }

  @Traits({TOTAL, CHEAP, MONOTONE})
  public static long toLong(int value) {
    return value;
  }

  /** Drops the fraction. As in Spark, 2^63 is accepted, as the greatest BIGINT. */
  @Traits({CHEAP, MONOTONE})
  public static long toLong(double value) {
    if (Math.abs(value) <= 0x1p63) {
      return (long) value;
    }
    throw Failures.overflow(value, "an integer");
  }

  @Traits(MONOTONE)
  public static long toLong(BigDecimal value) {
    try {
      return value.setScale(0, RoundingMode.DOWN).longValueExact();
    } catch (ArithmeticException e) {
      throw Failures.overflow(value, "an integer");
    }
  }

  @Traits({CHEAP, MONOTONE})
  public static int toInt(long value) {
    if (value != (int) value) {
      throw Failures.overflow(value, "INT");
    }
    return (int) value;
  }

  @Traits({CHEAP, MONOTONE})
  public static short toShort(long value) {
    if (value != (short) value) {
      throw Failures.overflow(value, "SMALLINT");
    }
    return (short) value;
  }

  @Traits({CHEAP, MONOTONE})
  public static byte toByte(long value) {
    if (value != (byte) value) {
      throw Failures.overflow(value, "TINYINT");
    }
    return (byte) value;
  }

  /**
   * An unchecked cast that keeps the low bits, as do the next three. Those count as monotone
   * because they only get values that are sure to fit, or an array's index, whose range no scan
   * asks for.
   */
  @Traits(TOTAL)
  public static long asLong(BigDecimal value) {
    return value.longValue();
  }

  @Traits({TOTAL, CHEAP, MONOTONE})
  public static int asInt(long value) {
    return (int) value;
  }

  @Traits({TOTAL, CHEAP, MONOTONE})
  public static short asShort(long value) {
    return (short) value;
  }

  @Traits({TOTAL, CHEAP, MONOTONE})
  public static byte asByte(long value) {
    return (byte) value;
  }

  @Traits({TOTAL, CHEAP, MONOTONE})
  public static double toDouble(int value) {
    return value;
  }

  @Traits({TOTAL, CHEAP, MONOTONE})
  public static double toDouble(long value) {
    return (double) value;
  }

  @Traits({TOTAL, CHEAP, MONOTONE})
  public static double toDouble(float value) {
    return value;
  }

  @Traits({TOTAL, MONOTONE})
  public static double toDouble(BigDecimal value) {
    return value.doubleValue();
  }

  @Traits({TOTAL, CHEAP, MONOTONE})
  public static float toFloat(long value) {
    return (float) value;
  }

  @Traits({TOTAL, CHEAP, MONOTONE})
  public static float toFloat(double value) {
    return (float) value;
  }

  @Traits({TOTAL, MONOTONE})
  public static float toFloat(BigDecimal value) {
    return value.floatValue();
  }

  @Traits({TOTAL, MONOTONE})
  public static BigDecimal toDecimal(long value) {
    return BigDecimal.valueOf(value);
  }

  @Traits({TOTAL, NULLABLE})
  public static @Nullable BigDecimal toDecimal(double value) {
    return Double.isFinite(value) ? BigDecimal.valueOf(value) : null;
  }

  /** For booleans, integers and floating-point numbers, which print as in Java. */
  @Traits(TOTAL)
  public static String toText(Object value) {
    return value.toString();
  }

  @Traits(TOTAL)
  public static String decimalToString(BigDecimal value, int scale) {
    return value.setScale(scale).toPlainString();
  }

  @Traits(TOTAL)
  public static String dateToString(int days) {
    return LocalDate.ofEpochDay(days).toString();
  }

  @Traits(TOTAL)
  public static String timestampToString(long micros) {
    return TIMESTAMP.format(Dates.instant(micros));
  }

  @Traits({CHEAP, MONOTONE})
  public static long dateToTimestamp(int days) {
    try {
      return Math.multiplyExact(days, Dates.MICROS_PER_DAY);
    } catch (ArithmeticException e) {
      throw Failures.overflow(dateToString(days), "TIMESTAMP");
    }
  }

  @Traits({TOTAL, CHEAP, MONOTONE})
  public static int timestampToDate(long micros) {
    return (int) Math.floorDiv(micros, Dates.MICROS_PER_DAY);
  }

  @Traits({TOTAL, CHEAP, MONOTONE})
  public static long timestampToLong(long micros) {
    return Math.floorDiv(micros, Dates.MICROS_PER_SECOND);
  }

  @Traits({TOTAL, CHEAP})
  public static double timestampToDouble(long micros) {
    return (double) micros / Dates.MICROS_PER_SECOND;
  }

  @Traits(TOTAL)
  public static BigDecimal timestampToDecimal(long micros) {
    return BigDecimal.valueOf(micros, 6);
  }

  /** As in Spark, too many seconds give the first or last timestamp. */
  @Traits({TOTAL, CHEAP})
  public static long toTimestamp(long seconds) {
    return TimeUnit.SECONDS.toMicros(seconds);
  }

  public static long toTimestamp(double seconds) {
    return toLong(seconds * Dates.MICROS_PER_SECOND);
  }

  @Traits(TOTAL)
  public static long toTimestamp(BigDecimal seconds) {
    return asLong(seconds.movePointRight(6));
  }
}
