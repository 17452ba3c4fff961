package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.frame.DeferredTexts;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link PackingOutputStream} wrote, and Spark's LZ4 streams, any number of them end to
 * end. Damage is an {@link IOException}, and never an {@link java.io.EOFException}.
 */
public final class PackingInputStream extends InputStream implements DeferredTexts {
  private final InputStream in;
  private final BlockReader blocks;
  private @Nullable StreamBuffer buffer = StreamBuffer.forReading();
  private @Nullable CompressedTexts deferred;
  private final ByteSource unread = new ByteSource();
  private boolean closed;
  private @Nullable IOException failure;

  public PackingInputStream(InputStream in) {
    this.in = in;
    blocks = new BlockReader(in);
  }

  /** For a scan of frames, before the first read: see {@link DeferredTexts}. */
  public void deferTexts() {
    deferred = new CompressedTexts();
  }

  @Override
  public boolean defersTexts() {
    return deferred != null;
  }

  @Override
  public void expand(long offset, byte[] target, int at, int length) {
    Objects.requireNonNull(deferred).expand(offset, target, at, length);
  }

  @Override
  public void dropBefore(long offset) {
    Objects.requireNonNull(deferred).dropBefore(offset);
  }

  @Override
  public int read() throws IOException {
    return unread.remaining() > 0 || refill() ? unread.getByte() : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, target.length);
    if (length > 0 && unread.remaining() == 0 && !refill()) {
      return -1;
    }
    int count = Math.min(length, unread.remaining());
    System.arraycopy(unread.array(), unread.take(count), target, offset, count);
    return count;
  }

  @Override
  public ByteSource buffered() throws IOException {
    if (unread.remaining() == 0) {
      refill();
    }
    return unread;
  }

  private boolean refill() throws IOException {
    if (closed) {
      throw new IOException("The stream is closed");
    }
    if (failure != null) { // Going on would skip the damaged block.
      throw failure;
    }
    while (buffer != null) {
      ByteSink content = buffer.content;
      content.setSize(0);
      try {
        if (!blocks.read(content, deferred)) {
          giveBack();
        } else if (content.size() > 0) {
          if (deferred != null) {
            deferred.endBlock(content.size());
          }
          unread.point(content.array(), 0, content.size());
          return true;
        }
      } catch (IOException e) {
        failure = e;
        throw e;
      }
    }
    return false;
  }

  private void giveBack() {
    unread.clear();
    if (buffer != null) {
      buffer.close();
      buffer = null;
    }
  }

  @Override
  public int available() {
    return unread.remaining();
  }

  /**
   * Keeps a buffer that was not read to its end: Spark may close a stream while another of its
   * threads is still reading it.
   */
  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      in.close();
    }
  }
}
