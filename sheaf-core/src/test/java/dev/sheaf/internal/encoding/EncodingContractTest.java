package dev.sheaf.internal.encoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every kind of column promises. A new kind joins by giving its columns and two methods. */
class EncodingContractTest {
  /** The fewest bytes before the numbers of a row frame. */
  private static final int HEADER = 7;

  private static final int[] COUNTS = {1, 2, 3, 4, 7, 8, 9, 31, 64, 65, 257, 1_000};

  private static final long[] EDGE_LONGS = {
    0, 1, -1, Long.MIN_VALUE, Long.MIN_VALUE + 1, Long.MAX_VALUE, Integer.MIN_VALUE, 1L << 56
  };

  /** As bits: NaNs with payloads, denormals, and what lies around the limits of the digits. */
  private static final long[] EDGE_DOUBLES =
      LongStream.concat(
              LongStream.of(-1, 0x7FF0_0000_0000_0001L, 0xFFF8_0000_0000_0123L, 0x7FF8L << 48),
              LongStream.of(
                      0,
                      1,
                      100,
                      (1L << 46) - 1,
                      1L << 46,
                      (1L << 46) + 1,
                      bits(Double.MIN_NORMAL),
                      bits(Double.MAX_VALUE),
                      bits(Double.POSITIVE_INFINITY),
                      bits(0.1 + 0.2),
                      bits(1e-9),
                      bits(0x1p46 - 1),
                      bits(0x1p46),
                      bits(0x1p46 / 100),
                      bits((0x1p46 - 1) / 100),
                      bits(0x1.8p52))
                  .flatMap(bits -> LongStream.of(bits, -bits, bits | Long.MIN_VALUE)))
          .toArray();

  private abstract static class Kind<C> {
    final Random random = new Random(1);
    final List<C> columns = new ArrayList<>();
    final List<String> encodings;

    Kind(List<String> encodings) {
      this.encodings = encodings;
    }

    abstract void pack(C column, ByteSink out, Scratch scratch);

    /** Reads as many values as the model has. */
    abstract C unpack(ByteSource in, C model, Scratch scratch);

    /** The padding differs from call to call, and must not show. */
    byte[] padded(byte[] text) {
      byte[] bytes = Arrays.copyOf(text, text.length + ByteEncoding.PADDING);
      Arrays.fill(bytes, text.length, bytes.length, (byte) random.nextInt());
      return bytes;
    }

    byte[] bytesOf(C column, Scratch scratch) {
      ByteSink out = new ByteSink();
      pack(column, out, scratch);
      return out.toByteArray();
    }

    @Override
    public String toString() {
      return getClass().getSimpleName();
    }
  }

  static Stream<Kind<?>> kinds() {
    return Stream.of(new Longs(), new Doubles(), new Strings(), new Bytes());
  }

  @ParameterizedTest
  @MethodSource("kinds")
  <C> void columnsComeBackExactlyThroughEveryEncoding(Kind<C> kind) {
    Scratch scratch = new Scratch();
    Set<String> used = new HashSet<>();
    for (C column : kind.columns) {
      byte[] bytes = kind.bytesOf(column, scratch);
      ByteSource in = followedByAChecksum(bytes, bytes.length);

      assertThat(kind.unpack(in, column, scratch)).isEqualTo(column);
      assertThat(in.remaining()).isZero();
      used.add(kind.encodings.get(bytes[0]));
    }
    assertThat(used).containsExactlyInAnyOrderElementsOf(kind.encodings);
  }

  /** The tables are never cleared, so their slots hold what other columns left. */
  @ParameterizedTest
  @MethodSource("kinds")
  <C> void bytesDoNotDependOnEarlierColumns(Kind<C> kind) {
    Scratch used = new Scratch();
    for (C column : kind.columns) {
      kind.bytesOf(kind.columns.get(kind.random.nextInt(kind.columns.size())), used);
      byte[] first = kind.bytesOf(column, used);

      assertThat(kind.bytesOf(column, used))
          .isEqualTo(first)
          .isEqualTo(kind.bytesOf(column, new Scratch()));
    }
  }

  @ParameterizedTest
  @MethodSource("kinds")
  <C> void aCutColumnIsMalformed(Kind<C> kind) {
    Scratch scratch = new Scratch();
    for (C column : kind.columns) {
      byte[] bytes = kind.bytesOf(column, scratch);
      ByteSource in = followedByAChecksum(bytes, kind.random.nextInt(bytes.length));

      assertThatThrownBy(() -> kind.unpack(in, column, scratch))
          .isInstanceOf(MalformedException.class);
      scratch.reset();
    }
  }

  @Test
  void singleDoublesComeBackBitForBit() {
    byte[] bytes = new byte[32];
    for (long value : new Doubles().columns.stream().flatMapToLong(Arrays::stream).toArray()) {
      ByteSource in =
          afterAHeader(
              bytes, DoubleEncoding.putSingle(Double.longBitsToDouble(value), bytes, HEADER));

      assertThat(bits(DoubleEncoding.getSingle(in))).isEqualTo(value);
      assertThat(in.remaining()).isZero();
    }
  }

  @Test
  void aSinglePriceIsShort() {
    assertThat(DoubleEncoding.putSingle(19.99, new byte[32], 0)).isEqualTo(2);
  }

  @Test
  void rowNumbersComeBackAtEveryLength() {
    byte[] bytes = new byte[32];
    for (int bit = 0; bit < Long.SIZE; bit++) {
      for (long number : new long[] {1L << bit, (1L << bit) - 1, -1L << bit, (-1L << bit) - 1}) {
        ByteSource in = afterAHeader(bytes, RowNumber.put(bytes, HEADER, number));
        ByteSink varint = new ByteSink();
        varint.putSigned(number);

        assertThat(in.remaining()).isEqualTo(Math.min(varint.size(), 9));
        long[] all = new long[1];
        assertThat(RowNumber.getAll(in.copy(), all, 0)).isOne();
        assertThat(RowNumber.get(in)).isEqualTo(all[0]).isEqualTo(number);
      }
    }
  }

  /** The codec would write such a number back differently. */
  @Test
  void aRowNumberThatIsCutOrTooLongIsRefused() {
    for (int length = 2; length <= RowNumber.MAX_LENGTH; length++) {
      byte[] bytes = new byte[32];
      bytes[HEADER] = (byte) (1 << (length - 1)); // Zero, in that many bytes.
      ByteSource tooLong = afterAHeader(bytes.clone(), HEADER + length);
      Arrays.fill(bytes, HEADER + 1, bytes.length, (byte) -1);
      for (ByteSource in : List.of(tooLong, afterAHeader(bytes, HEADER + length - 1))) {
        assertThatThrownBy(() -> RowNumber.getAll(in, new long[9], 0))
            .isInstanceOf(MalformedException.class);
      }
    }
  }

  private static ByteSource afterAHeader(byte[] bytes, int end) {
    ByteSource in = new ByteSource();
    in.point(bytes, HEADER, end - HEADER);
    return in;
  }

  private static ByteSource followedByAChecksum(byte[] bytes, int length) {
    ByteSource in = new ByteSource();
    in.point(Arrays.copyOf(bytes, length + Integer.BYTES), 0, length);
    return in;
  }

  private static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }

  private static final class Longs extends Kind<long[]> {
    Longs() {
      super(LongEncoding.NAMES);
      for (int width = 1; width <= Long.SIZE; width++) {
        int shift = Long.SIZE - width;
        add(i -> random.nextLong() >> shift);
      }
      long[] hashes = random.longs(20).toArray();
      for (long edge : EDGE_LONGS) {
        add(i -> edge);
        add(i -> edge + random.nextInt(-3, 4));
        add(i -> edge + 1_000L * i + random.nextInt(3));
        add(i -> edge * i);
        add(i -> edge + hashes[i / 5 % 20]);
        add(i -> edge + hashes[i / 100]);
        add(i -> edge + 86_400_000L * random.nextInt(500));
        add(i -> edge + 1_000L * random.nextInt(500) + (i == 6 ? 8 : 0));
        add(i -> i % 101 == 6 ? edge : 5_000 + random.nextInt(9));
      }
      add(i -> hashes[random.nextInt(20)]);
      long[] series = random.longs(200).toArray();
      for (int shift : new int[] {0, 40, 61}) {
        add(i -> series[i % 37] >> shift);
        add(i -> series[i / 50 + i % 50] >> shift);
        add(i -> (random.nextInt(40) == 0 ? random.nextLong() : series[i % 97]) >> shift);
      }
      add(i -> EDGE_LONGS[random.nextInt(EDGE_LONGS.length)]);
      columns.add(random.longs(20_000, 0, 1_100).map(n -> n * n * n * hashes[0]).toArray());
    }

    private void add(IntToLongFunction values) {
      for (int count : COUNTS) {
        columns.add(IntStream.range(0, count).mapToLong(values).toArray());
      }
    }

    @Override
    void pack(long[] column, ByteSink out, Scratch scratch) {
      LongEncoding.packWithRepeats(column, column.length, out, scratch);
    }

    @Override
    long[] unpack(ByteSource in, long[] model, Scratch scratch) {
      long[] values = new long[model.length];
      Arrays.fill(values, 77);
      LongEncoding.unpack(in, values, values.length, scratch);
      return values;
    }
  }

  /** Columns are the doubles' bits, which tell NaNs and zeros apart. */
  private static final class Doubles extends Kind<long[]> {
    Doubles() {
      super(DoubleEncoding.NAMES);
      for (int places = 0; places <= 11; places++) {
        double power = Math.pow(10, places);
        add(i -> random.nextInt(-99_999, 99_999) / power);
        add(i -> i % 9 == 2 ? random.nextInt(999) / power : i);
      }
      for (long bits : EDGE_DOUBLES) {
        double edge = Double.longBitsToDouble(bits);
        add(i -> edge);
        add(i -> i % 10 == 0 ? edge : i / 100.0);
      }
      add(i -> random.nextGaussian());
      add(i -> Math.sin(i % 37));
      add(i -> Math.rint(1e5 * Math.sin(i % 37)) / 100);
      add(i -> Double.longBitsToDouble(random.nextLong()));
      add(i -> Double.longBitsToDouble(EDGE_DOUBLES[random.nextInt(EDGE_DOUBLES.length)]));
    }

    private void add(IntToDoubleFunction values) {
      for (int count : COUNTS) {
        columns.add(
            IntStream.range(0, count).mapToLong(i -> bits(values.applyAsDouble(i))).toArray());
      }
    }

    @Override
    void pack(long[] column, ByteSink out, Scratch scratch) {
      double[] values = Arrays.stream(column).mapToDouble(Double::longBitsToDouble).toArray();
      DoubleEncoding.packWithRepeats(values, values.length, out, scratch);
    }

    @Override
    long[] unpack(ByteSource in, long[] model, Scratch scratch) {
      double[] values = new double[model.length];
      DoubleEncoding.unpack(in, values, values.length, scratch);
      return Arrays.stream(values).mapToLong(EncodingContractTest::bits).toArray();
    }
  }

  private static final class Bytes extends Kind<byte[]> {
    Bytes() {
      super(ByteEncoding.NAMES);
      add("x");
      add(
          random
              .ints(5_000, 0, 2)
              .mapToObj(i -> "eight_" + i + " ")
              .collect(joining())); // The most expansion.
      add("\0".repeat(21_000));
      for (int vocabulary : new int[] {20, 200, 2_000, 200_000}) {
        for (int letters : new int[] {4, 26, 34, 66, 120}) {
          for (int words : new int[] {400, 3_072, 25_000}) {
            add(new Prose(vocabulary, '0', letters).next(words));
          }
        }
      }
      Prose prose = new Prose(100);
      for (int more = 0; more < 12; more++) { // Ends at every place in a word, and in a block.
        add(" 1234567".repeat(more) + prose.next(4_000).substring(0, 21_000 + more));
        add(IntStream.range(0, 3_068 + more).mapToObj(i -> word()).collect(joining()));
      }
      // Starts well, and then has more words than a dictionary holds.
      add(prose.next(3_000) + new Prose(200_000, 'a', 3).next(40_000));
      for (int rarity : new int[] {10, 50, 70, 1_000}) { // Around the most patches.
        for (int symbols : new int[] {16, 64, 96}) {
          StringBuilder text = new StringBuilder();
          for (int i = 0; i < 9_001; i++) {
            boolean rare = i > 500 && random.nextInt(rarity) == 0;
            text.append((char) (rare ? random.nextInt(256) : ' ' + random.nextInt(symbols)));
          }
          add(text.toString());
        }
      }
    }

    private String word() {
      return (100_000 + 7_919 * random.nextInt(90)) + "" + (char) random.nextInt(3);
    }

    private void add(String text) {
      columns.add(text.getBytes(ISO_8859_1));
    }

    @Override
    void pack(byte[] column, ByteSink out, Scratch scratch) {
      ByteEncoding.pack(padded(column), column.length, out, scratch);
    }

    @Override
    byte[] unpack(ByteSource in, byte[] model, Scratch scratch) {
      ByteSource text = new ByteSource();
      ByteEncoding.unpack(in.getByte(), in, text, new ByteSink(), scratch);
      int start = text.take(model.length);
      return Arrays.copyOfRange(text.array(), start, start + model.length + text.remaining());
    }
  }

  private static final class Strings extends Kind<List<String>> {
    Strings() {
      super(StringEncoding.NAMES);
      for (int length : new int[] {1, 4, 7, 8, 9, 15, 16, 17, 24, 31, 32, 33, 40, 47, 130, 300}) {
        for (String unit : List.of("a", "\0", "€")) {
          String same = unit.repeat(length);
          // Twins that differ in one place, for every place.
          for (int at = 0; at < length; at += length > 50 ? 7 : 1) {
            String twin =
                same.substring(0, at) + (char) (unit.charAt(0) + 1) + same.substring(at + 1);
            columns.add(List.of(same, same, same, twin, same, twin, twin, same));
          }
          addDrawnFrom(same, same + "\0", same + "\0\0", same.substring(1), same + unit);
        }
        addDrawnFrom("\1\2".repeat(length), String.valueOf((char) 0x201).repeat(length));
      }
      addDrawnFrom(null, "", "\0", String.valueOf((char) 0xD800));
      addDrawnFrom("x".repeat(Text.LONG_LENGTH - 1), "€".repeat(Text.LONG_LENGTH - 1));
      addDrawnFrom("", "ab", "c"); // As many bytes as strings, like flags.
      add(i -> String.valueOf((char) random.nextInt(256)));
      add(i -> i % 50 == 49 ? "a string that is far from short" : "s" + random.nextInt(9));
      for (int symbols : new int[] {1, 2, 16, 17, 32, 33, 64, 65, 129, 256}) {
        add(i -> word(symbols));
        add(i -> word(i < 200 ? 10 : symbols)); // Symbols that the first look misses.
      }
      for (int distinct : new int[] {4_000, 4_200}) { // Around the most that a dictionary holds.
        columns.add(random.ints(60_000, 0, distinct).mapToObj(Integer::toString).toList());
      }
      // Mostly ASCII, around the most bytes that UTF-8 may take.
      for (String rare : List.of("€", "é€", "\ud83d\ude00", "\ud83d", "\ude00", "\ude00\ud83d")) {
        addDrawnFrom("it is " + rare, rare + " it is", "it is so " + rare + " it is", "it is");
        for (int length = 1_017; length < 1_022; length++) {
          columns.add(List.of("x".repeat(length) + rare));
        }
      }
      Prose prose = new Prose(200);
      for (String ending : List.of("", "\0", "\1\1", " €")) {
        columns.add(
            IntStream.range(0, 1_000)
                .mapToObj(i -> i % 99 == 0 ? null : prose.next(i % 12) + ending.repeat(i % 2))
                .toList());
      }
      for (IntFunction<String> entry : List.<IntFunction<String>>of(i -> word(16), prose::next)) {
        List<String> entries = random.ints(600, 5, 9).mapToObj(entry).toList();
        columns.add(random.ints(4_000, 0, entries.size()).mapToObj(entries::get).toList());
      }
    }

    private String word(int symbols) {
      StringBuilder word = new StringBuilder();
      random.ints(random.nextInt(5, 20), 0, symbols).forEach(s -> word.append((char) (255 - s)));
      return word.toString();
    }

    private void addDrawnFrom(String... values) {
      add(i -> values[random.nextInt(values.length)]);
    }

    private void add(IntFunction<String> values) {
      for (int count : new int[] {1, 3, 4, 9, 300}) {
        columns.add(IntStream.range(0, count).mapToObj(values).toList());
      }
    }

    @Override
    void pack(List<String> column, ByteSink out, Scratch scratch) {
      char[] heads = new char[column.size()];
      ByteSink text = new ByteSink();
      for (int i = 0; i < heads.length; i++) {
        heads[i] = (char) Text.headOf(column.get(i));
        int length = Text.byteCount(heads[i]);
        Text.put(column.get(i), heads[i], text.reserve(length), text.size());
        text.setSize(text.size() + length);
      }
      StringEncoding.pack(
          heads, heads.length, padded(text.toByteArray()), text.size(), out, scratch);
    }

    @Override
    List<String> unpack(ByteSource in, List<String> model, Scratch scratch) {
      long[] numbers = new long[model.size()];
      ByteSource text = new ByteSource();
      long[] entryHeads =
          StringEncoding.unpack(in, numbers, numbers.length, text, new ByteSink(), scratch);
      List<String> strings =
          Arrays.stream(entryHeads == null ? numbers : entryHeads)
              .mapToObj(head -> Text.get((int) head, text))
              .toList();
      return entryHeads == null
          ? strings
          : Arrays.stream(numbers).mapToObj(code -> strings.get((int) code)).toList();
    }
  }
}
