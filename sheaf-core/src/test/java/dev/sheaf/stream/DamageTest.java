package dev.sheaf.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.DamagedDataException;
import dev.sheaf.Sheaf;
import dev.sheaf.testing.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cut, damaged and foreign bytes give a typed error, and never a wrong record or an early end. */
class DamageTest {
  private final Sheaf sheaf = Streams.trusting();

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 300})
  void aCutAtAnyOffsetIsSeen(int count) {
    List<Sale> sales = Sale.range(0, count);
    byte[] bytes = Streams.write(sheaf, sales);
    for (int length = 1; length < bytes.length; length++) {
      assertRefused(Arrays.copyOf(bytes, length), sales, "cut at " + length);
    }
  }

  @Test
  void onlyACutAtAFlushReadsAsAShorterStream() {
    List<Sale> sales = Sale.range(0, 6);
    byte[] bytes = Streams.write(sheaf, sales, 2);
    int first = Streams.write(sheaf, sales.subList(0, 2), 2).length;
    int second = Streams.write(sheaf, sales.subList(0, 4), 2).length;
    for (int length = 1; length < bytes.length; length++) {
      byte[] cut = Arrays.copyOf(bytes, length);
      if (length == first || length == second) {
        assertThat(Streams.read(sheaf, cut)).isEqualTo(sales.subList(0, length == first ? 2 : 4));
      } else {
        assertRefused(cut, sales, "cut at " + length);
      }
    }
  }

  @Test
  void aCutBetweenTheFramesOfALongStreamOrRecordIsSeen() {
    List<Object> records = new ArrayList<>(Sale.range(0, 10_000));
    records.add(new Random(1).longs(100_000).boxed().toList());
    List<Integer> ends = new ArrayList<>();
    // Frames leave the writer whole, so their boundaries are among the ends of its writes.
    var out =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] buffer, int offset, int length) {
            super.write(buffer, offset, length);
            ends.add(size());
          }
        };
    try (var writer = sheaf.writer(out)) {
      records.forEach(writer::write);
    }
    byte[] bytes = out.toByteArray();
    ends.removeIf(end -> end == 0 || end == bytes.length);
    assertThat(ends).hasSizeGreaterThan(2);
    for (int end : ends) {
      assertRefused(Arrays.copyOf(bytes, end), records, "cut at " + end);
    }
  }

  @ParameterizedTest(name = "brief: {0}")
  @ValueSource(booleans = {false, true})
  void everyFlippedBitIsSeen(boolean brief) {
    List<Sale> sales = Sale.range(0, 42);
    byte[] bytes = Streams.write(Streams.trusting(brief), sales, 40);
    for (int bit = 0; bit < bytes.length * 8; bit++) {
      byte[] damaged = bytes.clone();
      damaged[bit / 8] ^= (byte) (1 << bit % 8);
      assertRefused(damaged, sales, "bit " + bit);
    }
  }

  @Test
  void aSerializedValueIsCheckedToo() {
    byte[] bytes = sheaf.serialize(Sale.numbered(2));
    for (int i = 0; i < bytes.length; i++) {
      byte[] damaged = bytes.clone();
      damaged[i] ^= 0x10;
      for (byte[] bad : List.of(damaged, Arrays.copyOf(bytes, i))) {
        assertThatThrownBy(() -> sheaf.deserialize(bad, Sale.class), "byte %d", i)
            .isInstanceOf(DamagedDataException.class);
      }
    }
  }

  @Test
  void foreignBytesAreRefused() {
    assertRefused("id,shop\n1,corner\n".getBytes(UTF_8), List.of(), "text");
    assertRefused(new byte[] {(byte) 0xac, (byte) 0xed, 0, 5, 0x70}, List.of(), "Java's format");
    assertRefused(new byte[64], List.of(), "zeros");
    Random random = new Random(1);
    for (int i = 0; i < 1_024; i++) {
      byte[] noise = new byte[1 + random.nextInt(60)];
      random.nextBytes(noise);
      noise[0] = (byte) i;
      assertRefused(noise, List.of(), "noise " + i);
    }
  }

  @Test
  void theOffsetPointsIntoTheDamagedPart() {
    byte[] sound = Streams.write(sheaf, Sale.range(0, 300));
    byte[] bytes = Streams.join(List.of(sound, sound));
    bytes[bytes.length - 9] ^= 1;
    assertThatThrownBy(() -> Streams.read(sheaf, bytes))
        .isInstanceOfSatisfying(
            DamagedDataException.class,
            e -> assertThat(e.offset()).isBetween((long) sound.length, (long) bytes.length));
  }

  private void assertRefused(byte[] bytes, List<?> written, String damage) {
    List<Object> seen = new ArrayList<>();
    assertThatThrownBy(() -> Streams.readInto(seen, sheaf, new ByteArrayInputStream(bytes)), damage)
        .isInstanceOfSatisfying(
            DamagedDataException.class,
            e -> assertThat(e.offset()).as(damage).isBetween(0L, (long) bytes.length));
    assertThat(seen).as(damage).isEqualTo(written.subList(0, seen.size()));
  }
}
