package dev.sheaf.store;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.Objects;

/** Reads a list of non-empty chunks in turn. */
final class ChunkedByteBufferInputStream extends InputStream {
  private final Iterator<ByteBuffer> chunks;
  private ByteBuffer chunk = ByteBuffer.allocate(0);
  private long left;

  ChunkedByteBufferInputStream(Iterator<ByteBuffer> chunks, long size) {
    this.chunks = chunks;
    left = size;
  }

  /** Returns how many of the wanted bytes the current chunk gives, and counts them as read. */
  private int take(long wanted) {
    if (!chunk.hasRemaining()) {
      chunk = chunks.next();
    }
    int count = (int) Math.min(wanted, chunk.remaining());
    left -= count;
    return count;
  }

  @Override
  public int read() {
    if (left == 0) {
      return -1;
    }
    take(1);
    return chunk.get() & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (length == 0) {
      return 0;
    }
    if (left == 0) {
      return -1;
    }
    int count = take(length);
    chunk.get(bytes, offset, count);
    return count;
  }

  @Override
  public long skip(long wanted) {
    long skipped = 0;
    while (skipped < wanted && left > 0) {
      int count = take(wanted - skipped);
      chunk.position(chunk.position() + count);
      skipped += count;
    }
    return skipped;
  }

  @Override
  public int available() {
    return (int) Math.min(left, Integer.MAX_VALUE);
  }
}
