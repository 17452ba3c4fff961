package dev.sheaf.internal.codec;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.frame.StringSink;
import dev.sheaf.internal.frame.StringSource;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;
import java.util.stream.IntStream;

/** The types of {@code java.time}, and the older dates. */
@SuppressWarnings({
  "JavaUtilDate",
  "JavaInstantGetSecondsGetNano",
  "JavaDurationGetSecondsToToSeconds"
})
final class Times {
  private static final int MAX_HOURS = 18;
  private static final int MAX_OFFSET = MAX_HOURS * 3600;
  private static final ZoneOffset[] WHOLE_HOURS =
      IntStream.rangeClosed(-MAX_HOURS, MAX_HOURS)
          .mapToObj(ZoneOffset::ofHours)
          .toArray(ZoneOffset[]::new);

  static final Codec ZONE = ValueCodec.ofName(37, ZoneId.class, ZoneId::getId, ZoneId::of);

  private Times() {}

  static List<Codec> codecs() {
    return List.of(
        ValueCodec.ofLong(14, LocalDate.class, PackedDates::pack, PackedDates::unpack),
        ValueCodec.ofTwoLongs(
            15,
            Instant.class,
            Instant::getEpochSecond,
            Instant::getNano,
            (seconds, nanos) -> Instant.ofEpochSecond(seconds, nanos(nanos))),
        ValueCodec.ofTwoLongs(
            16,
            LocalDateTime.class,
            local -> PackedDates.pack(local.toLocalDate()),
            local -> local.toLocalTime().toNanoOfDay(),
            Times::dateTime),
        ValueCodec.ofLong(18, java.sql.Date.class, Date::getTime, java.sql.Date::new)
            .mutable(date -> new java.sql.Date(date.getTime())),
        ValueCodec.ofTwoLongs(
                19,
                Timestamp.class,
                timestamp -> Math.floorDiv(timestamp.getTime(), 1000),
                Timestamp::getNanos,
                Times::timestamp)
            .mutable(timestamp -> (Timestamp) timestamp.clone()),
        ValueCodec.ofLong(33, LocalTime.class, LocalTime::toNanoOfDay, LocalTime::ofNanoOfDay),
        ValueCodec.ofTwoLongs(
            34,
            Duration.class,
            Duration::getSeconds,
            Duration::getNano,
            (seconds, nanos) -> Duration.ofSeconds(seconds, nanos(nanos))),
        ValueCodec.ofTwoLongs(
            35,
            Period.class,
            period -> (long) period.getYears() << 32 | Integer.toUnsignedLong(period.getMonths()),
            Period::getDays,
            (months, days) -> Period.of((int) (months >> 32), (int) months, (int) days)),
        ValueCodec.ofLong(36, ZoneOffset.class, ZoneOffset::getTotalSeconds, Times::offset),
        ZONE,
        ValueCodec.of(
            38,
            ValueLayout.of(
                OffsetDateTime.class,
                (date, nanos, seconds) -> OffsetDateTime.of(dateTime(date, nanos), offset(seconds)),
                moment -> PackedDates.pack(moment.toLocalDate()),
                moment -> moment.toLocalTime().toNanoOfDay(),
                moment -> moment.getOffset().getTotalSeconds())),
        ValueCodec.of(39, ZonedDateTime.class, Times::zonedWriter, Times::zonedReader),
        ValueCodec.ofLong(40, Date.class, Date::getTime, Date::new)
            .mutable(date -> new Date(date.getTime())),
        ValueCodec.ofLong(41, Time.class, Date::getTime, Time::new)
            .mutable(time -> new Time(time.getTime())),
        ValueCodec.ofTwoLongs(
            46,
            YearMonth.class,
            YearMonth::getYear,
            YearMonth::getMonthValue,
            (year, month) -> YearMonth.of((int) year, (int) month)),
        ValueCodec.ofLong(47, Year.class, Year::getValue, year -> Year.of((int) year)),
        ValueCodec.ofTwoLongs(
            48,
            MonthDay.class,
            MonthDay::getMonthValue,
            MonthDay::getDayOfMonth,
            (month, day) -> MonthDay.of((int) month, (int) day)),
        ValueCodec.ofTwoLongs(
            49,
            OffsetTime.class,
            time -> time.toLocalTime().toNanoOfDay(),
            time -> time.getOffset().getTotalSeconds(),
            (nanos, seconds) -> OffsetTime.of(LocalTime.ofNanoOfDay(nanos), offset(seconds))));
  }

  private static LocalDateTime dateTime(long date, long nanos) {
    return LocalDateTime.of(PackedDates.unpack(date), LocalTime.ofNanoOfDay(nanos));
  }

  private static int nanos(long stored) {
    return ByteSource.checkCount(stored, 999_999_999);
  }

  private static ZoneOffset offset(long seconds) {
    long hours = seconds / 3600;
    return hours * 3600 == seconds && Math.abs(hours) <= MAX_HOURS
        ? WHOLE_HOURS[(int) hours + MAX_HOURS]
        : ZoneOffset.ofTotalSeconds(
            ByteSource.checkCount(seconds + MAX_OFFSET, 2 * MAX_OFFSET) - MAX_OFFSET);
  }

  private static Timestamp timestamp(long seconds, long nanos) {
    Timestamp timestamp = new Timestamp(seconds * 1000 + nanos / 1_000_000);
    timestamp.setNanos(nanos(nanos));
    return timestamp;
  }

  private static ValueWriter zonedWriter(WriteSite site) {
    LongSink dates = site.longs();
    LongSink times = site.longs();
    LongSink offsets = site.longs();
    StringSink zones = site.strings();
    return new ValueWriter() {
      @Override
      public void write(Object value) {
        ZonedDateTime moment = (ZonedDateTime) value;
        dates.add(PackedDates.pack(moment.toLocalDate()));
        times.add(moment.toLocalTime().toNanoOfDay());
        offsets.add(moment.getOffset().getTotalSeconds());
        zones.add(moment.getZone().getId());
      }
    };
  }

  private static ValueReader zonedReader(ReadSite site) {
    LongSource dates = site.longs();
    LongSource times = site.longs();
    LongSource offsets = site.longs();
    StringSource zones = site.strings();
    RecentLookups<ZoneId> known = new RecentLookups<>(ZoneId::of);
    return ValueCodec.checked(
        () ->
            ZonedDateTime.ofInstant(
                dateTime(dates.next(), times.next()),
                offset(offsets.next()),
                known.apply(zones.nextPresent())),
        dates,
        times,
        offsets,
        zones);
  }
}
