package dev.sheaf.stream;

import static dev.sheaf.testing.CodePath.GENERATED;
import static dev.sheaf.testing.CodePath.INTERPRETED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.DamagedDataException;
import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.testing.Graphs;
import dev.sheaf.testing.Streams;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A warm Sheaf takes a short way for one object, which must change no byte, result or error. */
class SingleRecordsTest {
  record Pair(Object left, Object right) {}

  record Note(String text) {}

  private static <T> T warm(Supplier<T> work) {
    return GENERATED.run(() -> Stream.generate(work).limit(8).reduce((a, b) -> b).orElseThrow());
  }

  private static List<Object> values() {
    Note shared = new Note("shared");
    String longText = "long ".repeat(300);
    return Arrays.asList(
        null,
        7L,
        "\u0416\u0443\u043a",
        longText,
        TimeUnit.DAYS,
        new BigDecimal("1.50"),
        new byte[300],
        new byte[40_000],
        new double[] {1, 2},
        new Pair(new Note("a"), new Note("b")),
        new Pair(shared, shared),
        new Pair(longText, longText),
        new Pair(new Pair(1, null), new float[3]),
        new ArrayList<>(Stream.generate(() -> new Note("x")).limit(60).toList()),
        new ArrayList<>(Stream.generate(() -> new Note("y".repeat(900))).limit(60).toList()));
  }

  @ParameterizedTest(name = "brief: {0}")
  @ValueSource(booleans = {false, true})
  void valuesAndStreamsInAnyOrderGiveTheBytesOfAStream(boolean brief) {
    List<Object> values = values();
    List<byte[]> expected =
        INTERPRETED.run(
            () ->
                values.stream()
                    .map(each -> Streams.write(Streams.trusting(brief), Arrays.asList(each)))
                    .toList());
    Sheaf sheaf = Streams.trusting(brief);
    Random random = new Random(1);
    for (int turn = 0; turn < 2_000; turn++) {
      int next = random.nextInt(values.size());
      byte[] bytes = GENERATED.run(() -> sheaf.serialize(values.get(next)));
      assertThat(bytes).isEqualTo(expected.get(next));
      Graphs.assertIsomorphic(
          values.get(next), GENERATED.run(() -> sheaf.deserialize(bytes, Object.class)));
      if (random.nextInt(50) == 0) {
        assertThat(Streams.read(sheaf, Streams.write(sheaf, Sale.range(0, 40))))
            .isEqualTo(Sale.range(0, 40));
      }
    }
  }

  @Test
  void aValueThatCannotBeWrittenIsNamedAndLeavesNoTrace() {
    Sheaf sheaf = Streams.trusting();
    Pair sound = new Pair("long ".repeat(300), Pair.class);
    byte[] bytes = warm(() -> sheaf.serialize(sound));
    Runnable hidden = () -> {};

    assertThatThrownBy(() -> sheaf.serialize(new Pair(sound.left, hidden.getClass())))
        .isInstanceOf(SheafException.class)
        .hasMessageContaining("Pair.right");
    assertThat(sheaf.serialize(sound)).isEqualTo(bytes);
  }

  @Test
  void aStreamThatFailedWithFullColumnsLeavesNoTrace() throws IOException {
    Sheaf sheaf = Streams.trusting();
    byte[] bytes = warm(() -> sheaf.serialize(BigDecimal.TEN));
    OutputStream out = OutputStream.nullOutputStream();
    RecordWriter<Object> writer = sheaf.writer(out);
    Collections.nCopies(100, BigDecimal.ONE).forEach(writer::write);
    out.close();

    assertThatThrownBy(writer::close).isInstanceOf(UncheckedIOException.class);
    assertThat(sheaf.serialize(BigDecimal.TEN)).isEqualTo(bytes);
  }

  @Test
  void changedCutAndJoinedBytesAreRefused() {
    Sheaf sheaf = Streams.trusting(true);
    Pair pair = new Pair("text", 12L);
    byte[] bytes = sheaf.serialize(pair);
    for (int i = 0; i < bytes.length; i++) {
      byte[] changed = bytes.clone();
      changed[i] ^= 1;
      for (byte[] damaged : List.of(changed, Arrays.copyOf(bytes, i))) {
        assertThat(warm(() -> sheaf.deserialize(bytes, Pair.class))).isEqualTo(pair);
        assertThatThrownBy(() -> sheaf.deserialize(damaged, Pair.class))
            .isInstanceOf(DamagedDataException.class);
      }
    }
    warm(() -> sheaf.deserialize(bytes, Pair.class));
    assertThatThrownBy(() -> sheaf.deserialize(Streams.join(List.of(bytes, bytes)), Pair.class))
        .hasMessageContaining("several records");
  }

  @Test
  void oneCallsTrustDoesNotPassToTheNext() {
    Sheaf sheaf = Sheaf.create();
    byte[] bytes = sheaf.serialize(new Note("a"));
    assertThat(warm(() -> sheaf.deserialize(bytes, Note.class))).isEqualTo(new Note("a"));

    assertThatThrownBy(() -> sheaf.deserialize(bytes, Object.class))
        .hasMessageContaining("not among the classes that are trusted");
  }

  @Test
  void anOpenStreamKeepsNoEarlierValueAlive() {
    Sheaf sheaf = Streams.trusting();
    WeakReference<Note> written =
        warm(
            () -> {
              Note note = new Note("a");
              var unused = sheaf.serialize(new Pair(note, new Note("b")));
              return new WeakReference<>(note);
            });
    try (var holdsTheEncoder = sheaf.writer(OutputStream.nullOutputStream())) {
      System.gc();
      assertThat(written.get()).isNull();
      holdsTheEncoder.write(1);
    }
  }
}
