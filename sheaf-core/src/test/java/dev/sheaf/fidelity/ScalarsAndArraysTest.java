package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertLargeSurvives;
import static dev.sheaf.testing.RoundTrip.assertStreamSurvives;
import static dev.sheaf.testing.RoundTrip.assertSurvives;
import static dev.sheaf.testing.RoundTrip.eachSurvives;

import dev.sheaf.testing.Box;
import dev.sheaf.testing.RoundTrip;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ScalarsAndArraysTest {
  private static final double[] DOUBLES = {
    0.0,
    -0.0,
    Double.MIN_VALUE,
    Double.MIN_NORMAL,
    Double.MAX_VALUE,
    -Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.NaN,
    Double.longBitsToDouble(0x7ff8000000000001L),
    Double.longBitsToDouble(0xfff80000deadbeefL)
  };
  private static final float[] FLOATS = {
    0f,
    -0f,
    Float.MIN_VALUE,
    Float.MIN_NORMAL,
    Float.MAX_VALUE,
    -Float.MAX_VALUE,
    Float.POSITIVE_INFINITY,
    Float.NEGATIVE_INFINITY,
    Float.NaN,
    Float.intBitsToFloat(0x7fc00001),
    Float.intBitsToFloat(0xffc0beef)
  };

  @TestFactory
  Stream<DynamicTest> boxes() {
    return eachSurvives(
        null,
        true,
        false,
        (byte) 7,
        (short) 7,
        (char) 7,
        7,
        7L,
        7f,
        7d,
        Long.MIN_VALUE,
        List.of((byte) 7, (short) 7, (char) 7, 7, 7L, 7f, 7d));
  }

  record Floats(double wide, float narrow, Double boxedWide, Object boxedNarrow) {}

  @Test
  void extremeFloatsAndNanPayloadsKeepTheirBits() {
    List<Floats> values =
        IntStream.range(0, DOUBLES.length)
            .mapToObj(i -> new Floats(DOUBLES[i], FLOATS[i], DOUBLES[i], FLOATS[i]))
            .toList();
    values.forEach(value -> assertSurvives(value));
    assertStreamSurvives(
        IntStream.range(0, 400).mapToObj(i -> values.get(i % values.size())).toList());
  }

  @Test
  void valuesThatOnlyCompareEqualAreNotFoldedIntoAConstant() {
    for (int first : new int[] {0, 8}) {
      assertStreamSurvives(
          IntStream.range(0, 400)
              .map(i -> first + (i == 333 ? 1 : 0))
              .mapToObj(i -> new Floats(DOUBLES[i], FLOATS[i], DOUBLES[i], FLOATS[i]))
              .toList());
    }
  }

  record Integers(byte b, short s, char c, int i, long j) {}

  @Test
  void minimumAndMaximumAlternateAtEveryWidth() {
    var low =
        new Integers(Byte.MIN_VALUE, Short.MIN_VALUE, '\0', Integer.MIN_VALUE, Long.MIN_VALUE);
    var high =
        new Integers(Byte.MAX_VALUE, Short.MAX_VALUE, '\uffff', Integer.MAX_VALUE, Long.MAX_VALUE);
    assertSurvives(low);
    assertSurvives(high);
    assertStreamSurvives(IntStream.range(0, 400).mapToObj(i -> i % 2 == 0 ? low : high).toList());
  }

  @TestFactory
  Stream<DynamicTest> strings() {
    return eachSurvives(
        "",
        "\0",
        "a\0b",
        "caf\u00e9 \u0080\u00ff",
        "\u0100",
        "Привет 世界",
        "\ud83d\ude00",
        "\ud83d",
        "a\ude00",
        "\ude00\ud83d",
        "\ufeff\ufffe\uffff",
        new String[] {"", null, "Aa", "BB", "\u0141", "A", "\u0001A", "\u4101"});
  }

  @Test
  void stringsOfEveryLengthAroundTheLimitsOfALengthPrefix() {
    List<String> strings = new ArrayList<>();
    IntStream.concat(
            IntStream.range(0, 300),
            IntStream.rangeClosed(9, 17)
                .flatMap(p -> IntStream.rangeClosed((1 << p) - 1, (1 << p) + 1)))
        .forEach(
            length -> {
              strings.add("x".repeat(length));
              strings.add("x".repeat(length) + "\u20ac");
            });
    assertStreamSurvives(strings);
    assertLargeSurvives(strings);
  }

  static class Animal {
    int legs = 4;
  }

  static class Dog extends Animal {
    String name = "Rex";
  }

  @TestFactory
  Stream<DynamicTest> arrays() {
    return eachSurvives(
        new boolean[] {true, false, false, true, true, false, true, false, true},
        new byte[] {-128, 0, 127},
        new short[] {Short.MIN_VALUE, 0, Short.MAX_VALUE},
        new char[] {0, 0xd800, 0xffff},
        new int[] {Integer.MIN_VALUE, 0, Integer.MAX_VALUE},
        new long[] {Long.MIN_VALUE, 0, Long.MAX_VALUE},
        FLOATS,
        DOUBLES,
        new Object[] {
          new boolean[0],
          new byte[0],
          new short[0],
          new char[0],
          new int[0],
          new int[0],
          new long[0],
          new float[0],
          new double[0],
          new String[0],
          new Object[0]
        },
        new int[][] {{1, 2}, null, {}, {3}},
        new String[][][] {{{"a", null}, null}, {}, null},
        new Object[300],
        new Integer[] {1, null, 3},
        new Void[2]);
  }

  @Test
  void narrowArraysOfEveryLength() {
    List<Object> arrays = new ArrayList<>();
    for (int length = 0; length < 520; length++) {
      boolean[] booleans = new boolean[length];
      short[] shorts = new short[length];
      char[] chars = new char[length];
      for (int i = 0; i < length; i++) {
        booleans[i] = (i + length) % 3 > 0;
        shorts[i] = (short) (i * length);
        chars[i] = (char) (i * length);
      }
      arrays.add(new Object[] {booleans, shorts, chars});
    }
    RoundTrip.assertStreamSurvives(arrays);
  }

  @TestFactory
  Stream<DynamicTest> covariantArrays() {
    return eachSurvives(
        new Box(new Number[] {1, 2L, 3.0, null}),
        new Animal[] {new Dog(), new Animal(), null},
        new Animal[][] {new Dog[] {new Dog()}, new Animal[] {new Dog()}},
        new Object[][] {new String[] {"a"}, new Object[] {"a"}, new int[][] {{1}}},
        new Serializable[] {new int[] {1}, "a", new Serializable[0]},
        new Comparable<?>[] {"a", 1});
  }

  @Test
  void rowsMayChangeLengthAndCellTypes() {
    List<Object[]> rows = new ArrayList<>();
    for (int row = 0; row < 600; row++) {
      Object[] cells = new Object[row < 300 ? 5 : row % 150];
      for (int i = 0; i < cells.length; i++) {
        cells[i] =
            switch ((i + row / 100) % 4) {
              case 0 -> row;
              case 1 -> "cell " + i;
              case 2 -> null;
              default -> new Object[] {(long) i};
            };
      }
      rows.add(cells);
    }
    assertStreamSurvives(rows);
  }
}
