package dev.sheaf.store.internal.packing;

import static dev.sheaf.store.internal.packing.Packing.lz4;
import static dev.sheaf.store.internal.packing.Packing.pack;
import static dev.sheaf.store.internal.packing.Rows.INT;
import static dev.sheaf.store.internal.packing.Rows.KEY;
import static dev.sheaf.store.internal.packing.Rows.PRICE;
import static dev.sheaf.store.internal.packing.Rows.WORD;
import static dev.sheaf.store.internal.packing.Rows.array;
import static dev.sheaf.store.internal.packing.Rows.struct;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import dev.sheaf.store.CompressionCodec;
import dev.sheaf.store.internal.packing.Rows.DataType;
import dev.sheaf.store.internal.packing.Rows.Layout;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A guess that fails is still lossless, so only sizes show that content is recognised. */
class SizeTest {
  private static final DataType FLAT = struct(KEY, INT, PRICE, WORD);

  private final Random random = new Random(1);

  private static double shareOfLz4(byte[] content) throws IOException {
    return (double) pack(content).length / lz4(content).length;
  }

  @ParameterizedTest
  @EnumSource
  void rowsTakeUnderHalfOfLz4(Layout layout) throws IOException {
    Map<String, DataType> schemas =
        Map.of(
            "flat", FLAT,
            "nulls", struct(KEY.orNull(0.3), PRICE.orNull(0.5), WORD.orNull(0.2)),
            "wide", struct(Collections.nCopies(70, WORD.orNull(0.1)).toArray(DataType[]::new)),
            "structs", struct(KEY, struct(INT, struct(WORD, PRICE)).orNull(0.1)),
            "arrays", struct(array(INT, 5), array(WORD, 5), array(struct(PRICE, WORD), 3)),
            "maps", struct(Rows.map(WORD, PRICE), Rows.map(INT, WORD.orNull(0.2))),
            "null elements", struct(array(WORD.orNull(0.2), 9), array(PRICE.orNull(0.2), 9)),
            "narrow elements", struct(array(Rows.FLAG, 40), array(Rows.SHORT, 9)),
            "repeated values", struct(KEY, INT, PRICE, Repetitive.repeated(array(KEY, 40), 3)));
    for (var schema : schemas.entrySet()) {
      byte[] rows = Rows.stream(layout, Rows.draw(schema.getValue(), 500_000, new Random(1)));

      assertThat(shareOfLz4(rows)).as(schema.getKey()).isLessThan(0.5);
    }
  }

  @ParameterizedTest
  @EnumSource
  void packingGoesOnAfterARowLargerThanABlock(Layout layout) throws IOException {
    List<byte[]> rows = Rows.draw(FLAT, 1 << 20, random);
    int without = pack(Rows.stream(layout, rows)).length;
    DataType huge = struct(KEY, INT, PRICE, Rows.text(unused -> "x".repeat(500_000)));
    rows.add(100, huge.draw(random));

    assertThat(pack(Rows.stream(layout, rows)).length).isLessThan(without + 5_000);
  }

  @Test
  void packingGoesOnWhereABlockEndsInsideALength() throws IOException {
    List<byte[]> rows = Rows.draw(FLAT, 1 << 20, random);
    int without = pack(Rows.stream(Layout.SHUFFLE, rows)).length;
    rows.add(0, new byte[StreamBuffer.BLOCK_SIZE - 8]);

    assertThat(pack(Rows.stream(Layout.SHUFFLE, rows)).length).isLessThan(without + 5_000);
  }

  @Test
  void framesOfOnePairTakeUnderHalfOfLz4() throws IOException {
    assertThat(shareOfLz4(Frames.ofOnePair(10_000, random))).isLessThan(0.5);
  }

  @Test
  void rowsOfEncodedListsTakeUnderHalfOfLz4() throws IOException {
    List<byte[]> rows = Rows.draw(struct(Frames.LISTS), 500_000, random);

    assertThat(shareOfLz4(Rows.stream(Layout.SHUFFLE, rows))).isLessThan(0.5);
  }

  @Test
  void ofAColumnFrameTheTextIsCompressed() {
    assertThat(shareOfFrames(i -> "https://example.com/a/long/path?id=" + i)).isLessThan(0.6);
  }

  private static double shareOfFrames(IntFunction<Object> records) {
    List<Object> values = IntStream.range(0, 10_000).mapToObj(records).toList();
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    for (OutputStream out : List.of(plain, new PackingOutputStream(packed, false))) {
      try (RecordWriter<Object> writer = Sheaf.create().writer(out)) {
        values.forEach(writer::write);
      }
    }
    return (double) packed.size() / plain.size();
  }

  @Test
  void proseTakesUnderHalfOfLz4() throws IOException {
    for (DataType prose : List.of(Rows.PROSE, Rows.LONG_PROSE)) {
      assertThat(shareOfLz4(Rows.stream(Layout.SHUFFLE, Rows.draw(struct(prose), 500_000, random))))
          .isLessThan(0.5);
    }
  }

  /** Each of these has few symbols or few words, but packing it by them would hide its repeats. */
  @Test
  void textThatRepeatsItselfIsLeftToLz4() throws IOException {
    List<String> ids =
        random.ints(20, 4_500, 5_000).mapToObj(n -> new BigInteger(n, random).toString()).toList();
    List<String> pages =
        Stream.generate(() -> random.ints(250, 0, 999).mapToObj(word -> "w" + word + "s"))
            .map(words -> words.collect(Collectors.joining(" ")))
            .limit(20)
            .toList();
    Map<String, Function<Random, String>> texts =
        Map.of(
            "ids", r -> ids.get(r.nextInt(20)),
            "pages", r -> pages.get(r.nextInt(20)),
            "names", r -> "Customer#%09d".formatted(r.nextInt(1 << 20)),
            "log",
                r ->
                    "12:%d INFO the task has ended well, as task %d"
                        .formatted(r.nextInt(60), r.nextInt(99_999)));
    for (var text : texts.entrySet()) {
      byte[] values =
          Rows.stream(
              Layout.SHUFFLE, Rows.draw(struct(Rows.text(text.getValue())), 500_000, random));

      assertThat(shareOfLz4(values)).as(text.getKey()).isLessThan(1.05);
    }
  }

  @Test
  void otherBytesCostNoMoreThanUnderLz4() throws IOException {
    assertThat(shareOfLz4(Rows.incompressible(random, 500_000))).isLessThan(1.02);
    assertThat(shareOfLz4(Rows.prose(random, 100_000).getBytes(UTF_8))).isLessThan(1.02);
    assertThat(shareOfLz4(new byte[0])).isLessThan(1);
  }

  @Test
  void theZstdSettingShrinksText() throws IOException {
    DataType link = Rows.text(r -> "https://example.com/a/long/path?id=" + r.nextInt(1 << 20));
    byte[] rows = Rows.stream(Layout.SHUFFLE, Rows.draw(struct(link), 500_000, random));
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        CompressionCodec.named("sheaf", Map.of("spark.sheaf.codec.text", "zstd"))
            .compressedOutputStream(packed)) {
      out.write(rows);
    }

    assertThat(packed.size()).isLessThan(pack(rows).length * 3 / 4);
  }
}
