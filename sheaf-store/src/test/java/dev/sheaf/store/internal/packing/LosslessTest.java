package dev.sheaf.store.internal.packing;

import static dev.sheaf.store.internal.packing.Packing.firstChange;
import static dev.sheaf.store.internal.packing.Packing.join;
import static dev.sheaf.store.internal.packing.Packing.mutate;
import static dev.sheaf.store.internal.packing.Packing.pack;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.store.internal.packing.Rows.DataType;
import dev.sheaf.store.internal.packing.Rows.Layout;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever goes in comes out. {@code -Dsheaf.rounds=20} tries twenty times as many seeds. */
class LosslessTest {
  private static final int ROUNDS = Integer.getInteger("sheaf.rounds", 1);

  private interface Property {
    void check(Random random) throws Exception;
  }

  private static void forSeeds(int seeds, Property property) {
    for (int seed = 0; seed < seeds * ROUNDS; seed++) {
      try {
        property.check(new Random(new SplittableRandom(seed).nextLong()));
      } catch (Exception | AssertionError e) {
        throw new AssertionError("Fails with seed " + seed, e);
      }
    }
  }

  private static void assertSurvives(byte[] content, Random random) throws IOException {
    assertThat(firstChange(content, random)).as("first changed offset").isEqualTo(-1);
  }

  @Test
  void anyBytesInAnyPieces() {
    byte[] telling = {0, 0, 0, 0, 0, 8, 16, 1, -1, (byte) 0xD2, (byte) 0xC2, 'L'};
    forSeeds(
        200,
        random -> {
          byte[] bytes = Rows.incompressible(random, random.nextInt(1 << random.nextInt(21)));
          int symbols = random.nextInt(telling.length + 1);
          for (int i = 0; symbols > 0 && i < bytes.length; i++) {
            bytes[i] = telling[(bytes[i] & 0xFF) % symbols];
          }
          assertSurvives(bytes, random);
        });
  }

  @Test
  void contentThatEndsAroundABlock() throws IOException {
    Random random = new Random(1);
    byte[] rows = Rows.stream(Layout.SHUFFLE, Rows.draw(Rows.struct(Rows.WORD), 1 << 18, random));
    for (int size = StreamBuffer.BLOCK_SIZE - 40; size < StreamBuffer.BLOCK_SIZE + 40; size++) {
      assertSurvives(Arrays.copyOf(rows, size), random);
    }
  }

  @ParameterizedTest
  @EnumSource
  void rowsOfAnySchemaAndTheirMutations(Layout layout) {
    forSeeds(
        200,
        random -> {
          int size = random.nextInt(25) == 0 ? 500_000 : 100 << random.nextInt(9);
          List<byte[]> rows = Rows.draw(Rows.anySchema(random), size, random);
          byte[] stream = Rows.stream(layout, rows);
          assertSurvives(stream, random);
          for (int i = 0; i < 8; i++) {
            assertSurvives(mutate(stream, random), random);
          }
        });
  }

  /** The packer leaves out padding, gaps and spare null bits, so each must be seen to be zero. */
  @ParameterizedTest
  @EnumSource
  void everyBitOfARowCounts(Layout layout) throws IOException {
    Random random = new Random(2);
    DataType schema =
        Rows.struct(
            Rows.INT.orNull(0.3),
            Rows.WORD.orNull(0.3),
            Rows.WIDE_DECIMAL.orNull(0.3),
            Rows.array(Rows.INT, 3),
            Rows.array(Rows.struct(Rows.WORD), 2));
    assertEveryBitCounts(Rows.stream(layout, Rows.draw(schema, 1_200, random)));
  }

  @Test
  void everyBitOfAMapANullElementOrARepeatedValueCounts() throws IOException {
    for (DataType type :
        List.of(
            Rows.map(Rows.INT, Rows.WORD.orNull(0.3)),
            Rows.array(Rows.SHORT.orNull(0.3), 7),
            Rows.array(Rows.FLAG.orNull(0.3), 11),
            Repetitive.repeated(Rows.vector(Rows.KEY, 7), 2))) {
      assertEveryBitCounts(
          Rows.stream(Layout.SHUFFLE, Rows.draw(Rows.struct(type), 1_000, new Random(2))));
    }
  }

  private static void assertEveryBitCounts(byte[] stream) throws IOException {
    for (int bit = 0; bit < 8 * stream.length; bit++) {
      byte[] changed = stream.clone();
      changed[bit / 8] ^= (byte) (1 << (bit % 8));
      assertThat(Arrays.mismatch(changed, Packing.unpack(pack(changed)))).isEqualTo(-1);
    }
  }

  @Test
  void nestingDeeperThanThePackerFollows() throws IOException {
    Random random = new Random(3);
    DataType type = Rows.WORD;
    for (int depth = 0; depth < 12; depth++) {
      type = depth % 3 == 0 ? Rows.array(type, 2) : Rows.struct(type, Rows.INT);
      assertSurvives(
          Rows.stream(Layout.SHUFFLE, Rows.draw(Rows.struct(type), 20_000, random)), random);
    }
  }

  @ParameterizedTest
  @EnumSource
  void rowsLargerThanABlock(Layout layout) {
    DataType blob = Rows.text(r -> "ab".repeat(r.nextInt(4) == 0 ? r.nextInt(400_000) : 3));
    forSeeds(
        8,
        random ->
            assertSurvives(
                Rows.stream(layout, Rows.draw(Rows.struct(Rows.KEY, blob), 1 << 21, random)),
                random));
  }

  @Test
  void framesWholeDamagedAndCut() {
    forSeeds(
        60,
        random -> {
          int pairs = random.nextInt(10) == 0 ? 6_000 : 4 << random.nextInt(8);
          byte[] frames =
              random.nextBoolean() ? Frames.mixed(pairs, random) : Frames.ofOnePair(pairs, random);
          assertSurvives(frames, random);
          for (int i = 0; i < 6; i++) {
            byte[] damaged = mutate(frames, random);
            assertSurvives(join(damaged, frames), random);
            assertSurvives(Frames.sealed(damaged), random);
          }
        });
  }

  @Test
  void framesAsValuesOfRowsWholeAndDamaged() {
    forSeeds(
        30,
        random -> {
          var schema =
              Rows.struct(
                  Frames.LISTS.orNull(random.nextInt(3) / 4.0),
                  Rows.KEY,
                  List.of(
                          Frames.ANY,
                          Frames.ALTERED,
                          Rows.array(Frames.LISTS, 3),
                          Rows.map(Rows.WORD, Rows.struct(Rows.array(Frames.ALTERED, 3))))
                      .get(random.nextInt(4)));
          Layout layout = List.of(Layout.values()).get(random.nextInt(Layout.values().length));
          byte[] rows = Rows.stream(layout, Rows.draw(schema, 8_000 << random.nextInt(7), random));
          assertSurvives(rows, random);
          for (int i = 0; i < 4; i++) {
            assertSurvives(mutate(rows, random), random);
          }
        });
  }

  /** A column frame that comes as one piece takes a path of its own. */
  @Test
  void framesInTheSerializersOwnPieces() {
    forSeeds(
        12,
        random -> {
          ByteArrayOutputStream packed = new ByteArrayOutputStream();
          ByteArrayOutputStream plain = new ByteArrayOutputStream();
          long seed = random.nextLong();
          for (var out : List.of(plain, new PackingOutputStream(packed, random.nextBoolean()))) {
            Random same = new Random(seed);
            IntSupplier batch = () -> same.nextInt(50) == 0 ? same.nextInt(1, 2_000) : 1;
            Frames.write(out, 4_000, batch, true, same);
          }
          assertThat(Arrays.mismatch(plain.toByteArray(), Packing.unpack(packed.toByteArray())))
              .isEqualTo(-1);
        });
  }

  /** Working memory is pooled by thread, so a new thread has seen nothing. */
  @Test
  void equalInputGivesEqualBytesWhateverCameBefore() {
    forSeeds(
        100,
        random -> {
          byte[] content =
              random.nextInt(5) == 0
                  ? Frames.mixed(300, random)
                  : Rows.stream(
                      Layout.SORT_SPILL, Rows.draw(Rows.anySchema(random), 40_000, random));
          boolean zstd = random.nextBoolean();
          FutureTask<byte[]> fresh = new FutureTask<>(() -> pack(content, zstd));
          new Thread(fresh).start();
          pack(mutate(content, random));

          assertThat(Arrays.mismatch(Packing.packInPieces(content, zstd, random), fresh.get()))
              .isEqualTo(-1);
        });
  }
}
