package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.frame.Pool;

/** A pooled buffer for a stream's uncompressed content, so that each stream need not grow one. */
final class StreamBuffer extends Pool.Item implements AutoCloseable {
  private static final Pool<StreamBuffer> FOR_WRITING = new Pool<>(StreamBuffer::new);
  private static final Pool<StreamBuffer> FOR_READING = new Pool<>(StreamBuffer::new);

  /** Large enough for a thousand rows or so, and small enough for 200 open streams to fit 64 MB. */
  static final int BLOCK_SIZE = 224 << 10;

  final ByteSink content = new ByteSink(BLOCK_SIZE + TextPacker.SLACK);

  private StreamBuffer() {}

  static StreamBuffer forWriting() {
    return FOR_WRITING.borrow();
  }

  static StreamBuffer forReading() {
    return FOR_READING.borrow();
  }

  @Override
  public void close() {
    content.setSize(0);
    release();
  }
}
