package dev.sheaf.sql.internal.type;

import dev.sheaf.internal.stats.BoundType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;

/**
 * Reads {@code java.util.Date} and its subclasses as Spark does: by the date and time that they
 * show. Before 1582 they show the Julian calendar, and before 1900 they know no local mean time, so
 * {@code java.time} shows something else for the same instant.
 */
@SuppressWarnings("JavaUtilDate")
public final class LegacyTimes {
  private static final long MILLIS_PER_DAY = TimeUnit.DAYS.toMillis(1);

  private LegacyTimes() {}

  /** The day that a date shows in a zone. */
  public static LocalDate day(Date date, TimeZone zone) {
    long millis = date.getTime();
    return isEarly(millis)
        ? shown(millis, zone).toLocalDate()
        : LocalDate.ofEpochDay(Math.floorDiv(millis + zone.getOffset(millis), MILLIS_PER_DAY));
  }

  /** The instant at which {@code java.time} shows, in this JVM's zone, what a date shows. */
  @SuppressWarnings("JavaInstantGetSecondsGetNano")
  static Instant instant(Date date) {
    Instant plain = (Instant) BoundType.comparable(date);
    if (!isEarly(date.getTime())) {
      return plain;
    }
    TimeZone zone = TimeZone.getDefault();
    return shown(date.getTime(), zone)
        .withNano(plain.getNano())
        .atZone(zone.toZoneId())
        .withLaterOffsetAtOverlap()
        .toInstant();
  }

  private static boolean isEarly(long millis) {
    return millis < BoundType.CALENDARS_AGREE * 1000;
  }

  /** A leap day that only the Julian calendar has is the first of March. */
  private static LocalDateTime shown(long millis, TimeZone zone) {
    Calendar shown = new GregorianCalendar(zone);
    shown.setTimeInMillis(millis);
    int year = shown.get(Calendar.YEAR);
    return LocalDate.of(
            shown.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
            shown.get(Calendar.MONTH) + 1,
            1)
        .plusDays(shown.get(Calendar.DAY_OF_MONTH) - 1L)
        .atTime(
            shown.get(Calendar.HOUR_OF_DAY),
            shown.get(Calendar.MINUTE),
            shown.get(Calendar.SECOND));
  }
}
