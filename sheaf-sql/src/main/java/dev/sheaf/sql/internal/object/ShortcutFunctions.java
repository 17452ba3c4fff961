package dev.sheaf.sql.internal.object;

import static dev.sheaf.sql.internal.function.Trait.CHEAP;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import dev.sheaf.internal.codec.PackedDates;
import dev.sheaf.sql.internal.function.Dates;
import dev.sheaf.sql.internal.function.Traits;
import dev.sheaf.sql.internal.type.JavaConversions;
import java.time.Instant;
import java.time.LocalDate;

/** The functions that trees call after {@link Shortcuts} has rewritten them. */
public final class ShortcutFunctions {
  /** Every day of the years up to this one, before or after year 0, is a DATE. */
  private static final int SAFE_YEAR = 1 << 22;

  /** Every second up to this one, before or after 1970, is a TIMESTAMP. */
  private static final long SAFE_SECONDS = 1L << 43;

  private ShortcutFunctions() {}

  @Traits({TOTAL, CHEAP})
  @SuppressWarnings("EnumOrdinal")
  public static int ordinal(Enum<?> constant) {
    return constant.ordinal();
  }

  @Traits(CHEAP)
  public static int charCode(Object value, String column) {
    return JavaConversions.expect(Character.class, value, column);
  }

  /** Refuses what {@link JavaConversions#localDate} refuses, without counting the days. */
  public static Object checkedDate(Object value, String column) {
    if (!(value instanceof LocalDate date) || (date.getYear() + SAFE_YEAR) >>> 23 != 0) {
      JavaConversions.localDate(value, column);
    }
    return value;
  }

  /** Compares with a constant. The year alone mostly decides. */
  @Traits({TOTAL, CHEAP})
  public static int compareDate(LocalDate date, int year, int month, int day) {
    int order = date.getYear() - year;
    return order != 0 ? order : ((date.getMonthValue() - month) << 5) + date.getDayOfMonth() - day;
  }

  /** Refuses what {@link JavaConversions#timestamp} refuses, without counting the microseconds. */
  @SuppressWarnings("JavaInstantGetSecondsGetNano")
  public static Instant checkedInstant(Object value, String column) {
    if (value instanceof Instant instant && (instant.getEpochSecond() + SAFE_SECONDS) >>> 44 == 0) {
      return instant;
    }
    return Dates.instant(JavaConversions.timestamp(value, column));
  }

  @Traits({TOTAL, CHEAP})
  @SuppressWarnings("JavaInstantGetSecondsGetNano")
  public static long compareInstant(Instant instant, long second, int micro) {
    long order = instant.getEpochSecond() - second;
    return order != 0 ? order : instant.getNano() / 1000 - micro;
  }

  /** A number that sorts as the date does. */
  @Traits({TOTAL, CHEAP})
  public static long dateKey(LocalDate date) {
    return PackedDates.pack(date);
  }

  @Traits({TOTAL, CHEAP})
  public static int year(LocalDate date) {
    return date.getYear();
  }

  @Traits({TOTAL, CHEAP})
  public static int month(LocalDate date) {
    return date.getMonthValue();
  }

  @Traits({TOTAL, CHEAP})
  public static int day(LocalDate date) {
    return date.getDayOfMonth();
  }
}
