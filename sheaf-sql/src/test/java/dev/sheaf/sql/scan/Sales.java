package dev.sheaf.sql.scan;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;

/** Seeded records and filters. Each seed has its own share of nulls, misfits, sharing and order. */
@SuppressWarnings("UnusedVariable") // Sheaf reads the fields.
final class Sales {
  private static final String[] WORDS = {
    "", "a", "ab", "tea", "Tea", "12", "\u00e9t\u00e9", "\ufffd", "\ud83d\ude00", "te\u0101"
  };
  private static final double[] DOUBLES = {Double.NaN, -0.0, 0, Double.POSITIVE_INFINITY, -1e300};

  record Item(String name, int count) {}

  static class Place {
    String city;
    Integer zip;
    Place near;
  }

  static final class Port extends Place {
    long depth;
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Sale(
      long id,
      int n,
      short s,
      float f,
      double d,
      boolean b,
      char c,
      Long boxed,
      String word,
      String text,
      DayOfWeek day,
      LocalDate date,
      Instant at,
      LocalDateTime local,
      BigDecimal price,
      UUID key,
      Optional<Integer> maybe,
      Place home,
      Place work,
      List<Item> items,
      List<String> tags,
      Map<String, Integer> counts,
      double[] scores) {}

  private final Random random;
  private final double nulls;
  private final double oddities;
  private final boolean sorted;

  Sales(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    nulls = new double[] {0, 0.001, 0.2}[(int) (seed % 3)];
    oddities = new double[] {0, 0.0005, 0, 0.02}[(int) (seed % 4)];
    sorted = seed % 5 < 3;
  }

  private <T> T orNull(Supplier<T> value) {
    return random.nextDouble() < nulls ? null : value.get();
  }

  private boolean odd() {
    return random.nextDouble() < oddities;
  }

  private String word() {
    return WORDS[random.nextInt(WORDS.length)];
  }

  private Place place(int depth) {
    Place place = random.nextInt(9) == 0 ? new Port() : new Place();
    place.city = orNull(this::word);
    place.zip = orNull(() -> random.nextInt(20));
    place.near = depth > 0 ? place(depth - 1) : null;
    return place;
  }

  private <T> List<T> list(Supplier<T> element) {
    List<T> list = new ArrayList<>();
    for (int left = (odd() ? 0 : 1) + random.nextInt(3); left > 0; left--) {
      list.add(orNull(element));
    }
    return switch (random.nextInt(6)) {
      case 0 -> Collections.unmodifiableList(list);
      case 1 -> list.stream().toList();
      default -> list;
    };
  }

  List<Sale> records(int count) {
    List<Sale> sales = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int rank = sorted ? i * 100 / count : random.nextInt(100);
      long id = i;
      sales.add(odd() && random.nextInt(4) == 0 ? null : sale(id, rank));
    }
    return sales;
  }

  private Sale sale(long id, int rank) {
    Place home = orNull(() -> place(odd() ? random.nextInt(120) : 0));
    Map<String, Integer> counts = odd() ? new TreeMap<>() : new HashMap<>();
    for (int left = random.nextInt(3); left > 0; left--) {
      counts.put(word(), orNull(() -> random.nextInt(100)));
    }
    double[] scores = new double[1 + random.nextInt(3)];
    Arrays.setAll(scores, i -> random.nextInt(100));
    return new Sale(
        id,
        odd() ? Integer.MAX_VALUE : rank,
        (short) random.nextInt(10),
        odd() ? Float.NaN : rank + 0.1f,
        odd() ? DOUBLES[random.nextInt(DOUBLES.length)] : rank / 4.0,
        rank < 50,
        (char) ('a' + rank / 10),
        orNull(() -> (long) rank),
        orNull(() -> WORDS[rank / 10]),
        orNull(() -> odd() ? "x".repeat(2000) : word() + (1000 + rank) + random.nextInt(9999)),
        orNull(() -> DayOfWeek.of(1 + rank / 15)),
        orNull(() -> odd() ? LocalDate.MAX : LocalDate.ofEpochDay(20 * rank - 500)),
        orNull(() -> Instant.ofEpochSecond(86_400L * (rank - 9), odd() ? 1 : 5000)),
        orNull(() -> LocalDateTime.of(1970 + rank, 1, 1, 0, 0, 0, odd() ? 7 : 0)),
        orNull(() -> odd() ? BigDecimal.valueOf(rank * 7L + 1, 19) : BigDecimal.valueOf(rank, 1)),
        orNull(() -> new UUID(0, rank)),
        orNull(() -> rank % 3 == 0 ? Optional.empty() : Optional.of(rank)),
        home,
        odd() ? home : orNull(() -> place(random.nextInt(2))),
        orNull(() -> list(() -> new Item(word(), random.nextInt(100)))),
        orNull(() -> list(this::word)),
        orNull(() -> counts),
        orNull(() -> scores));
  }

  String filter(int depth) {
    if (depth == 0 || random.nextInt(4) == 0) {
      return atom();
    }
    String left = filter(depth - 1);
    return switch (random.nextInt(7)) {
      case 0 -> "NOT (" + left + ")";
      case 1, 2 -> "(" + left + " OR " + filter(depth - 1) + ")";
      default -> "(" + left + " AND " + filter(depth - 1) + ")";
    };
  }

  private String pick(String choices) {
    String[] each = choices.split("\\|", -1);
    return each[random.nextInt(each.length)];
  }

  private String atom() {
    int k = random.nextInt(100);
    String op = " " + pick("=|<>|<|<=|>|>=|<=>") + " ";
    String text = "'" + word() + "'";
    return switch (random.nextInt(16)) {
      case 0, 1 -> pick("id / 40|n|s|f|d|boxed|maybe|home.zip|work.near.zip|price * 10") + op + k;
      case 2 -> pick("items[0].count|items[1].count|size(items)|counts['a']|scores[0]") + op + k;
      case 3 ->
          pick("n|boxed|d|f|price") + op + pick(k + ".5|" + k + "e0|n|-0.0D|CAST('NaN' AS DOUBLE)");
      case 4 -> pick("word|text|home.city|work.city|day|c|tags[0]|items[0].name") + op + text;
      case 5 -> pick("word|text|day|key") + " LIKE " + pick("'te%'|'%a'|'M%'|'%1%'|'tea10%'|'_e%'");
      case 6 -> pick("word|text|home|work.near|items|maybe|date|price|counts") + " IS NULL";
      case 7 -> "date" + op + "DATE '" + LocalDate.ofEpochDay(20 * k - 500) + "'";
      case 8 ->
          pick("at|local|date")
              + op
              + "TIMESTAMP '"
              + pick("1970-02-01|1969-12-30|2010-01-01")
              + "'";
      case 9 -> pick("n|boxed|s|d") + " IN (" + k + ", 3, 77" + pick("|, NULL|, 1, 2, 99") + ")";
      case 10 -> pick("word|day") + " IN (" + text + ", 'FRIDAY')";
      case 11 -> pick("n + 1 > 50|100 / (n - " + k + ") > 2|CAST(word AS INT) = 12|n * n < " + k);
      case 12 -> pick("b|true|false|CAST(NULL AS BOOLEAN)|year(date) = 1971|c = 'c'");
      case 13 -> pick("array_contains(tags, " + text + ")|map_contains_key(counts, 'tea')");
      case 14 -> pick("coalesce(boxed, n) > " + k + "|upper(word) = 'TEA'|length(text) > 10");
      default -> "CASE WHEN b THEN word ELSE home.city END" + op + text;
    };
  }
}
