package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.Scratch;

/** Memory that a stream needs only while it packs or unpacks, so that idle streams hold none. */
final class PackingBuffers extends Pool.Item implements AutoCloseable {
  private static final Pool<PackingBuffers> POOL = new Pool<>(PackingBuffers::new);

  final ByteSink frame = new ByteSink();
  final Scratch scratch = new Scratch();

  private PackingBuffers() {}

  static PackingBuffers borrow() {
    return POOL.borrow();
  }

  @Override
  public void close() {
    scratch.reset();
    release();
  }
}
