package dev.sheaf.store.internal.packing;

import static dev.sheaf.store.internal.packing.Packing.join;
import static dev.sheaf.store.internal.packing.Packing.lz4;
import static dev.sheaf.store.internal.packing.Packing.pack;
import static dev.sheaf.store.internal.packing.Packing.unpack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.store.internal.packing.Rows.Layout;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Where streams start and end, and what damage and failure do to them. */
class StreamTest {
  private final Random random = new Random(1);

  private byte[] rows(Layout layout, int size) {
    return Rows.stream(layout, Rows.draw(Rows.struct(Rows.KEY, Rows.PROSE), size, random));
  }

  private static void assertDamaged(byte[] bytes) {
    assertThatThrownBy(() -> unpack(bytes))
        .isInstanceOf(IOException.class)
        .isNotInstanceOf(EOFException.class);
  }

  @Test
  void joinedStreamsOfEitherCodecReadAsOne() throws IOException {
    List<byte[]> contents =
        List.of(
            new byte[0], new byte[1], rows(Layout.COLLECT, 250_000), Frames.ofOnePair(50, random));
    for (int round = 0; round < 30; round++) {
      byte[] plain = {};
      byte[] packed = {};
      for (int i = random.nextInt(8); i > 0; i--) {
        byte[] content = contents.get(random.nextInt(contents.size()));
        plain = join(plain, content);
        packed = join(packed, random.nextInt(3) == 0 ? lz4(content) : pack(content, i % 2 == 0));
      }
      assertThat(Arrays.mismatch(unpack(packed), plain)).isEqualTo(-1);
    }
  }

  @Test
  void theSourceMayGiveOneByteAtATime() throws IOException {
    byte[] content = rows(Layout.SORT_SPILL, 3_000);
    InputStream slow =
        new FilterInputStream(
            new ByteArrayInputStream(join(pack(content), lz4(content), pack(content)))) {
          @Override
          public int read(byte[] target, int offset, int length) throws IOException {
            return super.read(target, offset, Math.min(length, 1));
          }
        };
    try (InputStream in = new PackingInputStream(slow)) {
      for (byte expected : join(content, content, content)) {
        assertThat(in.read()).isEqualTo(expected & 0xFF);
      }
      assertThat(in.read()).isEqualTo(-1);
      assertThat(in.read(new byte[1])).isEqualTo(-1);
    }
  }

  @Test
  void everyCutAndEveryFlippedBitIsDamage() throws IOException {
    for (byte[] packed :
        List.of(
            pack(new byte[0]),
            pack(rows(Layout.COLLECT, 800)),
            pack(rows(Layout.SORT_SPILL, 2_000), true),
            pack(Frames.ofOnePair(10, random)))) {
      for (int size = 1; size < packed.length; size++) {
        assertDamaged(Arrays.copyOf(packed, size));
        assertDamaged(join(packed, Arrays.copyOf(packed, size)));
      }
      for (int bit = 0; bit < 8 * packed.length; bit++) {
        byte[] changed = packed.clone();
        changed[bit / 8] ^= (byte) (1 << (bit % 8));
        assertDamaged(changed);
      }
    }
  }

  /** Zeros give blocks that are equal but for their checksums. */
  @Test
  void aBlockThatIsMissingRepeatedOrOutOfPlaceIsDamage() throws IOException {
    List<byte[]> strangers = blocksOf(pack(rows(Layout.SORT_SPILL, 700_000)));
    for (byte[] content : List.of(rows(Layout.SHUFFLE, 1_000_000), new byte[1_000_000])) {
      List<byte[]> blocks = blocksOf(pack(content));
      assertThat(blocks).hasSizeGreaterThan(3);
      assertThat(Arrays.mismatch(unpack(join(blocks.toArray(byte[][]::new))), content))
          .isEqualTo(-1);
      for (int i = 0; i < blocks.size(); i++) {
        int at = i;
        assertDamaged(blocks, list -> list.remove(at));
        assertDamaged(blocks, list -> list.add(at, list.get(at)));
        assertDamaged(blocks, list -> list.set(at, strangers.get(Math.min(at, 2))));
        for (int j = 0; j < i; j++) {
          int before = j;
          assertDamaged(blocks, list -> Collections.swap(list, before, at));
          assertDamaged(blocks, list -> list.subList(before, at).clear());
        }
      }
    }
  }

  /** Changes a stream's blocks, and reads them alone and between two sound streams. */
  private static void assertDamaged(List<byte[]> blocks, Consumer<List<byte[]>> change)
      throws IOException {
    List<byte[]> changed = new ArrayList<>(blocks);
    change.accept(changed);
    byte[] stream = join(changed.toArray(byte[][]::new));
    assertDamaged(stream);
    assertDamaged(join(pack(new byte[1]), stream, pack(new byte[1])));
  }

  private static List<byte[]> blocksOf(byte[] stream) {
    List<byte[]> blocks = new ArrayList<>();
    for (ByteSource in = new ByteSource(stream); in.remaining() > 0; ) {
      int start = in.take(2);
      in.getSection(new ByteSource());
      in.getInt();
      blocks.add(Arrays.copyOfRange(stream, start, in.position()));
    }
    return blocks;
  }

  @Test
  void everyCutOfAStockStreamIsDamage() throws IOException {
    byte[] lz4Stream = lz4(rows(Layout.SHUFFLE, 500));
    for (int size = 1; size < lz4Stream.length; size++) {
      assertDamaged(Arrays.copyOf(lz4Stream, size));
    }
  }

  @Test
  void damageIsPlacedAndCannotBeReadPast() throws IOException {
    byte[] good = join(lz4(new byte[5]), pack(new byte[5]));
    byte[] bad = pack(new byte[9]);
    bad[5] ^= 1;
    InputStream in = new PackingInputStream(new ByteArrayInputStream(join(good, bad, good)));

    assertThat(in.readNBytes(10)).hasSize(10);
    for (int i = 0; i < 2; i++) {
      assertThatThrownBy(in::read).hasMessageContainingAll("offset " + good.length, "checksum");
    }
  }

  @Test
  void aLaterVersionIsRefusedByName() throws IOException {
    byte[] packed = pack(new byte[1]);
    packed[0]++;

    assertThatThrownBy(() -> unpack(packed)).hasMessageContaining("format version 3");
  }

  @Test
  void aStreamThatHasFailedIsNeverFinished() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    boolean[] closed = {false};
    OutputStream failsOnce =
        new FilterOutputStream(packed) {
          private int calls;

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            if (++calls == 2) {
              throw new IOException("disk full");
            }
            packed.write(bytes, offset, length);
          }

          @Override
          public void close() {
            closed[0] = true;
          }
        };
    OutputStream out = new PackingOutputStream(failsOnce, false);

    assertThatThrownBy(() -> out.write(rows(Layout.SORT_SPILL, 300_000))).hasMessage("disk full");
    assertThatThrownBy(out::close).hasMessageContaining("failed at an earlier write");
    assertThat(closed[0]).isTrue();
    assertDamaged(packed.toByteArray());
  }

  @Test
  void aBufferDoesNotDoublePastABlock() {
    try (StreamBuffer buffer = StreamBuffer.forWriting()) {
      buffer.content.reserve(StreamBuffer.BLOCK_SIZE - 1);

      assertThat(buffer.content.reserve(StreamBuffer.BLOCK_SIZE + TextPacker.SLACK).length)
          .isEqualTo(StreamBuffer.BLOCK_SIZE + TextPacker.SLACK);
    }
  }
}
