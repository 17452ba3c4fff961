package dev.sheaf.sql.internal.function;

import static dev.sheaf.sql.internal.function.Trait.CHEAP;
import static dev.sheaf.sql.internal.function.Trait.MONOTONE;
import static dev.sheaf.sql.internal.function.Trait.NULLABLE;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The functions of dates, which are days since 1970, and of timestamps, which are microseconds. */
public final class Dates {
  public static final long MICROS_PER_SECOND = 1_000_000;
  static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

  private Dates() {}

  public static Instant instant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, MICROS_PER_SECOND), Math.floorMod(micros, MICROS_PER_SECOND) * 1000);
  }

  /** Throws {@link ArithmeticException} outside the range of TIMESTAMP. */
  public static long micros(long seconds, int micros) {
    // The range starts within its first second, so count back from the next to avoid overflow.
    return seconds < 0
        ? Math.addExact(
            Math.multiplyExact(seconds + 1, MICROS_PER_SECOND), micros - MICROS_PER_SECOND)
        : Math.addExact(Math.multiplyExact(seconds, MICROS_PER_SECOND), micros);
  }

  private static LocalDate date(int days) {
    return LocalDate.ofEpochDay(days);
  }

  private static int days(LocalDate date) {
    long days = date.toEpochDay();
    if (days != (int) days) {
      throw Failures.overflow(date, "DATE");
    }
    return (int) days;
  }

  @Traits({TOTAL, MONOTONE})
  public static int year(int days) {
    return date(days).getYear();
  }

  @Traits(TOTAL)
  public static int quarter(int days) {
    return (month(days) + 2) / 3;
  }

  @Traits(TOTAL)
  public static int month(int days) {
    return date(days).getMonthValue();
  }

  @Traits(TOTAL)
  public static int day(int days) {
    return date(days).getDayOfMonth();
  }

  /** Sunday is 1. */
  @Traits({TOTAL, CHEAP})
  public static int dayofweek(int days) {
    return Math.floorMod(days + 4L, 7) + 1;
  }

  @Traits(TOTAL)
  public static int dayofyear(int days) {
    return date(days).getDayOfYear();
  }

  @Traits(TOTAL)
  public static int weekofyear(int days) {
    return date(days).get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
  }

  @Traits({TOTAL, CHEAP})
  public static int hour(long micros) {
    return Math.floorMod(Math.floorDiv(micros, 3600 * MICROS_PER_SECOND), 24);
  }

  @Traits({TOTAL, CHEAP})
  public static int minute(long micros) {
    return Math.floorMod(Math.floorDiv(micros, 60 * MICROS_PER_SECOND), 60);
  }

  @Traits({TOTAL, CHEAP})
  public static int second(long micros) {
    return Math.floorMod(Math.floorDiv(micros, MICROS_PER_SECOND), 60);
  }

  @Traits(TOTAL)
  public static BigDecimal secondWithFraction(long micros) {
    return BigDecimal.valueOf(Math.floorMod(micros, 60 * MICROS_PER_SECOND), 6);
  }

  /** The identity, which retypes a date or timestamp as its number, or the reverse. */
  @Traits({TOTAL, CHEAP})
  public static int reinterpret(int value) {
    return value;
  }

  @Traits({TOTAL, CHEAP})
  public static long reinterpret(long value) {
    return value;
  }

  /** As in Spark, days wrap around at the ends of the range, near the years ±5,880,000. */
  @Traits({TOTAL, CHEAP})
  public static int addDays(int date, int days) {
    return date + days;
  }

  @Traits({TOTAL, CHEAP})
  public static int subtractDays(int date, int days) {
    return date - days;
  }

  public static int addMonths(int days, long months) {
    try {
      return days(date(days).plusMonths(months));
    } catch (DateTimeException e) {
      throw Failures.overflow(date(days) + " plus " + months + " months", "DATE");
    }
  }

  public static long addMonths(long micros, long months) {
    return onDay(
        addMonths(Casts.timestampToDate(micros), months), Math.floorMod(micros, MICROS_PER_DAY));
  }

  public static long addSeconds(long micros, long seconds) {
    return timestamp(
        Casts.timestampToLong(micros) + seconds, Math.floorMod(micros, (int) MICROS_PER_SECOND));
  }

  private static long onDay(int days, long microOfDay) {
    return timestamp(
        days * 86_400L + microOfDay / MICROS_PER_SECOND, (int) (microOfDay % MICROS_PER_SECOND));
  }

  private static long timestamp(long seconds, int micros) {
    try {
      return micros(seconds, micros);
    } catch (ArithmeticException e) {
      throw Failures.overflow("second " + seconds + " since 1970", "TIMESTAMP");
    }
  }

  @Traits(TOTAL)
  public static int lastDay(int days) {
    LocalDate date = date(days);
    return addDays(days, date.lengthOfMonth() - date.getDayOfMonth());
  }

  public static int makeDate(int year, int month, int day) {
    try {
      return days(LocalDate.of(year, month, day));
    } catch (DateTimeException e) {
      throw Failures.notA("DATE", year + "-" + month + "-" + day);
    }
  }

  /** The unit that {@code date_trunc} knows by this name. */
  @Traits({TOTAL, NULLABLE})
  public static @Nullable TemporalUnit timestampUnit(String name) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "DAY", "DD" -> ChronoUnit.DAYS;
      case "HOUR" -> ChronoUnit.HOURS;
      case "MINUTE" -> ChronoUnit.MINUTES;
      case "SECOND" -> ChronoUnit.SECONDS;
      case "MILLISECOND" -> ChronoUnit.MILLIS;
      case "MICROSECOND" -> ChronoUnit.MICROS;
      default -> dateUnit(name);
    };
  }

  /** The unit that {@code trunc} knows by this name. */
  @Traits({TOTAL, NULLABLE})
  public static @Nullable TemporalUnit dateUnit(String name) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "YEAR", "YYYY", "YY" -> ChronoUnit.YEARS;
      case "QUARTER" -> IsoFields.QUARTER_YEARS;
      case "MONTH", "MON", "MM" -> ChronoUnit.MONTHS;
      case "WEEK" -> ChronoUnit.WEEKS;
      default -> null;
    };
  }

  public static int truncateDate(int days, TemporalUnit unit) {
    LocalDate date = date(days);
    if (unit == ChronoUnit.WEEKS) {
      return subtractDays(days, date.getDayOfWeek().getValue() - 1);
    } else if (unit == IsoFields.QUARTER_YEARS) {
      return days(date.with(IsoFields.DAY_OF_QUARTER, 1));
    }
    return subtractDays(
        days, (unit == ChronoUnit.YEARS ? date.getDayOfYear() : date.getDayOfMonth()) - 1);
  }

  @Traits(NULLABLE)
  public static @Nullable Long truncateTimestampTo(String name, long micros) {
    TemporalUnit unit = timestampUnit(name);
    return unit == null ? null : truncateTimestamp(unit, micros);
  }

  public static long truncateTimestamp(TemporalUnit unit, long micros) {
    if (unit.isTimeBased() || unit == ChronoUnit.DAYS) {
      return Arithmetic.subtract(
          micros, Math.floorMod(micros, unit.getDuration().toNanos() / 1000));
    }
    return Casts.dateToTimestamp(truncateDate(Casts.timestampToDate(micros), unit));
  }
}
