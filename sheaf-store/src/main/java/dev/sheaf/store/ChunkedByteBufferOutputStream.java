package dev.sheaf.store;

import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Gathers bytes into a {@link ChunkedByteBuffer}, for one thread at a time. */
public final class ChunkedByteBufferOutputStream extends OutputStream {
  static final int DEFAULT_CHUNK_SIZE = 4 << 20;

  /** The first chunk grows from here, so that a small block does not hold a whole chunk. */
  private static final int FIRST_CAPACITY = 1 << 10;

  private static final int GROWTH = 4;

  private final int chunkSize;
  private final boolean offHeap;
  private final List<ByteBuffer> filled = new ArrayList<>();
  private ByteBuffer chunk = ByteBuffer.allocate(0);
  private boolean closed;

  /** Starts a stream of 4 MB chunks on the heap. */
  public ChunkedByteBufferOutputStream() {
    this(DEFAULT_CHUNK_SIZE, false);
  }

  /** Starts a stream whose chunks hold {@code chunkSize} bytes, and are direct if off the heap. */
  public ChunkedByteBufferOutputStream(int chunkSize, boolean offHeap) {
    this.chunkSize = checkChunkSize(chunkSize);
    this.offHeap = offHeap;
  }

  static int checkChunkSize(int chunkSize) {
    if (chunkSize <= 0) {
      throw new IllegalArgumentException("The chunk size must be positive, not " + chunkSize);
    }
    return chunkSize;
  }

  /** The number of bytes written. */
  public long size() {
    return (long) filled.size() * chunkSize + chunk.position();
  }

  @Override
  public void write(int b) {
    makeRoom(1);
    chunk.put((byte) b);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    while (length > 0) {
      makeRoom(length);
      int count = Math.min(length, chunk.remaining());
      chunk.put(bytes, offset, count);
      offset += count;
      length -= count;
    }
  }

  private void makeRoom(int wanted) {
    if (closed) {
      throw new IllegalStateException("The stream is closed");
    }
    if (chunk.hasRemaining()) {
      return;
    }
    long capacity = chunk.capacity();
    if (capacity == chunkSize) {
      ByteBuffer next = allocate(chunkSize);
      filled.add(chunk.flip());
      chunk = next;
    } else {
      long grown = Math.max(FIRST_CAPACITY, Math.max(GROWTH * capacity, capacity + wanted));
      chunk = allocate((int) Math.min(grown, chunkSize)).put(chunk.flip());
    }
  }

  private ByteBuffer allocate(int capacity) {
    return offHeap ? ByteBuffer.allocateDirect(capacity) : ByteBuffer.allocate(capacity);
  }

  @Override
  public void close() {
    closed = true;
  }

  /** Closes the stream, and returns its chunks without copying them. */
  public ChunkedByteBuffer toChunkedByteBuffer() {
    close();
    ByteBuffer[] chunks = filled.toArray(new ByteBuffer[filled.size() + 1]);
    chunks[filled.size()] = chunk.duplicate().flip();
    return ChunkedByteBuffer.wrap(chunks);
  }
}
