package dev.sheaf.bench.expressions;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * An expression, and the same logic as a careful programmer would write it. The lambdas check for
 * neither overflow nor null where the data has none.
 *
 * @param lambda a {@code Predicate} or a {@code Function} of a {@link Line}
 */
public record SampleExpression(String name, String text, Object lambda) {
  private static final LocalDate YEAR_1994 = LocalDate.of(1994, 1, 1);
  private static final LocalDate YEAR_1995 = LocalDate.of(1995, 1, 1);
  private static final LocalDate CUT_OFF = LocalDate.of(1998, 9, 2);
  private static final Instant FROM = Instant.parse("1995-03-01T00:00:00Z");
  private static final Instant UNTIL = Instant.parse("1996-03-01T12:00:00Z");
  private static final BigDecimal LARGE = new BigDecimal("50000");
  private static final Pattern ADVERB = Pattern.compile("[a-z]+ly fin");
  private static final Set<Long> KEYS =
      new HashSet<>(LongStream.range(0, 10_000).map(i -> i * 17).boxed().toList());
  private static final Map<Long, String> BINS =
      new HashMap<>(
          LongStream.range(0, 1000).boxed().collect(Collectors.toMap(i -> i, i -> "bin " + i)));

  public static List<SampleExpression> all() {
    return List.of(
        filter(
            "TPC-H 1",
            "shipDate <= DATE '1998-12-01' - INTERVAL '90' DAY",
            l -> !l.shipDate().isAfter(CUT_OFF)),
        filter(
            "TPC-H 6",
            "shipDate >= DATE '1994-01-01' AND shipDate < DATE '1994-01-01' + INTERVAL '1' YEAR AND discount BETWEEN 0.06 - 0.01 AND 0.06 + 0.01 AND quantity < 24",
            l ->
                !l.shipDate().isBefore(YEAR_1994)
                    && l.shipDate().isBefore(YEAR_1995)
                    && l.discount() >= 0.05
                    && l.discount() <= 0.07
                    && l.quantity() < 24),
        filter(
            "TPC-H 12",
            "shipMode IN ('MAIL', 'SHIP') AND commitDate < receiptDate AND shipDate < commitDate AND receiptDate >= DATE '1994-01-01' AND receiptDate < DATE '1995-01-01'",
            l ->
                (l.shipMode().equals("MAIL") || l.shipMode().equals("SHIP"))
                    && l.commitDate().isBefore(l.receiptDate())
                    && l.shipDate().isBefore(l.commitDate())
                    && !l.receiptDate().isBefore(YEAR_1994)
                    && l.receiptDate().isBefore(YEAR_1995)),
        filter(
            "TPC-H 13",
            "comment NOT LIKE '%special%requests%'",
            l -> {
              int special = l.comment().indexOf("special");
              return special < 0 || l.comment().indexOf("requests", special + 7) < 0;
            }),
        filter(
            "TPC-H 19",
            """
            (part.brand = 'Brand#12' AND part.container IN ('SM CASE', 'SM BOX', 'SM PACK', 'SM PKG')
                AND quantity BETWEEN 1 AND 11 AND part.size BETWEEN 1 AND 5
              OR part.brand = 'Brand#23' AND part.container IN ('MED BAG', 'MED BOX', 'MED PKG', 'MED PACK')
                AND quantity BETWEEN 10 AND 20 AND part.size BETWEEN 1 AND 10
              OR part.brand = 'Brand#34' AND part.container IN ('LG CASE', 'LG BOX', 'LG PACK', 'LG PKG')
                AND quantity BETWEEN 20 AND 30 AND part.size BETWEEN 1 AND 15)
            AND shipMode IN ('AIR', 'REG AIR') AND shipInstruct = 'DELIVER IN PERSON'
            """,
            SampleExpression::query19),
        value(
            "charge",
            "price * (1 - discount) * (1 + tax)",
            l -> l.price() * (1 - l.discount()) * (1 + l.tax())),
        filter(
            "decimals",
            "exactPrice * (1 - exactDiscount) > 50000",
            l ->
                l.exactPrice().multiply(BigDecimal.ONE.subtract(l.exactDiscount())).compareTo(LARGE)
                    > 0),
        filter(
            "enum and null",
            "returnFlag = 'R' AND coalesce(rating, 0) < 3",
            l -> l.returnFlag() == Line.Flag.R && (l.rating() == null || l.rating() < 3)),
        filter(
            "timestamps",
            "scannedAt BETWEEN '1995-03-01' AND '1996-03-01 12:00:00'",
            l -> !l.scannedAt().isBefore(FROM) && !l.scannedAt().isAfter(UNTIL)),
        value(
            "date parts",
            "year(shipDate) * 100 + month(shipDate)",
            l -> l.shipDate().getYear() * 100 + l.shipDate().getMonthValue()),
        value(
            "CASE",
            "CASE WHEN quantity < 10 THEN 'few' WHEN price / quantity > 1500 THEN 'dear' ELSE shipMode END",
            l ->
                l.quantity() < 10
                    ? "few"
                    : l.price() / l.quantity() > 1500 ? "dear" : l.shipMode()),
        value(
            "strings",
            "lower(shipMode) || '/' || substring(comment, 1, 5)",
            l -> l.shipMode().toLowerCase(Locale.ROOT) + "/" + l.comment().substring(0, 5)),
        filter("RLIKE", "comment RLIKE '[a-z]+ly fin'", l -> ADVERB.matcher(l.comment()).find()),
        filter(
            "list and map",
            "tags[0] = 'the' OR stock['east'] > 90",
            l -> l.tags().get(0).equals("the") || l.stock().getOrDefault("east", 0) > 90),
        filter(
            "IN of 10,000",
            KEYS.stream()
                .map(String::valueOf)
                .collect(Collectors.joining(", ", "partKey IN (", ")")),
            l -> KEYS.contains(l.partKey())),
        value(
            "CASE of 1,000",
            IntStream.range(0, 1000)
                .mapToObj(i -> " WHEN " + i + " THEN 'bin " + i + "'")
                .collect(Collectors.joining("", "CASE partKey % 1500", " ELSE 'none' END")),
            l -> BINS.getOrDefault(l.partKey() % 1500, "none")));
  }

  private static boolean query19(Line l) {
    String brand = l.part().brand();
    String box = l.part().container();
    int size = l.part().size();
    int quantity = l.quantity();
    return ((brand.equals("Brand#12")
                && (box.equals("SM CASE")
                    || box.equals("SM BOX")
                    || box.equals("SM PACK")
                    || box.equals("SM PKG"))
                && quantity >= 1
                && quantity <= 11
                && size >= 1
                && size <= 5)
            || (brand.equals("Brand#23")
                && (box.equals("MED BAG")
                    || box.equals("MED BOX")
                    || box.equals("MED PKG")
                    || box.equals("MED PACK"))
                && quantity >= 10
                && quantity <= 20
                && size >= 1
                && size <= 10)
            || (brand.equals("Brand#34")
                && (box.equals("LG CASE")
                    || box.equals("LG BOX")
                    || box.equals("LG PACK")
                    || box.equals("LG PKG"))
                && quantity >= 20
                && quantity <= 30
                && size >= 1
                && size <= 15))
        && (l.shipMode().equals("AIR") || l.shipMode().equals("REG AIR"))
        && l.shipInstruct().equals("DELIVER IN PERSON");
  }

  /** Whether the lambda is a {@code Predicate}. */
  public boolean isFilter() {
    return lambda instanceof Predicate;
  }

  private static SampleExpression filter(String name, String text, Predicate<Line> lambda) {
    return new SampleExpression(name, text, lambda);
  }

  private static SampleExpression value(String name, String text, Function<Line, Object> lambda) {
    return new SampleExpression(name, text, lambda);
  }
}
