package dev.sheaf.store.internal.packing;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;

/**
 * Packs the pieces that one map task's shuffle writer gathers, and forecasts each one's size under
 * Spark's LZ4. Both results depend only on the task's pieces so far, so a retry gives the same. Not
 * thread-safe.
 */
public final class ShufflePacker {
  /** The largest piece. */
  public static final int MAX_PIECE = StreamBuffer.BLOCK_SIZE;

  /** How far a piece's array must reach past its end. Those bytes are read but not changed. */
  public static final int SLACK = TextPacker.SLACK;

  private final boolean zstd;
  private final Lz4Fallback fallback = new Lz4Fallback();
  private final Backoff backoff = new Backoff();
  private final Lz4Forecast forecast = new Lz4Forecast();

  /**
   * Starts a task.
   *
   * @param zstd whether text gets zstd, which is slower and smaller than LZ4
   */
  public ShufflePacker(boolean zstd) {
    this.zstd = zstd;
  }

  /**
   * Writes the first {@code size} bytes, whatever they hold, as one whole codec stream. Neither
   * flushes nor closes {@code out}.
   *
   * @return about how many bytes Spark's LZ4 codec would have written, less its end mark
   */
  public long pack(byte[] bytes, int size, OutputStream out) throws IOException {
    Objects.checkFromIndexSize(0, size, Math.min(MAX_PIECE, bytes.length - SLACK));
    BlockWriter blocks = new BlockWriter(out, zstd, fallback, backoff);
    blocks.write(bytes, size, /* all= */ true, /* last= */ true);
    long lz4 = forecast.of(bytes, size, blocks.written(), blocks.wroteColumns());
    if (blocks.wroteColumns() && lz4 < blocks.written()) {
      fallback.tryBothNext();
    }
    return lz4;
  }
}
