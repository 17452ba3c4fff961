package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertLargeSurvives;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sheaf.Sheaf;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.Streams;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Records that span frames. */
class LargeRecordsTest {
  record Item(int number, String name, double price) {}

  record Tree(Tree left, int value, Tree right) {}

  @TestFactory
  Stream<DynamicTest> aRecordMaySpanFrames() {
    return Stream.of(
        large("bytes", random -> bytes(random, 3_000_001)),
        large("booleans", random -> booleans(random, 1_000_003)),
        large("chars", random -> text(random, 500_001, 0x10000).toCharArray()),
        large("ints", random -> random.ints(300_001).toArray()),
        large("longs", random -> random.longs(200_001).toArray()),
        large("zeros", random -> new long[1_000_000]),
        large("doubles", random -> random.doubles(200_001).toArray()),
        large(
            "matrix",
            random ->
                Stream.generate(() -> random.doubles(301).toArray())
                    .limit(400)
                    .toArray(double[][]::new)),
        large("narrow string", random -> text(random, 1_500_001, 0x100)),
        large("wide string", random -> text(random, 700_001, 0x10000)),
        large("wide only at the end", random -> text(random, 700_000, 0x80) + "\u20ac"),
        large("BigInteger", random -> new BigInteger(5_000_000, random)),
        large("nulls", random -> new Object[200_000]),
        large("boxes", random -> new ArrayList<>(random.longs(70_000).boxed().toList())),
        large(
            "strings",
            random -> Stream.generate(() -> text(random, 20, 0x100)).limit(30_000).toList()),
        large(
            "records",
            random -> random.ints(30_000).mapToObj(n -> new Item(n, "n" + n, n / 100.0)).toList()),
        large("map", LargeRecordsTest::map),
        large("tree", random -> tree(random, 15)),
        large("references to earlier frames", LargeRecordsTest::referringBack));
  }

  record Reading(char unit, float value, String name) {}

  /**
   * A class's content hash turns from reflection to generated code in the middle of this record.
   */
  @Test
  void objectsAreKnownAgainAfterTheirClassBecameHot() {
    List<Reading> readings =
        IntStream.range(0, 40_000).mapToObj(n -> new Reading((char) n, n / 7f, "r" + n)).toList();
    List<Object> twice = new ArrayList<>(readings);
    twice.addAll(readings);
    Sheaf sheaf = Sheaf.builder().allow("**").build();
    List<?> copy = sheaf.deserialize(sheaf.serialize(twice), List.class);
    assertThat(copy).isEqualTo(twice);
    assertThat(IntStream.range(0, readings.size()))
        .allMatch(i -> copy.get(i) == copy.get(readings.size() + i));
  }

  /** Small fields on both sides show whether columns stay in step across the cut. */
  private static DynamicTest large(String name, Function<Random, Object> make) {
    return dynamicTest(
        name,
        () -> {
          Item item = new Item(1, "around", 2.5);
          assertLargeSurvives(new Object[] {item, make.apply(new Random(1)), item, "last"});
        });
  }

  /** A row frame ends once its types, its numbers or its texts reach 16 KB. */
  @Test
  void aRecordCrossesTheEndOfARowFrameAtAnyByte() {
    Sheaf sheaf = Streams.trusting();
    for (int past = -24; past < 24; past++) {
      int bytes = (16 << 10) + past;
      for (Object filler : List.of(new Long[bytes], new short[bytes], new byte[bytes - 32])) {
        Object[] record = {filler, "text", Double.MIN_VALUE, Long.MIN_VALUE, null, "\u0416", 1.5};

        assertThat(sheaf.deserialize(sheaf.serialize(record), Object[].class)).isEqualTo(record);
      }
    }
  }

  /** Past 131,072 objects the writer looks ahead in arrays and maps. */
  @Test
  void sharingHoldsAmongVeryManyObjects() {
    Item[] items = new Item[140_001];
    Arrays.setAll(items, i -> i % 1000 == 0 ? null : new Item(i, "item", 0));
    Map<Integer, Item> again = new LinkedHashMap<>();
    IntStream.range(0, 1023).forEach(i -> again.put(i, items[i]));
    Sheaf sheaf = Streams.trusting();

    Object[] back = sheaf.deserialize(sheaf.serialize(new Object[] {items, again}), Object[].class);

    assertThat(back).isEqualTo(new Object[] {items, again});
    ((Map<?, ?>) back[1])
        .forEach((i, item) -> assertThat(item).isSameAs(((Item[]) back[0])[(Integer) i]));
  }

  @Test
  void aLongStringRepeatedInARecordIsWrittenOnce() {
    String text = text(new Random(1), 100_000, 0x100);
    List<Object> record = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      record.addAll(List.of(text, new Item(i, text, 0), Map.of("key", text)));
    }
    Sheaf sheaf = Streams.trusting();
    assertThat(sheaf.serialize(record).length).isLessThan(2 * text.length());
    List<Object> records = new ArrayList<>(Collections.nCopies(Streams.PAST_ROW_LAYOUT, "short"));
    records.add(record);
    assertThat(Streams.write(sheaf, records).length).isLessThan(2 * text.length());
    assertLargeSurvives(record);
  }

  private static Object referringBack(Random random) {
    List<Box> boxes = new ArrayList<>();
    for (int i = 0; i < 40_000; i++) {
      boxes.add(new Box(i % 2 == 0 ? random.nextLong() : boxes.get(random.nextInt(i))));
    }
    boxes.add(new Box(boxes));
    return boxes;
  }

  private static Object map(Random random) {
    Map<String, Long> map = new LinkedHashMap<>();
    random.longs(25_000).forEach(n -> map.put(Long.toString(n), n));
    return map;
  }

  private static Tree tree(Random random, int height) {
    return height == 0
        ? null
        : new Tree(tree(random, height - 1), random.nextInt(), tree(random, height - 1));
  }

  private static byte[] bytes(Random random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private static boolean[] booleans(Random random, int length) {
    boolean[] booleans = new boolean[length];
    IntStream.range(0, length).forEach(i -> booleans[i] = random.nextBoolean());
    return booleans;
  }

  private static String text(Random random, int length, int bound) {
    char[] chars = new char[length];
    for (int i = 0; i < length; i++) {
      chars[i] = (char) random.nextInt(bound);
    }
    return new String(chars);
  }
}
