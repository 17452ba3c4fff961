package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.frame.FrameView;
import dev.sheaf.internal.frame.Pool;
import java.util.zip.CRC32C;

/** Memory that a stream needs only while it packs or unpacks a block. */
final class BlockContext extends Pool.Item implements AutoCloseable {
  private static final Pool<BlockContext> POOL = new Pool<>(BlockContext::new);

  final ByteSink body = new ByteSink();
  final ByteSink block = new ByteSink();

  /** The same content as {@link #block}, under LZ4 alone. The smaller of the two is written. */
  final ByteSink lz4Block = new ByteSink();

  final IntArrays ints = new IntArrays();
  final Lz4Estimator estimator = new Lz4Estimator();
  final Segments segments = new Segments();
  final Scratch scratch = new Scratch();
  final FrameView frame = new FrameView();
  final TextPacker texts = new TextPacker(this);
  final NumberPacker numbers = new NumberPacker(this);
  final FramePacker framePacker = new FramePacker(this);
  final CRC32C crc = new CRC32C();

  /** The backoff of the stream or task that is writing. */
  Backoff backoff = new Backoff();

  /** Takes the result of a prefetch, so that the JIT keeps its loads. */
  int prefetched;

  private BlockContext() {}

  static BlockContext borrow() {
    return POOL.borrow();
  }

  /**
   * Truncates the body after a wrong guess at a layout. Returns false, for the caller to return.
   */
  boolean rollBack(int start) {
    body.setSize(start);
    segments.cutAt(start);
    return false;
  }

  @Override
  public void close() {
    body.setSize(0);
    block.setSize(0);
    scratch.reset();
    ints.giveBackTo(0);
    release();
  }
}
