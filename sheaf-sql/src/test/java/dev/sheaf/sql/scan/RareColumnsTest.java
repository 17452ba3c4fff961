package dev.sheaf.sql.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import dev.sheaf.internal.ClassFreeReading;
import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.sql.Expression;
import dev.sheaf.sql.internal.resolve.Resolver;
import dev.sheaf.sql.internal.scan.Projection;
import dev.sheaf.sql.internal.stored.StoredExpression;
import dev.sheaf.sql.internal.stored.StoredSchema;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.store.ObjectFile;
import dev.sheaf.store.internal.file.FileAccess;
import dev.sheaf.store.internal.file.ObjectFileReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Scans equal plain reads where rare values bring columns that only some frames have. {@code
 * -Dsheaf.seeds=N} tries more.
 */
@SuppressWarnings("ArrayRecordComponent")
class RareColumnsTest {
  private static final Sheaf SHEAF = Sheaf.create();
  private static final String LONG_TEXT = "long".repeat(300);
  private static final BigDecimal THIRD = new BigDecimal("33.333333333333333333");
  private static final BigDecimal[] RARE_DECIMALS = {
    null, THIRD, new BigDecimal(40).setScale(18), twoThirds(100), twoThirds(3_000)
  };

  private static final List<String> FILTERS =
      List.of(
          "amount > 30",
          "amount = 0.666666666666666667 OR fee = amount",
          "fee IS NULL OR (id % 50 = 0 AND fee > 0.5)",
          "big > 5 AND amount > 0",
          "text LIKE 'long%' OR text = 't7'",
          "text IS NULL OR other = text",
          "at = TIMESTAMP '1970-01-01 00:00:05' OR zoned < TIMESTAMP '1970-01-01 00:00:02'",
          "maybe = 3 AND ratio > 8",
          "size(amounts) > 0 AND amounts[0] > 30",
          "array_contains(amounts, 40) OR array_contains(texts, 'x')",
          "prices['a'] > 30",
          "size(numbers) > 1 OR size(bytes) > 0",
          "next.amount > 30 OR next.next IS NOT NULL",
          "id % 211 = 0");

  @TempDir Path folder;

  record Payment(int id, BigDecimal amount) {}

  record Row(
      int id,
      BigDecimal amount,
      BigDecimal fee,
      BigInteger big,
      String text,
      String other,
      Instant at,
      ZonedDateTime zoned,
      OptionalInt maybe,
      double ratio,
      List<BigDecimal> amounts,
      List<String> texts,
      Map<String, BigDecimal> prices,
      int[] numbers,
      byte[] bytes,
      Row next) {
    @Override
    public String toString() {
      return Arrays.asList(id, amount, fee, big, text, other, at, zoned, maybe, ratio).hashCode()
          + "/"
          + Arrays.deepHashCode(new Object[] {amounts, texts, prices, numbers, bytes})
          + (next == null ? "" : "/" + next);
    }
  }

  private static BigDecimal twoThirds(int digits) {
    return new BigDecimal(2).divide(new BigDecimal(3), new MathContext(digits));
  }

  @Test
  void aFewLongDecimalsAmongManyShortOnes() throws IOException {
    List<Payment> payments =
        IntStream.range(0, 100_000)
            .mapToObj(
                i -> new Payment(i, i % 25_000 == 99 ? THIRD : BigDecimal.valueOf(i % 999, 2)))
            .toList();
    ObjectFile file = ObjectFile.at(folder.resolve("payments"));
    file.write(payments);

    assertThat(show(file.read(Payment.class, Expression.compile("amount > 30", Payment.class))))
        .hasSize(4);
    assertThat(show(file.read(Payment.class, Expression.compile("amount * 2 > 60", Payment.class))))
        .hasSize(4);
    assertThat(show(file.read(Payment.class))).isEqualTo(show(payments));
  }

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("sheaf.seeds", 3));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void filtersAndColumnsEqualThoseOfPlainReads(long seed) throws IOException {
    Rows generator = new Rows(new Random(seed));
    List<Row> rows = IntStream.range(0, 6_000).mapToObj(generator::row).toList();
    Path path = folder.resolve("rows");
    ObjectFile.at(path).write(rows);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (RecordWriter<Row> writer = SHEAF.writer(out)) {
      rows.forEach(writer::write);
    }
    byte[] stream = out.toByteArray();
    Slot schema;
    try (ObjectFileReader file = ObjectFileReader.open(FileAccess.open(path))) {
      assertThat(file.blocks()).hasSizeGreaterThan(1);
      schema = StoredSchema.of(List.of(file.outline()));
    }

    for (String text : FILTERS) {
      Expression<Row> filter = Expression.compile(text, Row.class);
      List<Row> passing = rows.stream().filter(filter).toList();
      assertThat(show(SHEAF.reader(new ByteArrayInputStream(stream), Row.class, filter)))
          .as(text)
          .isEqualTo(show(passing));
      assertThat(show(ObjectFile.at(path).read(Row.class, filter)))
          .as(text)
          .isEqualTo(show(passing));
      ScanFilter stored = new StoredExpression(Resolver.resolve(text, schema)).newScanFilter();
      assertThat(show(read(path, stored), row -> ((StoredObject) row).parts().get(0)))
          .as(text)
          .isEqualTo(show(passing, Row::id));
    }
    for (String name :
        "amount fee big text at zoned maybe amounts texts numbers bytes".split(" ", -1)) {
      ScanFilter all = new StoredExpression(Resolver.resolve("true", schema)).newScanFilter();
      Projection projection = new Projection(all, List.of((Column) Resolver.resolve(name, schema)));
      Function<Object, Object> value = row -> projection.valuesOf(row)[0];
      assertThat(show(read(path, projection), value))
          .as(name)
          .isEqualTo(show(read(path, null), value));
    }
    assertThat(show(SHEAF.reader(new ByteArrayInputStream(stream), Row.class)))
        .isEqualTo(show(rows));
  }

  /** Each kind of rare value comes about once in a few frames, and at times in a burst. */
  private static final class Rows {
    private final Random random;

    Rows(Random random) {
      this.random = random;
    }

    @SafeVarargs
    private <T> T mostly(int id, T usual, T... rare) {
      boolean burst = id % 2_500 < 40;
      return random.nextInt(burst ? 8 : 900) == 0 ? rare[random.nextInt(rare.length)] : usual;
    }

    private BigDecimal decimal(int id) {
      return mostly(id, BigDecimal.valueOf(random.nextInt(999), 2), RARE_DECIMALS);
    }

    private String text(int id) {
      return mostly(id, "t" + random.nextInt(id % 3_000 < 1_500 ? 9 : 9_999), null, "€", LONG_TEXT);
    }

    private Row row(int id) {
      BigDecimal amount = decimal(id);
      String text = text(id);
      Instant at = Instant.ofEpochSecond(id % 99, mostly(id, 0, 999, 1_001));
      List<String> shared = new ArrayList<>(Arrays.asList("x", text));
      Row next = null;
      for (int depth = mostly(id, 0, 1, 1, 2, 120); depth > 0; depth--) {
        next = row(-1, amount, text, at, shared, next);
      }
      return row(id, amount, text, at, mostly(id, List.of(), null, shared, shared), next);
    }

    private Row row(
        int id, BigDecimal amount, String text, Instant at, List<String> texts, Row next) {
      int place = id < 0 ? 100 : id;
      return new Row(
          id,
          amount,
          mostly(place, decimal(place), amount),
          mostly(place, BigInteger.ONE, null, BigInteger.TEN.pow(25), BigInteger.TWO.pow(90).not()),
          text,
          mostly(place, text(place), text),
          at,
          mostly(place, null, at.atZone(ZoneId.of("Asia/Tokyo")), at.atZone(ZoneOffset.UTC)),
          mostly(place, OptionalInt.empty(), null, OptionalInt.of(3)),
          mostly(place, random.nextInt(999) / 100.0, Double.NaN, Math.PI),
          mostly(
              place,
              id % 2 == 0 ? List.of() : Arrays.asList(amount),
              null,
              Arrays.asList(RARE_DECIMALS)),
          texts,
          new HashMap<>(mostly(place, Map.of(), Collections.singletonMap("a", decimal(0)))),
          mostly(place, new int[0], null, new int[] {1, 2}, random.ints(9).toArray()),
          random.nextInt(4_000) == 0
              ? new byte[1_100_000]
              : mostly(place, new byte[0], new byte[3]),
          next);
    }
  }

  private static Iterable<Object> read(Path path, ScanFilter scanFilter) throws IOException {
    ObjectFileReader file = ObjectFileReader.open(FileAccess.open(path));
    return () -> file.read(file.blocks(), Object.class, scanFilter, new ClassFreeReading()::open);
  }

  private static List<String> show(Iterable<?> records) {
    return show(records, record -> record);
  }

  private static <T> List<String> show(Iterable<T> records, Function<T, Object> part) {
    List<String> shown = new ArrayList<>();
    records.forEach(record -> shown.add(String.valueOf(part.apply(record))));
    return shown;
  }
}
