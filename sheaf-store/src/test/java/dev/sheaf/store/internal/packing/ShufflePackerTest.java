package dev.sheaf.store.internal.packing;

import static dev.sheaf.store.internal.packing.Rows.INT;
import static dev.sheaf.store.internal.packing.Rows.KEY;
import static dev.sheaf.store.internal.packing.Rows.PRICE;
import static dev.sheaf.store.internal.packing.Rows.PROSE;
import static dev.sheaf.store.internal.packing.Rows.WORD;
import static dev.sheaf.store.internal.packing.Rows.fixed;
import static dev.sheaf.store.internal.packing.Rows.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sheaf.store.internal.packing.Rows.DataType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A task's pieces come back, and their sizes under Spark's LZ4 are foreseen. */
class ShufflePackerTest {
  private static final int END_MARK = 21;
  private static final DataType ORDERS = struct(KEY, INT, PRICE, WORD, PROSE);

  private final Random random = new Random(1);

  private byte[] piece(DataType schema, int size) {
    return Rows.stream(Rows.Layout.SHUFFLE, Rows.draw(schema, size, random));
  }

  private static void assertForeseen(List<byte[]> pieces, double eachPercent, double sumPercent)
      throws IOException {
    ShufflePacker packer = new ShufflePacker(false);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    long forecasts = 0;
    long sizes = 0;
    for (byte[] piece : pieces) {
      long forecast = Packing.packPiece(packer, piece, out);
      int size = Packing.lz4(piece).length - END_MARK;
      assertThat(forecast).isCloseTo((long) size, withinPercentage(eachPercent));
      forecasts += forecast;
      sizes += size;
    }
    assertThat(forecasts).isCloseTo(sizes, withinPercentage(sumPercent));
    byte[] content = Packing.join(pieces.toArray(byte[][]::new));
    assertThat(Arrays.mismatch(Packing.unpack(out.toByteArray()), content)).isEqualTo(-1);
  }

  @Test
  void aSmallTaskIsExactWhateverItHolds() throws IOException {
    assertForeseen(
        List.of(
            piece(ORDERS, 100_000),
            new byte[0],
            new byte[1],
            Rows.incompressible(random, 40_000),
            Frames.mixed(50, new Random(2)),
            piece(ORDERS, 300)),
        0,
        0);
  }

  @Test
  void piecesOfManySizes() throws IOException {
    List<byte[]> pieces = new ArrayList<>();
    while (pieces.size() < 150) {
      pieces.add(piece(ORDERS, (int) (4_000 * Math.pow(30, random.nextDouble()))));
    }
    assertForeseen(pieces, 6, 1);
  }

  @Test
  void tinyPiecesAreRightInSum() throws IOException {
    List<byte[]> pieces = new ArrayList<>();
    while (pieces.size() < 3_000) {
      pieces.add(piece(struct(KEY, INT, PRICE, WORD), random.nextInt(300, 900)));
    }
    assertForeseen(pieces, 20, 1);
  }

  @Test
  void aHotKeyAndDataThatChange() throws IOException {
    long[] time = {1_700_000_000_000L};
    DataType clock = fixed(8, unused -> time[0] += 1_000);
    DataType hot = struct(fixed(8, unused -> 7L), clock, fixed(8, r -> r.nextLong(4)));
    List<byte[]> pieces = new ArrayList<>();
    for (int i = 0; i < 240; i++) {
      DataType others = struct(KEY, clock, i < 150 ? PRICE : Repetitive.DOUBLE);
      pieces.add(piece(random.nextInt(8) == 0 ? hot : others, 15_000));
    }
    assertForeseen(pieces, 4, 1);
  }

  @Test
  void aPieceNeedsItsSlack() {
    assertThatThrownBy(
            () -> new ShufflePacker(false).pack(new byte[100], 90, OutputStream.nullOutputStream()))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }
}
