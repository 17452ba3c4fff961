package dev.sheaf.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.stream.Stream;

/**
 * Read-only bytes in several buffers, so that there can be more than 2 GB of them. Thread-safe. The
 * collector frees the chunks, on or off the heap, once nothing refers to them.
 */
public final class ChunkedByteBuffer {
  private static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

  private final List<ByteBuffer> chunks;
  private final long size;

  private ChunkedByteBuffer(List<ByteBuffer> chunks) {
    this.chunks = chunks;
    size = chunks.stream().mapToLong(ByteBuffer::remaining).sum();
  }

  /** Joins the buffers' remaining bytes without copying them. They must not change afterwards. */
  public static ChunkedByteBuffer wrap(ByteBuffer... buffers) {
    return new ChunkedByteBuffer(
        Stream.of(buffers)
            .filter(ByteBuffer::hasRemaining)
            .map(buffer -> buffer.slice().asReadOnlyBuffer())
            .toList());
  }

  /** The number of bytes. */
  public long size() {
    return size;
  }

  /** Returns read-only views of the chunks, each with a position of its own. */
  public List<ByteBuffer> chunks() {
    return chunks.stream().map(ByteBuffer::duplicate).toList();
  }

  /** Returns a new stream over the bytes, which reads straight from the chunks. */
  public InputStream toInputStream() {
    return new ChunkedByteBufferInputStream(chunks().iterator(), size);
  }

  /** Writes all bytes to a blocking channel, and leaves it open. */
  public void writeFully(WritableByteChannel channel) throws IOException {
    for (ByteBuffer chunk : chunks()) {
      while (chunk.hasRemaining()) {
        channel.write(chunk);
      }
    }
  }

  /**
   * Returns the bytes as one read-only buffer, which is a copy only if there are several chunks.
   *
   * @throws IllegalStateException if they are too many for one buffer
   */
  public ByteBuffer toByteBuffer() {
    return (chunks.size() == 1 ? chunks.get(0) : ByteBuffer.wrap(toArray())).asReadOnlyBuffer();
  }

  /**
   * Returns a copy of the bytes.
   *
   * @throws IllegalStateException if they are too many for an array
   */
  public byte[] toArray() {
    if (size > MAX_ARRAY) {
      throw new IllegalStateException(
          size + " bytes are too many for one array. Read them as a stream or by chunk");
    }
    byte[] bytes = new byte[(int) size];
    chunks().forEach(ByteBuffer.wrap(bytes)::put);
    return bytes;
  }
}
