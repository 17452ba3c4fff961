package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertCopies;
import static dev.sheaf.testing.RoundTrip.assertStreamSurvives;
import static dev.sheaf.testing.RoundTrip.assertSurvives;
import static dev.sheaf.testing.RoundTrip.eachSurvives;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sheaf.testing.Box;
import dev.sheaf.testing.RoundTrip;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.URI;
import java.sql.Time;
import java.sql.Timestamp;
import java.text.DecimalFormat;
import java.text.SimpleDateFormat;
import java.time.Clock;
import java.time.DayOfWeek;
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
import java.time.chrono.JapaneseDate;
import java.time.temporal.ChronoUnit;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

@SuppressWarnings({"JavaUtilDate", "JdkObsolete"})
class JdkValuesTest {
  private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

  @TestFactory
  Stream<DynamicTest> javaTime() {
    ZonedDateTime ambiguous = LocalDateTime.of(2021, 10, 31, 2, 30).atZone(PARIS);
    return eachSurvives(
        Instant.MIN,
        Instant.MAX,
        Instant.ofEpochSecond(-1, 1),
        LocalDate.MIN,
        LocalDate.MAX,
        LocalDate.of(2024, 2, 29),
        LocalDate.of(-1, 12, 31),
        LocalTime.MIN,
        LocalTime.MAX,
        LocalDateTime.MIN,
        LocalDateTime.MAX,
        OffsetTime.MAX,
        OffsetDateTime.MIN,
        OffsetDateTime.MAX,
        ambiguous.withEarlierOffsetAtOverlap(),
        ambiguous.withLaterOffsetAtOverlap(),
        LocalDateTime.MAX.atZone(ZoneOffset.MIN),
        Instant.EPOCH.atZone(ZoneId.of("UTC")),
        Duration.ofSeconds(Long.MIN_VALUE),
        Duration.ofSeconds(Long.MAX_VALUE, 999_999_999),
        Duration.ofNanos(-1),
        Period.of(Integer.MIN_VALUE, 14, Integer.MAX_VALUE),
        Year.of(Year.MIN_VALUE),
        YearMonth.of(Year.MAX_VALUE, 12),
        MonthDay.of(2, 29),
        PARIS,
        ZoneId.of("GMT+01:30"),
        ZoneOffset.ofTotalSeconds(-3_723),
        DayOfWeek.SUNDAY,
        ChronoUnit.ERAS,
        JapaneseDate.of(2019, 5, 1),
        Clock.fixed(Instant.EPOCH, PARIS));
  }

  @TestFactory
  Stream<DynamicTest> oldDates() {
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(PARIS), Locale.FRANCE);
    calendar.setTimeInMillis(1_234_567_890_123L);
    calendar.setLenient(false);
    return eachSurvives(
        new Date(Long.MIN_VALUE),
        new Date(Long.MAX_VALUE),
        new java.sql.Date(86_400_123),
        new Time(-1_234),
        timestamp(1_700_000_000_000L, 123_456_789),
        timestamp(-1_000, 1),
        timestamp(-86_400_000_000_000L, 999_999_999),
        calendar,
        TimeZone.getTimeZone(PARIS),
        new SimpleTimeZone(1_234, "odd"));
  }

  @TestFactory
  Stream<DynamicTest> bigNumbers() {
    BigInteger twoTo63 = BigInteger.ONE.shiftLeft(63);
    return eachSurvives(
        BigInteger.ZERO,
        twoTo63,
        twoTo63.negate(),
        twoTo63.subtract(BigInteger.ONE),
        twoTo63.negate().subtract(BigInteger.ONE),
        BigInteger.TEN.pow(400).negate(),
        new BigDecimal("1.500"),
        new BigDecimal("0.000"),
        new BigDecimal("-12E+30"),
        new BigDecimal("999999999999999999"),
        new BigDecimal("9999999999999999999"),
        new BigDecimal(twoTo63, 2),
        new BigDecimal(twoTo63.negate(), 2),
        new BigDecimal(BigInteger.ONE, Integer.MAX_VALUE),
        new BigDecimal(BigInteger.TEN, Integer.MIN_VALUE),
        MathContext.DECIMAL64);
  }

  @Test
  void bigNumbersThatEndInZerosOrNearlySo() {
    Random random = new Random(1);
    List<Object> numbers = new ArrayList<>();
    for (int bits = 1; bits < 100; bits++) {
      BigInteger digits = new BigInteger(bits, random).setBit(bits - 1);
      BigInteger round = digits.multiply(BigInteger.TEN.pow(12));
      numbers.addAll(List.of(round, round.negate(), new BigDecimal(round, 18)));
      numbers.addAll(List.of(round.add(BigInteger.valueOf(4096)), digits.negate().shiftLeft(40)));
    }
    numbers.add(BigInteger.valueOf(Long.MIN_VALUE).multiply(BigInteger.TEN.pow(12)));
    RoundTrip.assertStreamSurvives(numbers);
  }

  @Test
  void aLocaleThatItsTagWouldTurnIntoAnotherIsRefused() {
    assertThatThrownBy(() -> RoundTrip.copy(Locale.forLanguageTag("no-Latn-NO-x-lvariant-NY")))
        .hasMessageContaining("has no language tag");
  }

  @Test
  void manyLocalesAndZonesAtOnePlace() {
    RoundTrip.assertStreamSurvives(List.of(Locale.getAvailableLocales()));
    RoundTrip.assertStreamSurvives(
        ZoneId.getAvailableZoneIds().stream()
            .map(zone -> Instant.ofEpochSecond(1_700_000_000).atZone(ZoneId.of(zone)))
            .toList());
  }

  static class Money extends BigDecimal {
    final String currency;

    Money(String amount, String currency) {
      super(amount);
      this.currency = currency;
    }
  }

  static class Deadline extends Date {
    String owner = "me";

    Deadline(long time) {
      super(time);
    }
  }

  record Dated(Date date, BigDecimal amount) {}

  @Test
  void subclassesOfValueTypesAreNotTakenForTheirParents() {
    Dated odd = new Dated(new Deadline(77), new Money("1.50", "EUR"));
    assertSurvives(odd, copy -> assertThat(copy).isEqualTo(odd));
    List<Dated> values =
        List.of(
            new Dated(new Date(1), BigDecimal.ONE),
            new Dated(timestamp(0, 1), new BigDecimal("1e-40").add(BigDecimal.TEN)),
            new Dated(new java.sql.Date(3), null),
            odd);
    assertStreamSurvives(IntStream.range(0, 400).mapToObj(i -> values.get(i % 4)).toList());
  }

  @Test
  void anOutputStreamInMemoryKeepsItsBytes() {
    var buffer = new ByteArrayOutputStream();
    buffer.writeBytes(new byte[] {1, 2});
    assertCopies(
        buffer,
        copy -> {
          copy.write(3);
          assertThat(copy.toByteArray()).containsExactly(1, 2, 3);
        });
  }

  @TestFactory
  @SuppressWarnings("deprecation") // Only the constructors make ill-formed locales.
  Stream<DynamicTest> smallValues() {
    return eachSurvives(
        new UUID(Long.MIN_VALUE, -1),
        Locale.ROOT,
        Locale.forLanguageTag("zh-Hant-TW-u-nu-hanidec"),
        new Locale("no", "NO", "NY"),
        new Locale("not a language", "x"),
        new Locale("en_US"),
        new Locale("ja", "JP", "JP"),
        Locale.forLanguageTag("und-x-private"),
        new Locale.Builder().setLanguage("und").setScript("Latn").build(),
        Currency.getInstance("JPY"),
        new BitSet(),
        BitSet.valueOf(new long[] {5, 0, Long.MIN_VALUE}),
        new File("a/../b c"),
        new Class<?>[] {
          int.class, void.class, String.class, long[][].class, Box[].class, List.class
        },
        new AbstractMap.SimpleEntry<>("k", new Box(1)),
        new AbstractMap.SimpleImmutableEntry<>(null, 1),
        Map.entry("k", new Box(2)),
        new StackTraceElement("loader", "module", "1", "Type", "method", null, -2),
        new DecimalFormat("#,##0.0#"),
        UTF_16LE);
  }

  @TestFactory
  Stream<DynamicTest> optionals() {
    return eachSurvives(
        Optional.empty(),
        Optional.of("a"),
        new Box(Optional.of(Optional.of(new Box(1)))),
        OptionalInt.of(-1),
        OptionalInt.empty(),
        OptionalLong.of(Long.MIN_VALUE),
        OptionalLong.empty(),
        OptionalDouble.of(-0.0),
        OptionalDouble.empty());
  }

  @TestFactory
  Stream<DynamicTest> urisKeepTheirText() {
    return Stream.of(
            "scheme://u@HOST:1/a/../b/./%7e%2F?q=%20#f", "urn:a:b", "../up", "", "file:///é")
        .map(text -> sameWhenSeenAs(URI.create(text), URI::toString));
  }

  @TestFactory
  Stream<DynamicTest> patternsAndBuilders() {
    Function<Pattern, Object> pattern =
        p ->
            List.of(p.matcher("A.b").matches(), p.matcher("a.B").matches(), p.pattern(), p.flags());
    return Stream.of(
        sameWhenSeenAs(Pattern.compile("a.b", Pattern.CASE_INSENSITIVE | Pattern.DOTALL), pattern),
        sameWhenSeenAs(Pattern.compile("a.(?i)b"), pattern),
        sameWhenSeenAs(Pattern.compile("a.B", Pattern.LITERAL), pattern),
        sameWhenSeenAs(new StringBuilder("é\ud800"), StringBuilder::toString),
        sameWhenSeenAs(new StringBuffer("buffer"), StringBuffer::toString),
        sameWhenSeenAs(
            new SimpleDateFormat("d MMMM y", Locale.FRANCE), f -> f.format(new Date(0))));
  }

  @TestFactory
  Stream<DynamicTest> atomics() {
    LongAdder adder = new LongAdder();
    adder.add(42);
    return Stream.of(
            new AtomicInteger(-1),
            new AtomicLong(Long.MAX_VALUE),
            new AtomicBoolean(true),
            new AtomicReference<>("a"),
            new AtomicReference<>(),
            new AtomicIntegerArray(new int[] {1, 2}),
            new AtomicLongArray(new long[] {3, 4}),
            new AtomicReferenceArray<>(new String[] {"a", null}),
            adder)
        .map(atomic -> sameWhenSeenAs(atomic, Object::toString));
  }

  @Test
  void aRandomGeneratorCarriesOnItsSequence() {
    long next = new Random(5).nextLong();
    assertCopies(new Random(5), copy -> assertThat(copy.nextLong()).isEqualTo(next));
  }

  /** For classes whose {@code equals} is missing or too lenient. */
  private static <T> DynamicTest sameWhenSeenAs(T value, Function<? super T, Object> view) {
    return dynamicTest(
        value.getClass().getSimpleName() + " " + view.apply(value),
        () ->
            assertCopies(
                value,
                copy -> {
                  assertThat(copy).hasSameClassAs(value);
                  assertThat(view.apply(copy)).isEqualTo(view.apply(value));
                }));
  }

  private static Timestamp timestamp(long millis, int nanos) {
    Timestamp timestamp = new Timestamp(millis);
    timestamp.setNanos(nanos);
    return timestamp;
  }
}
