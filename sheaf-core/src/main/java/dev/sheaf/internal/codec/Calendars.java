package dev.sheaf.internal.codec;

import dev.sheaf.SheafException;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.shape.ContainerLayout.Places;
import java.time.Duration;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Map;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's older time zones and calendars. Their serial forms hold tables that follow from a
 * zone's id and a calendar's instant, so an instance in its usual state is stored as just those.
 */
@SuppressWarnings("JavaUtilDate")
final class Calendars {
  private static final String ZONE_CLASS = "sun.util.calendar.ZoneInfo";
  private static final int MAX_KNOWN_ZONES = 4096;

  /**
   * A cache that avoids {@link TimeZone#getTimeZone} and its lock. Its zones are only compared and
   * cloned.
   */
  private static final Map<String, TimeZone> KNOWN_ZONES = new ConcurrentHashMap<>();

  private static final long USUAL_CHANGE = -12_219_292_800_000L;
  private static final long SURELY_GREGORIAN = USUAL_CHANGE + Duration.ofDays(1000).toMillis();

  // A calendar's settings are one integer. From bit 7 up, each bit stands for a field not set.
  private static final int LENIENT = 1;
  private static final int FIRST_DAY_SHIFT = 1;
  private static final int MINIMAL_DAYS_SHIFT = 4;
  private static final int UNSET_SHIFT = 7;
  private static final int DAYS = 7;

  static final Codec ZONE =
      new FixedCodec(
              111,
              TimeZone.class,
              Places.of(".id"),
              zone -> CollectionParts.of(((TimeZone) zone).getID()),
              parts -> zone((String) present(parts[0])))
          .inert();

  static final Codec CALENDAR =
      new FixedCodec(
              110,
              GregorianCalendar.class,
              Places.of(".timeInMillis", ".timeZone", ".gregorianChange", ".settings"),
              calendar -> parts((GregorianCalendar) calendar),
              Calendars::calendar)
          .inert();

  private Calendars() {}

  static boolean isZone(Class<?> type) {
    return type.getName().equals(ZONE_CLASS);
  }

  /** Whether a zone has the rules that its id stands for. */
  static boolean isStandard(Object zone) {
    return zone.equals(standardZone(((TimeZone) zone).getID()));
  }

  private static @Nullable TimeZone standardZone(String id) {
    TimeZone zone = KNOWN_ZONES.get(id);
    if (zone == null) {
      zone = TimeZone.getTimeZone(id);
      if (!zone.getID().equals(id)) {
        return null;
      }
      if (KNOWN_ZONES.size() < MAX_KNOWN_ZONES) {
        KNOWN_ZONES.put(id, zone);
      }
    }
    return zone;
  }

  private static Object zone(String id) {
    TimeZone zone = standardZone(id);
    if (zone == null) {
      throw new SheafException("Cannot read a time zone: this JVM does not know " + id, null);
    }
    return zone.clone();
  }

  /** Whether a calendar's fields follow from its instant. Like Java, this computes the instant. */
  static boolean isSettled(Object value) {
    GregorianCalendar calendar = (GregorianCalendar) value;
    Class<?> zone = calendar.getTimeZone().getClass();
    if ((!isZone(zone) && zone != SimpleTimeZone.class)
        || !isDayCount(calendar.getFirstDayOfWeek())
        || !isDayCount(calendar.getMinimalDaysInFirstWeek())) {
      return false;
    }
    try {
      // A calendar keeps its Julian fields when it is told to be Gregorian further back.
      long millis = calendar.getTimeInMillis();
      return (millis >= SURELY_GREGORIAN || calendar.getGregorianChange().getTime() == USUAL_CHANGE)
          && JdkInternals.areFieldsSet(calendar);
    } catch (IllegalArgumentException impossibleDate) {
      return false;
    }
  }

  private static boolean isDayCount(int days) {
    return days >= 1 && days <= DAYS;
  }

  private static @Nullable Object[] parts(GregorianCalendar calendar) {
    long millis = calendar.getTimeInMillis();
    int settings =
        (calendar.isLenient() ? LENIENT : 0)
            | calendar.getFirstDayOfWeek() << FIRST_DAY_SHIFT
            | calendar.getMinimalDaysInFirstWeek() << MINIMAL_DAYS_SHIFT;
    for (int field = 0; field < Calendar.FIELD_COUNT; field++) {
      settings |= calendar.isSet(field) ? 0 : 1 << (UNSET_SHIFT + field);
    }
    long change = calendar.getGregorianChange().getTime();
    return CollectionParts.of(
        millis, calendar.getTimeZone(), change == USUAL_CHANGE ? null : change, settings);
  }

  private static Object present(@Nullable Object part) {
    if (part == null) {
      throw new MalformedException("a calendar or a time zone lacks a part");
    }
    return part;
  }

  private static Object calendar(@Nullable Object[] parts) {
    long millis = (Long) present(parts[0]);
    int settings = (Integer) present(parts[3]);
    GregorianCalendar calendar =
        (GregorianCalendar)
            new Calendar.Builder()
                .setLocale(Locale.ROOT)
                .setTimeZone((TimeZone) present(parts[1]))
                .setWeekDefinition(
                    (settings >> FIRST_DAY_SHIFT) & DAYS, (settings >> MINIMAL_DAYS_SHIFT) & DAYS)
                .setInstant(millis)
                .build();
    if (parts[2] instanceof Long change) {
      calendar.setGregorianChange(new Date(change));
      calendar.clear();
      calendar.setTimeInMillis(millis);
    }
    if (settings >> UNSET_SHIFT != 0) {
      for (int field = 0; field < Calendar.FIELD_COUNT; field++) {
        if ((settings >> (UNSET_SHIFT + field) & 1) != 0) {
          calendar.clear(field);
        }
      }
      if (calendar.getTimeInMillis() != millis) { // The fields left name an hour that came twice.
        calendar.setTimeInMillis(millis);
      }
    }
    calendar.setLenient((settings & LENIENT) != 0);
    return calendar;
  }
}
