package dev.sheaf.stream;

import static dev.sheaf.testing.Streams.join;
import static dev.sheaf.testing.Streams.read;
import static dev.sheaf.testing.Streams.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.RecordReader;
import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What writers and readers promise about sound streams. */
class StreamsTest {
  private final Sheaf sheaf = Streams.trusting();

  @Test
  void anEmptyStreamEndsCleanly() {
    assertThat(read(sheaf, write(sheaf, List.of()))).isEmpty();
    assertThat(read(sheaf, new byte[0])).isEmpty();
  }

  @Test
  void everyShortLengthAndSomeAroundAFullFrame() {
    List<Sale> sales = Sale.range(0, 4_200);
    for (int length = 0; length <= sales.size(); length++) {
      if (length < 70 || (length + 2) % 1_024 < 20) {
        List<Sale> some = sales.subList(0, length);
        assertThat(read(sheaf, write(sheaf, some))).isEqualTo(some);
      }
    }
  }

  @Test
  void recordsThatTakeNoBytesAreStillCounted() {
    List<Object> nulls = Collections.nCopies(100_000, null);
    assertThat(read(sheaf, write(sheaf, nulls))).isEqualTo(nulls);
  }

  @Test
  void streamsCanBeJoined() {
    byte[] joined =
        join(
            List.of(
                write(sheaf, Sale.range(0, 1)),
                write(sheaf, List.of()),
                write(Streams.trusting(true), Sale.range(1, 500)),
                write(sheaf, Sale.range(500, 503), 1),
                write(sheaf, Sale.range(503, 3_000))));
    assertThat(read(sheaf, joined)).isEqualTo(Sale.range(0, 3_000));
  }

  @ParameterizedTest(name = "brief: {0}")
  @ValueSource(booleans = {false, true})
  void whatStandsBetweenTwoFlushesDecodesAloneAndInAnyOrder(boolean brief) {
    List<List<?>> batches =
        new ArrayList<>(
            List.of(
                Sale.range(0, 1),
                Sale.range(1, 2),
                List.of("other"),
                List.of(),
                Sale.range(2, 3_000),
                List.of("x".repeat(600_000)),
                Sale.range(5, 9),
                Sale.range(9, 10)));
    List<byte[]> pieces = new ArrayList<>();
    var out = new ByteArrayOutputStream();
    try (RecordWriter<Object> writer = Streams.trusting(brief).writer(out)) {
      for (List<?> batch : batches) {
        batch.forEach(writer::write);
        writer.flush();
        pieces.add(out.toByteArray());
        assertThat(read(sheaf, out.toByteArray())).isEqualTo(batch);
        out.reset();
      }
    }
    Collections.shuffle(pieces, new Random(1));
    Collections.shuffle(batches, new Random(1));
    assertThat(read(sheaf, join(pieces)))
        .isEqualTo(batches.stream().flatMap(List::stream).toList());
  }

  @Test
  void inputMayArriveOneByteAtATime() {
    List<Object> records = new ArrayList<>(Sale.range(0, 2_000));
    records.add("x".repeat(300_000));
    InputStream slow =
        new FilterInputStream(new ByteArrayInputStream(write(sheaf, records, 700))) {
          @Override
          public int read(byte[] buffer, int offset, int length) throws IOException {
            return super.read(buffer, offset, Math.min(length, 1));
          }

          @Override
          public int available() {
            return 0;
          }
        };
    assertThat(read(sheaf, slow)).isEqualTo(records);
  }

  @Test
  void valuesAreCopiedWhenWriteIsCalled() {
    int[] numbers = new int[1];
    byte[] bytes = new byte[1];
    StringBuilder text = new StringBuilder();
    List<Integer> list = new ArrayList<>(List.of(0));
    Box box = new Box(null);
    Object[] reused = {numbers, bytes, text, list, box};
    var out = new ByteArrayOutputStream();
    try (RecordWriter<Object[]> writer = sheaf.writer(out)) {
      for (int i = 0; i < 300; i++) {
        numbers[0] = i;
        bytes[0] = (byte) i;
        text.replace(0, text.length(), "t" + i);
        list.set(0, i);
        box.value = i;
        writer.write(reused);
      }
    }
    List<Object> back = read(sheaf, out.toByteArray());
    assertThat(back).hasSize(300);
    for (int i = 0; i < 300; i++) {
      Object[] copy = (Object[]) back.get(i);
      assertThat(
              new Object[] {copy[0], copy[1], copy[2].toString(), copy[3], ((Box) copy[4]).value})
          .isEqualTo(new Object[] {new int[] {i}, new byte[] {(byte) i}, "t" + i, List.of(i), i});
    }
  }

  @Test
  void anIteratorMayBeAskedTwiceAndEndsForGood() {
    byte[] bytes = write(sheaf, Arrays.asList("a", null));
    try (RecordReader<String> reader =
        sheaf.reader(new ByteArrayInputStream(bytes), String.class)) {
      Iterator<String> records = reader.iterator();
      assertThat(records.next()).isEqualTo("a");
      assertThat(List.of(records.hasNext(), records.hasNext())).containsOnly(true);
      assertThat(records.next()).isNull();
      assertThat(List.of(records.hasNext(), records.hasNext())).containsOnly(false);
      assertThatThrownBy(records::next).isInstanceOf(NoSuchElementException.class);
    }
  }

  @Test
  void aRecordOfAnotherClassThanExpectedIsRefused() {
    byte[] bytes = sheaf.serialize("text");
    assertThatThrownBy(() -> sheaf.deserialize(bytes, Sale.class))
        .isInstanceOf(SheafException.class)
        .hasMessageContainingAll("String", "Sale");
  }

  @Test
  void closingTwiceWritesNothingMoreAndHarmsNoOtherWriter() {
    var out = new ByteArrayOutputStream();
    RecordWriter<Sale> closed = sheaf.writer(out);
    closed.write(Sale.numbered(0));
    closed.close();
    try (RecordWriter<Sale> open = sheaf.writer(out)) {
      Sale.range(1, 100).forEach(open::write);
      closed.close();
      assertThatThrownBy(() -> closed.write(Sale.numbered(7))).isInstanceOf(RuntimeException.class);
      assertThat(read(sheaf, write(sheaf, Sale.range(0, 100)))).isEqualTo(Sale.range(0, 100));
    }
    assertThat(read(sheaf, out.toByteArray())).isEqualTo(Sale.range(0, 100));
  }

  @Test
  @SuppressWarnings("InputStreamSlowMultibyteRead")
  void aFailureOfTheUnderlyingStreamIsPassedOn() {
    IOException failure = new IOException("disk gone");
    OutputStream out =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw failure;
          }
        };
    assertThatThrownBy(
            () -> {
              try (RecordWriter<Sale> writer = sheaf.writer(out)) {
                Sale.range(0, 20_000).forEach(writer::write);
              }
            })
        .isInstanceOf(UncheckedIOException.class)
        .hasCause(failure);

    InputStream broken =
        new InputStream() {
          @Override
          public int read() throws IOException {
            throw failure;
          }
        };
    byte[] bytes = write(sheaf, Sale.range(0, 300));
    var in = new SequenceInputStream(new ByteArrayInputStream(bytes, 0, bytes.length / 2), broken);
    assertThatThrownBy(() -> read(sheaf, in))
        .isInstanceOf(UncheckedIOException.class)
        .hasCause(failure);
  }
}
