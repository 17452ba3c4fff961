package dev.sheaf.bench.shapes;

import com.clearspring.analytics.stream.StreamSummary;
import com.clearspring.analytics.stream.cardinality.HyperLogLog;
import com.clearspring.analytics.stream.cardinality.HyperLogLogPlus;
import dev.sheaf.bench.shapes.Synthetic.Generator;
import dev.sheaf.cli.records.Digest;
import dev.sheaf.cli.records.RecordSource;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.SplittableRandom;
import java.util.TimeZone;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** A kind of record that suits neither columns nor generated code. */
public enum Outlier {
  MANY_CLASSES(50_000, Digest::of),
  WIDE_CLASS(1_000, Digest::of),
  EXPRESSIONS(300, Function.identity()),
  UNTYPED_TREES(300, Digest::of),
  NESTED_COLLECTIONS(300, Digest::of),
  CALENDARS(20_000, calendar -> ((Calendar) calendar).toInstant()),
  TIME_ZONES(20_000, Function.identity()),
  EXCEPTIONS(2_000, thrown -> List.of("" + thrown, List.of(((Throwable) thrown).getStackTrace()))),
  MAP_SUBCLASS(20_000, Digest::of),
  PROPERTIES(20_000, Digest::of),
  BITMAPS(2_000, Function.identity()),
  LONG_BITMAPS(2_000, Function.identity()),
  HYPERLOGLOG(2_000, sketch -> ((HyperLogLog) sketch).cardinality()),
  HYPERLOGLOG_PLUS(2_000, sketch -> ((HyperLogLogPlus) sketch).cardinality()),
  TOP_K(2_000, sketch -> ((StreamSummary<?>) sketch).topK(5).toString());

  private static final List<String> ZONES =
      List.of("UTC", "America/New_York", "Europe/Berlin", "Asia/Kolkata", "Australia/Sydney");

  private static final List<String> KEYS =
      List.of("host", "port", "user", "region", "mode", "retries", "timeout", "owner");

  /** The records in one stream. */
  public final int records;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Function<Object, Object> summary;

  Outlier(int records, Function<Object, Object> summary) {
    this.records = records;
    this.summary = summary;
  }

  /** What a record and its copy must agree in. */
  public Object summaryOf(Object record) {
    return summary.apply(record);
  }

  /** Where the records' classes are made for the purpose, each source has new ones. */
  public RecordSource source(int count) {
    return Synthetic.source(
        count,
        switch (this) {
          case MANY_CLASSES -> plainClasses(200, 20);
          case WIDE_CLASS -> plainClasses(1, 1000);
          case EXPRESSIONS -> (index, random) -> TreeRecords.expression(random, 7);
          case UNTYPED_TREES -> TreeRecords.ofUnrelatedClasses(30, 7);
          case NESTED_COLLECTIONS -> (index, random) -> TreeRecords.collections(random, 7);
          case CALENDARS -> Outlier::calendar;
          case TIME_ZONES -> (index, random) -> zone(random);
          case EXCEPTIONS -> Outlier::exception;
          case MAP_SUBCLASS -> (index, random) -> filled(new Attributes(), random);
          case PROPERTIES -> (index, random) -> filled(new Properties(), random);
          case BITMAPS ->
              (index, random) -> RoaringBitmap.bitmapOf(random.ints(500, 0, 200_000).toArray());
          case LONG_BITMAPS ->
              (index, random) ->
                  Roaring64NavigableMap.bitmapOf(random.longs(500, 0, 200_000).toArray());
          case HYPERLOGLOG ->
              (index, random) -> fed(new HyperLogLog(10), HyperLogLog::offer, random);
          case HYPERLOGLOG_PLUS ->
              (index, random) -> fed(new HyperLogLogPlus(10, 20), HyperLogLogPlus::offer, random);
          case TOP_K ->
              (index, random) -> fed(new StreamSummary<Integer>(20), StreamSummary::offer, random);
        });
  }

  private static Generator plainClasses(int count, int fields) {
    List<NewClass> classes =
        Stream.generate(() -> NewClass.ofPlainFields(fields)).limit(count).toList();
    return (index, random) ->
        classes.get(random.nextInt(count)).instance(type -> plainValue(type, random));
  }

  private static Object plainValue(Class<?> type, SplittableRandom random) {
    if (type == String.class) {
      return Synthetic.words(random, 1, ' ');
    } else if (type == double.class) {
      return random.nextInt(100_000) / 100.0;
    }
    return Synthetic.skewed(random, 1_000_000);
  }

  private static TimeZone zone(SplittableRandom random) {
    return TimeZone.getTimeZone(Synthetic.pick(random, ZONES));
  }

  private static Object calendar(int index, SplittableRandom random) {
    Calendar calendar = new GregorianCalendar(zone(random), Locale.US);
    calendar.setTimeInMillis(1_700_000_000_000L + random.nextLong(1L << 35));
    return calendar;
  }

  /** It has been asked for its trace. Kryo otherwise loses that. */
  private static Object exception(int index, SplittableRandom random) {
    Exception exception = new IllegalStateException(Synthetic.words(random, 4, ' '));
    var unused = exception.getStackTrace();
    return exception;
  }

  /** A map class of the application's own. */
  public static final class Attributes extends HashMap<Object, Object> {}

  private static Object filled(Map<Object, Object> map, SplittableRandom random) {
    for (int i = 0; i < 8; i++) {
      map.put(Synthetic.pick(random, KEYS), Synthetic.words(random, 1, ' '));
    }
    return map;
  }

  private static <T> T fed(T sketch, BiConsumer<T, Integer> offer, SplittableRandom random) {
    for (int i = random.nextInt(100, 1000); i > 0; i--) {
      offer.accept(sketch, Synthetic.skewed(random, 1_000_000));
    }
    return sketch;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
