package dev.sheaf.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChunkedByteBufferTest {
  @ParameterizedTest
  @CsvSource({"1,false", "7,true", "5000,false", "5000,true", "20000,false", "100000,true"})
  void bytesComeBackHoweverTheyAreCut(int chunkSize, boolean offHeap) throws IOException {
    Random random = new Random(chunkSize);
    byte[] bytes = new byte[20_000];
    random.nextBytes(bytes);
    ChunkedByteBufferOutputStream out = new ChunkedByteBufferOutputStream(chunkSize, offHeap);
    for (int at = 0; at < bytes.length; ) {
      out.write(bytes[at++]);
      int count = Math.min(random.nextInt(900), bytes.length - at);
      out.write(bytes, at, count);
      at += count;
    }
    ChunkedByteBuffer buffer = out.toChunkedByteBuffer();
    ByteArrayOutputStream copy = new ByteArrayOutputStream();
    buffer.writeFully(Channels.newChannel(copy));

    assertThat(buffer.size()).isEqualTo(out.size()).isEqualTo(bytes.length);
    assertThat(buffer.chunks())
        .hasSize((bytes.length + chunkSize - 1) / chunkSize)
        .allMatch(chunk -> chunk.isReadOnly() && chunk.isDirect() == offHeap);
    assertThat(buffer.toArray()).isEqualTo(bytes).isEqualTo(copy.toByteArray());
    assertThat(buffer.toByteBuffer()).isEqualTo(ByteBuffer.wrap(bytes));
    assertThat(buffer.toInputStream().readAllBytes()).isEqualTo(bytes);
    assertThatThrownBy(() -> out.write(0)).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void chunksAreFourMegabytesByDefault() {
    ChunkedByteBufferOutputStream out = new ChunkedByteBufferOutputStream();
    out.write(new byte[9 << 20], 0, 9 << 20);

    assertThat(out.toChunkedByteBuffer().chunks())
        .extracting(ByteBuffer::remaining)
        .containsExactly(4 << 20, 4 << 20, 1 << 20);
  }

  @Test
  void anEmptyBufferHasNothingToRead() throws IOException {
    ChunkedByteBuffer empty = new ChunkedByteBufferOutputStream().toChunkedByteBuffer();

    assertThat(empty.toArray()).isEmpty();
    assertThat(empty.toInputStream().read()).isEqualTo(-1);
  }

  @Test
  void readsPastTwoGigabytesWithoutCopying() throws IOException {
    byte[] shared = new byte[1 << 20];
    ByteBuffer[] chunks = new ByteBuffer[5_000];
    Arrays.fill(chunks, ByteBuffer.wrap(shared));
    ChunkedByteBuffer buffer = ChunkedByteBuffer.wrap(chunks);
    shared[shared.length - 1] = 42;
    InputStream in = buffer.toInputStream();

    assertThat(buffer.size()).isEqualTo(5_000L << 20);
    assertThat(in.available()).isEqualTo(Integer.MAX_VALUE);
    assertThat(in.skip(buffer.size() - 1)).isEqualTo(buffer.size() - 1);
    assertThat(in.readAllBytes()).containsExactly(42);
    assertThatThrownBy(buffer::toArray).hasMessageContaining("too many for one array");
  }
}
