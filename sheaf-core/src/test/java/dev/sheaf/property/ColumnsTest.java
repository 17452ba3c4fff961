package dev.sheaf.property;

import static dev.sheaf.testing.RoundTrip.assertStreamSurvives;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Distributions that invite each column encoding, and values at which it must give way. */
class ColumnsTest {
  private static final int[] LENGTHS = {11, 65, 300, 2_500};

  private record Distribution<T>(String name, BiFunction<Random, Integer, T> value) {}

  record Whole(
      long wide,
      int medium,
      short narrow,
      byte tiny,
      char letter,
      boolean flag,
      Long boxed,
      BigDecimal decimal,
      Instant time) {
    static Whole of(long n) {
      return new Whole(
          n,
          (int) n,
          (short) n,
          (byte) n,
          (char) n,
          (n & 1) == 0,
          n % 7 == 3 ? null : n,
          BigDecimal.valueOf(n, 2),
          Instant.ofEpochMilli(n));
    }
  }

  record Real(double wide, float narrow, Double boxed) {
    static Real of(double d) {
      return new Real(d, (float) d, d);
    }
  }

  record Text(String value) {}

  @TestFactory
  Stream<DynamicTest> longs() {
    List<Distribution<Long>> all =
        new ArrayList<>(
            List.of(
                new Distribution<>("constant", (r, i) -> Long.MIN_VALUE),
                new Distribution<>(
                    "rare outliers", (r, i) -> r.nextInt(200) == 0 ? r.nextLong() : 5),
                new Distribution<>("runs", (r, i) -> i / 37 * 0x9e3779b97f4a7c15L),
                new Distribution<>("counting", (r, i) -> (long) i),
                new Distribution<>(
                    "sorted", (r, i) -> 1_700_000_000_000L + i * 1_000L + r.nextInt(999)),
                new Distribution<>("falling", (r, i) -> -i * 77L - r.nextInt(5)),
                new Distribution<>("wrapping around", (r, i) -> Long.MAX_VALUE - 40 + i),
                new Distribution<>("steps that overflow", (r, i) -> i * (Long.MAX_VALUE / 3)),
                new Distribution<>("multiples", (r, i) -> (r.nextInt(2_000) - 1_000) * 86_400_000L),
                new Distribution<>(
                    "nearly all multiples", (r, i) -> r.nextInt(99) * 1_000L + i / 299 % 2),
                new Distribution<>("huge multiples", (r, i) -> (long) r.nextInt(4) << 62),
                new Distribution<>(
                    "extremes", (r, i) -> r.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE),
                new Distribution<>("near the minimum", (r, i) -> Long.MIN_VALUE + r.nextInt(9)),
                new Distribution<>("any magnitude", (r, i) -> r.nextLong() >> r.nextInt(64))));
    return all.stream().map(d -> test(d, Whole::of, v -> v.stream().mapToLong(n -> n).toArray()));
  }

  @TestFactory
  Stream<DynamicTest> everyBitWidth() {
    return IntStream.rangeClosed(1, 64)
        .mapToObj(
            bits ->
                dynamicTest(
                    bits + " bits",
                    () -> {
                      Random random = new Random(bits);
                      long base = random.nextLong();
                      assertStreamSurvives(
                          random
                              .longs(200 + bits)
                              .map(n -> base + (n >>> (64 - bits)))
                              .boxed()
                              .toList());
                    }));
  }

  @TestFactory
  Stream<DynamicTest> doubles() {
    return Stream.<Distribution<Double>>of(
            new Distribution<>("constant", (r, i) -> 0.1),
            new Distribution<>("negative zeros", (r, i) -> -0.0),
            new Distribution<>("runs", (r, i) -> Math.sqrt(i >> 5)),
            new Distribution<>("whole numbers", (r, i) -> (double) r.nextInt()),
            new Distribution<>("prices", (r, i) -> price(r)),
            new Distribution<>("products", (r, i) -> r.nextInt(10_000) * 0.01),
            new Distribution<>(
                "one step off", (r, i) -> r.nextInt(50) == 0 ? Math.nextUp(price(r)) : price(r)),
            new Distribution<>(
                "prices and oddities", (r, i) -> r.nextInt(40) == 0 ? oddity(r) : price(r)),
            new Distribution<>("a late extra digit", (r, i) -> i % 290 == 289 ? 0.125 : price(r)),
            new Distribution<>(
                "any scale", (r, i) -> r.nextInt(1_000) / Math.pow(10, r.nextInt(25))),
            new Distribution<>("around 2^53", (r, i) -> 0x1p53 + r.nextInt(9) - 4),
            new Distribution<>(
                "around 2^63",
                (r, i) -> (r.nextBoolean() ? 0x1p63 : -0x1p63) + 1024.0 * r.nextInt(3)),
            new Distribution<>("subnormal", (r, i) -> Double.MIN_VALUE * r.nextInt(100)),
            new Distribution<>("gaussian", (r, i) -> r.nextGaussian()),
            new Distribution<>(
                "NaNs", (r, i) -> Double.longBitsToDouble(r.nextLong() | 0x7ff8L << 48)))
        .map(d -> test(d, Real::of, v -> v.stream().mapToDouble(n -> n).toArray()));
  }

  @TestFactory
  Stream<DynamicTest> strings() {
    return Stream.<Distribution<String>>of(
            new Distribution<>("constant", (r, i) -> "same"),
            new Distribution<>("null or empty", (r, i) -> r.nextBoolean() ? null : ""),
            new Distribution<>("one char", (r, i) -> word(r, 1, 0x200)),
            new Distribution<>("few", (r, i) -> "mode " + r.nextInt(7)),
            new Distribution<>("about 256", (r, i) -> "key " + r.nextInt(258)),
            new Distribution<>("unique", (r, i) -> word(r, r.nextInt(40), 0x80)),
            new Distribution<>("few, then unique", (r, i) -> "v" + (i % 900 < 200 ? i % 3 : i)),
            new Distribution<>("unique, then few", (r, i) -> "v" + (i % 900 < 200 ? i : i % 3)),
            new Distribution<>(
                "equal hashes",
                (r, i) ->
                    Integer.toBinaryString(16 + r.nextInt(16))
                        .replace("0", "Aa")
                        .replace("1", "BB")),
            new Distribution<>(
                "differing in the middle",
                (r, i) -> "a".repeat(20) + r.nextInt(9) + "z".repeat(20)),
            new Distribution<>("differing in zeros", (r, i) -> "\0".repeat(r.nextInt(10))),
            new Distribution<>(
                "differing in high bytes", (r, i) -> "a" + (char) (r.nextInt(3) << 8 | 'b')),
            new Distribution<>("Latin-1", (r, i) -> word(r, 8, 0x100)),
            new Distribution<>("wide", (r, i) -> word(r, r.nextInt(12), 0x10000)),
            new Distribution<>(
                "rarely wide", (r, i) -> word(r, 6, r.nextInt(150) == 0 ? 0x10000 : 0x80)),
            new Distribution<>(
                "rarely long", (r, i) -> "ab".repeat(r.nextInt(200) == 0 ? 50_000 : 2)))
        .map(d -> test(d, Text::new, v -> v.toArray(String[]::new)));
  }

  /** The values travel as one field of many records, and as one array. */
  private static <T> DynamicTest test(
      Distribution<T> distribution,
      Function<T, Object> toRecord,
      Function<List<T>, Object> toArray) {
    return dynamicTest(
        distribution.name(),
        () -> {
          for (int length : LENGTHS) {
            Random random = new Random(length);
            List<T> values =
                IntStream.range(0, length)
                    .mapToObj(i -> distribution.value().apply(random, i))
                    .toList();
            List<Object> records = new ArrayList<>(values.stream().map(toRecord).toList());
            records.add(toArray.apply(values));
            assertStreamSurvives(records);
          }
        });
  }

  private static double price(Random random) {
    return (random.nextInt(2_000_000) - 1_000_000) / 100.0;
  }

  private static double oddity(Random random) {
    double[] oddities = {-0.0, Double.NaN, Double.NEGATIVE_INFINITY, 1e300, 1e17, 1e-300, Math.PI};
    return oddities[random.nextInt(oddities.length)];
  }

  private static String word(Random random, int length, int bound) {
    StringBuilder word = new StringBuilder();
    random.ints(length, 0, bound).forEach(c -> word.append((char) c));
    return word.toString();
  }
}
