package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.frame.FrameView;
import dev.sheaf.internal.frame.Pool;
import java.util.zip.CRC32C;

/** Memory that a stream needs only while it packs or unpacks a block. */
final class Workshop extends Pool.Item implements AutoCloseable {
  private static final Pool<Workshop> POOL = new Pool<>(Workshop::new);

  final ByteSink body = new ByteSink();
  final ByteSink block = new ByteSink();
  final Segments segments = new Segments();
  final Scratch scratch = new Scratch();
  final FrameView frame = new FrameView();
  final Texts texts = new Texts(this);
  final Numbers numbers = new Numbers(scratch);
  final FramePacker framePacker = new FramePacker(this);
  final CRC32C crc = new CRC32C();

  private Workshop() {}

  static Workshop borrow() {
    return POOL.borrow();
  }

  @Override
  public void close() {
    body.setSize(0);
    block.setSize(0);
    scratch.reset();
    release();
  }
}
