package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.frame.Pool;

/** A stream's content. Streams mostly follow one another, so the next finds the buffer grown. */
final class StreamBuffer extends Pool.Item implements AutoCloseable {
  private static final Pool<StreamBuffer> FOR_WRITING = new Pool<>(StreamBuffer::new);
  private static final Pool<StreamBuffer> FOR_READING = new Pool<>(StreamBuffer::new);

  /** Columns of a thousand rows or so, and 200 open streams still take under 64 MB. */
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
