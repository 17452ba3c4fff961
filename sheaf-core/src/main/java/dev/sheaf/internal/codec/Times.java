package dev.sheaf.internal.codec;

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
import java.util.Objects;

/** The types of {@code java.time}, and the older dates. */
@SuppressWarnings({
  "JavaUtilDate",
  "JavaInstantGetSecondsGetNano",
  "JavaDurationGetSecondsToToSeconds"
})
final class Times {
  static final Codec ZONE = ValueCodec.ofText(37, ZoneId.class, ZoneId::getId, ZoneId::of);

  private static final Codec DATE_TIME =
      ValueCodec.of(
          16,
          LocalDateTime.class,
          site ->
              new Longs.Writer(site) {
                @Override
                public void write(Object value) {
                  first.add(PackedDates.pack(((LocalDateTime) value).toLocalDate()));
                  second.add(((LocalDateTime) value).toLocalTime().toNanoOfDay());
                }
              },
          site ->
              new Longs.Reader(site) {
                @Override
                public Object read() {
                  return LocalDateTime.of(
                      PackedDates.unpack(first.next()), LocalTime.ofNanoOfDay(second.next()));
                }
              });

  private static final Codec OFFSET =
      ValueCodec.ofLong(36, ZoneOffset.class, ZoneOffset::getTotalSeconds, Times::offset);

  private static final Codec OFFSET_DATE_TIME =
      ValueCodec.of(38, OffsetDateTime.class, Times::offsetWriter, Times::offsetReader);

  private Times() {}

  static List<Codec> codecs() {
    return List.of(
        ValueCodec.of(
            14,
            LocalDate.class,
            site ->
                new Longs.Writer(site) {
                  @Override
                  public void write(Object value) {
                    first.add(PackedDates.pack((LocalDate) value));
                  }
                },
            site ->
                new Longs.Reader(site) {
                  @Override
                  public Object read() {
                    return PackedDates.unpack(first.next());
                  }
                }),
        ValueCodec.of(
            15,
            Instant.class,
            site ->
                new Longs.Writer(site) {
                  @Override
                  public void write(Object value) {
                    first.add(((Instant) value).getEpochSecond());
                    second.add(((Instant) value).getNano());
                  }
                },
            site ->
                new Longs.Reader(site) {
                  @Override
                  public Object read() {
                    return Instant.ofEpochSecond(first.next(), second.next());
                  }
                }),
        DATE_TIME,
        ValueCodec.of(
                18,
                java.sql.Date.class,
                site ->
                    new Longs.Writer(site) {
                      @Override
                      public void write(Object value) {
                        first.add(((Date) value).getTime());
                      }
                    },
                site ->
                    new Longs.Reader(site) {
                      @Override
                      public Object read() {
                        return new java.sql.Date(first.next());
                      }
                    })
            .mutable(date -> new java.sql.Date(date.getTime())),
        ValueCodec.of(
                19,
                Timestamp.class,
                site ->
                    new Longs.Writer(site) {
                      @Override
                      public void write(Object value) {
                        first.add(Math.floorDiv(((Timestamp) value).getTime(), 1000));
                        second.add(((Timestamp) value).getNanos());
                      }
                    },
                site ->
                    new Longs.Reader(site) {
                      @Override
                      public Object read() {
                        return timestamp(first.next(), second.next());
                      }
                    })
            .mutable(timestamp -> (Timestamp) timestamp.clone()),
        ValueCodec.ofLong(33, LocalTime.class, LocalTime::toNanoOfDay, LocalTime::ofNanoOfDay),
        ValueCodec.ofTwoLongs(
            34, Duration.class, Duration::getSeconds, Duration::getNano, Duration::ofSeconds),
        ValueCodec.ofTwoLongs(
            35,
            Period.class,
            period -> (long) period.getYears() << 32 | Integer.toUnsignedLong(period.getMonths()),
            Period::getDays,
            (months, days) -> Period.of((int) (months >> 32), (int) months, (int) days)),
        OFFSET,
        ZONE,
        OFFSET_DATE_TIME,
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

  private static ZoneOffset offset(long seconds) {
    return seconds == 0 ? ZoneOffset.UTC : ZoneOffset.ofTotalSeconds((int) seconds);
  }

  private static Timestamp timestamp(long seconds, long nanos) {
    Timestamp timestamp = new Timestamp(seconds * 1000 + nanos / 1_000_000);
    timestamp.setNanos((int) nanos);
    return timestamp;
  }

  private static ValueWriter offsetWriter(WriteSite site) {
    ValueWriter local = DATE_TIME.writer(site);
    ValueWriter offset = OFFSET.writer(site);
    return ValueWriter.of(
        value -> {
          local.write(((OffsetDateTime) value).toLocalDateTime());
          offset.write(((OffsetDateTime) value).getOffset());
        });
  }

  private static ValueReader offsetReader(ReadSite site) {
    ValueReader local = DATE_TIME.reader(site);
    ValueReader offset = OFFSET.reader(site);
    return ValueReader.of(
        () -> OffsetDateTime.of((LocalDateTime) local.read(), (ZoneOffset) offset.read()),
        count -> {
          local.skip(count);
          offset.skip(count);
        });
  }

  private static ValueWriter zonedWriter(WriteSite site) {
    ValueWriter moment = OFFSET_DATE_TIME.writer(site);
    ValueWriter zone = ZONE.writer(site);
    return ValueWriter.of(
        value -> {
          moment.write(((ZonedDateTime) value).toOffsetDateTime());
          zone.write(((ZonedDateTime) value).getZone());
        });
  }

  private static ValueReader zonedReader(ReadSite site) {
    ValueReader moment = OFFSET_DATE_TIME.reader(site);
    ValueReader zone = ZONE.reader(site);
    return ValueReader.of(
        () ->
            ((OffsetDateTime) Objects.requireNonNull(moment.read()))
                .atZoneSameInstant((ZoneId) zone.read()),
        count -> {
          moment.skip(count);
          zone.skip(count);
        });
  }
}
