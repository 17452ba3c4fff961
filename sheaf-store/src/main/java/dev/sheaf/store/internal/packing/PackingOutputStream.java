package dev.sheaf.store.internal.packing;

import static dev.sheaf.store.internal.packing.StreamBuffer.BLOCK_SIZE;

import dev.sheaf.internal.encoding.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers bytes, in whatever pieces they come, and packs them block by block. */
public final class PackingOutputStream extends OutputStream {
  /** A smaller frame is gathered with its neighbours. */
  private static final int MIN_DIRECT_FRAME = 2 << 10;

  private final OutputStream out;
  private final BlockWriter blocks;
  private @Nullable StreamBuffer buffer = StreamBuffer.forWriting();
  private boolean textsApart;

  /**
   * Starts a stream.
   *
   * @param zstd whether text gets zstd, which is slower and smaller than LZ4
   */
  public PackingOutputStream(OutputStream out, boolean zstd) {
    this.out = out;
    blocks = new BlockWriter(out, zstd, new Lz4Fallback(), new Backoff());
  }

  /**
   * Compresses each large text column of a frame alone, for {@link PackingInputStream#deferTexts}.
   */
  public void keepTextsApart() {
    textsApart = true;
  }

  private ByteSink content() throws IOException {
    if (buffer == null) {
      throw new IOException("The stream is closed");
    }
    return buffer.content;
  }

  @Override
  public void write(int value) throws IOException {
    ByteSink content = content();
    if (content.size() == BLOCK_SIZE) {
      drain(content, false, false);
    }
    content.putByte(value);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    ByteSink content = content();
    if (length >= MIN_DIRECT_FRAME && BlockWriter.isColumnFrame(bytes, offset, offset + length)) {
      drain(content, true, false);
      blocks.writeColumnFrame(bytes, offset, offset + length, textsApart);
      return;
    }
    while (length > BLOCK_SIZE - content.size()) {
      int fitting = BLOCK_SIZE - content.size();
      content.putBytes(bytes, offset, fitting);
      offset += fitting;
      length -= fitting;
      drain(content, false, false);
    }
    content.putBytes(bytes, offset, length);
  }

  private void drain(ByteSink content, boolean all, boolean last) throws IOException {
    int size = content.size();
    byte[] bytes = content.reserve(TextPacker.SLACK);
    int done = blocks.write(bytes, size, all, last);
    System.arraycopy(bytes, done, bytes, 0, size - done);
    content.setSize(size - done);
  }

  /** Ends no block, like Spark's LZ4: a shuffle may flush after every record. */
  @Override
  public void flush() throws IOException {
    if (buffer != null) {
      out.flush();
    }
  }

  @Override
  public void close() throws IOException {
    StreamBuffer last = buffer;
    if (last != null) {
      buffer = null;
      try (out;
          last) {
        drain(last.content, true, true);
      }
    }
  }
}
