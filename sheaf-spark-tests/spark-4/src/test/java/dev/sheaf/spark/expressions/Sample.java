package dev.sheaf.spark.expressions;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** A row with a column of every type, whose values lie mostly at the edges. */
@SuppressWarnings("ArrayRecordComponent")
record Sample(
    Boolean b,
    Byte y,
    Short h,
    Integer i,
    int n,
    Long l,
    Float f,
    Double d,
    double x,
    BigDecimal m,
    BigInteger w,
    String s,
    String t,
    char c,
    Colour e,
    LocalDate dt,
    LocalDate du,
    Instant ts,
    Part p,
    List<Integer> ints,
    double[] reals,
    List<Part> parts,
    Map<String, Long> counts,
    Map<Integer, String> names) {

  enum Colour {
    RED,
    GREEN,
    a
  }

  record Part(Integer k, String label, LocalDate since) {
    static Part of(Random random) {
      return orNull(
          random,
          new Part(
              orNull(random, anInt(random)), orNull(random, pick(random, STRINGS)), aDate(random)));
    }

    static Row row(Part part) {
      return part == null ? null : RowFactory.create(part.k, part.label, part.since);
    }
  }

  private static final String PART = "STRUCT<k: INT, label: STRING, since: DATE>";

  static final StructType SCHEMA =
      StructType.fromDDL(
          """
          b BOOLEAN, y TINYINT, h SMALLINT, i INT, n INT, l BIGINT, f FLOAT, d DOUBLE, x DOUBLE,
          m DECIMAL(38,18), w DECIMAL(38,0), s STRING, t STRING, c STRING, e STRING, dt DATE, du DATE,
          ts TIMESTAMP, p PART, ints ARRAY<INT>, reals ARRAY<DOUBLE>, parts ARRAY<PART>,
          counts MAP<STRING, BIGINT>, names MAP<INT, STRING>
          """
              .replace("PART", PART));

  static final List<String> STRINGS =
      List.of(
          "",
          " ",
          "a",
          "A",
          "abc",
          "a%c",
          "a_c",
          "%b%",
          "a\\",
          "a,b,,c",
          ",",
          "  pad  ",
          "\tpad\n",
          "RED",
          "F",
          "straße",
          "İi",
          "é",
          "\uffff",
          "😀",
          "a😀b",
          "0",
          "1",
          "2",
          "-3",
          "+7",
          " 12 ",
          "128",
          "1.5",
          "-.5",
          "1.",
          "1e2",
          "1d",
          "0x1p3",
          "١",
          "2147483648",
          "9223372036854775808",
          "1e40",
          "0e50",
          "1e-50",
          "NaN",
          "-inf",
          "true",
          " No ",
          "2024",
          "2024-2",
          "2024-02-29",
          "2023-02-29",
          "2024-02-29 x",
          "2024-02-29T",
          "-0044-03-15",
          "12024-01-01",
          "2024-02-29 7",
          "2024-02-29 07:8",
          "2024-02-29T23:59:59.1234567Z",
          "2024-02-29 24:00:00",
          "2024-03-31 02:30:00 Europe/Paris",
          "2024-01-01 10:00:00+5:30",
          "2024-01-01 10:00:00. PST",
          "2024-01-01 10:00Z",
          "year",
          "MM",
          "week",
          "quarter",
          "hour",
          "(a)(x)?",
          "[",
          "^.$",
          "$1",
          "\\d+");

  static final List<String> DATES =
      List.of(
          "1970-01-01",
          "1969-12-31",
          "2024-02-29",
          "2024-03-31",
          "2023-12-31",
          "2021-01-03",
          "1582-10-10",
          "0001-01-01",
          "9999-12-31");

  static final List<String> DECIMALS =
      List.of(
          "0.0",
          "1.0",
          "-1.5",
          "2.50",
          "0.05",
          "2.675",
          "100.",
          "127.5",
          "0.000000000000000001",
          "2147483647.5",
          "12345678.123456789",
          "99999999999999999999.999999999999999999",
          "-9223372036854775808.9");

  static Sample of(Random random) {
    Map<String, Long> counts = new HashMap<>();
    Map<Integer, String> names = new HashMap<>();
    List<Integer> ints = new ArrayList<>();
    List<Part> parts = new ArrayList<>();
    for (int size = random.nextInt(4); size > 0; size--) {
      counts.put(pick(random, List.of("a", "1", "RED", "")), orNull(random, aLong(random)));
      names.put(random.nextInt(3), orNull(random, pick(random, STRINGS)));
      ints.add(orNull(random, anInt(random)));
      parts.add(Part.of(random));
    }
    return new Sample(
        orNull(random, random.nextBoolean()),
        orNull(random, (byte) pick(random, List.of(0, 1, -1, 5, 127, -128)).intValue()),
        orNull(random, (short) pick(random, List.of(0, 2, -1, 200, 32767, -32768)).intValue()),
        orNull(random, anInt(random)),
        anInt(random),
        orNull(random, aLong(random)),
        orNull(random, (float) aDouble(random)),
        orNull(random, aDouble(random)),
        aDouble(random),
        orNull(random, new BigDecimal(pick(random, DECIMALS))),
        orNull(random, BigInteger.valueOf(aLong(random)).pow(1 + random.nextInt(2))),
        orNull(random, pick(random, STRINGS)),
        orNull(random, pick(random, STRINGS)),
        pick(random, List.of('a', 'F', '1', '\uffff')),
        orNull(random, pick(random, List.of(Colour.values()))),
        aDate(random),
        aDate(random),
        orNull(
            random,
            LocalDate.parse(pick(random, DATES))
                .atStartOfDay(ZoneOffset.UTC)
                .toInstant()
                .plusNanos(1000 * pick(random, List.of(0L, -1L, 500_000L, 45_296_789_012L)))),
        Part.of(random),
        orNull(random, ints),
        orNull(
            random,
            random.ints(random.nextInt(4)).mapToDouble(unused -> aDouble(random)).toArray()),
        orNull(random, parts),
        orNull(random, counts),
        orNull(random, names));
  }

  Row row() {
    return RowFactory.create(
        b,
        y,
        h,
        i,
        n,
        l,
        f,
        d,
        x,
        m,
        w == null ? null : new BigDecimal(w),
        s,
        t,
        String.valueOf(c),
        e == null ? null : e.name(),
        dt,
        du,
        ts,
        Part.row(p),
        ints,
        reals,
        parts == null ? null : parts.stream().map(Part::row).toList(),
        counts,
        names);
  }

  static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static <T> T orNull(Random random, T value) {
    return random.nextInt(7) == 0 ? null : value;
  }

  private static int anInt(Random random) {
    return random.nextInt(5) > 0
        ? random.nextInt(12) - 3
        : pick(random, List.of(Integer.MIN_VALUE, Integer.MAX_VALUE, 16_777_217, 1250));
  }

  private static long aLong(Random random) {
    return random.nextInt(4) > 0
        ? anInt(random)
        : pick(random, List.of(Long.MIN_VALUE, Long.MAX_VALUE, (1L << 53) + 1));
  }

  private static double aDouble(Random random) {
    return random.nextInt(4) == 0
        ? random.nextGaussian() * 100
        : pick(
            random,
            List.of(
                0.0,
                -0.0,
                1.0,
                -1.5,
                2.5,
                0.05,
                2.675,
                1e-7,
                127.9,
                2147483647.5,
                0x1p63,
                1e300,
                Double.NaN,
                Double.POSITIVE_INFINITY,
                Double.NEGATIVE_INFINITY));
  }

  private static LocalDate aDate(Random random) {
    return orNull(
        random,
        random.nextInt(20) == 0
            ? LocalDate.of(5_881_580, 7, 11)
            : LocalDate.parse(pick(random, DATES)));
  }
}
