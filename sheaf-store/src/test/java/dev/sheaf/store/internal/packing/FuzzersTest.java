package dev.sheaf.store.internal.packing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.EOFException;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Runs the fuzz targets on their seeds, and on fixed mutations of them. */
class FuzzersTest {
  private final Random random = new Random(1);

  @Test
  void mutatedContentComesBack() {
    for (byte[] seed : RoundTripFuzzer.seeds()) {
      for (int i = 0; i < 40; i++) {
        byte[] input = i == 0 ? seed : Packing.mutate(seed, random);
        assertThatCode(() -> RoundTripFuzzer.fuzzerTestOneInput(input)).doesNotThrowAnyException();
      }
    }
  }

  @Test
  void mutatedBlocksGiveContentOrAnIoException() throws IOException {
    int refused = 0;
    for (byte[] seed : ReaderFuzzer.seeds()) {
      assertThat(ReaderFuzzer.failureOf(seed)).isNull();
      for (int i = 0; i < 60; i++) {
        IOException failure = ReaderFuzzer.failureOf(Packing.mutate(seed, random));
        if (failure != null) {
          assertThat(failure).isNotInstanceOf(EOFException.class);
          refused++;
        }
      }
    }
    assertThat(refused).isPositive();
  }

  /** Each group costs the reader far more memory than its bytes. */
  @Test
  void moreGroupsThanAWriterMakesAreRefused() {
    byte[] input = new byte[400];
    input[0] = (byte) BlockType.FRAMES.code;
    input[3] = FramePacker.MAX_GROUPS + 1;

    assertThat(ReaderFuzzer.failureOf(input)).hasMessageContaining("65 is outside 0 to 64");
  }
}
