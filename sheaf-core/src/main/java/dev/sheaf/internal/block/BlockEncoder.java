package dev.sheaf.internal.block;

import dev.sheaf.internal.graph.CodecCatalog;
import dev.sheaf.internal.graph.Encoder;
import dev.sheaf.internal.plan.Outline;
import dev.sheaf.internal.stats.Statistics;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes records in blocks that can each be decoded alone. A block is one column frame with full
 * class descriptions, or several frames if a record spans them.
 */
public final class BlockEncoder {
  private final Encoder encoder;
  private final StatisticsCollector collector = new StatisticsCollector();
  private boolean failed;

  public BlockEncoder(CodecCatalog catalog, OutputStream out) {
    encoder = new Encoder(catalog, false);
    encoder.observe(collector);
    encoder.frame().useForFile(collector::beforePacking);
    encoder.open(out);
  }

  /** Writes a record. If that fails, the record is left out and the block is full. */
  public void write(@Nullable Object record) {
    failed = true;
    encoder.write(record, false);
    failed = false;
  }

  /** Whether {@link #endBlock} must come before another record. */
  public boolean isFull() {
    return failed || encoder.frame().isFull();
  }

  /** Sends the rest of the block, and returns its statistics. */
  public Statistics endBlock() {
    encoder.flush();
    Statistics statistics = collector.take();
    if (failed) { // The columns hold part of a record that does not exist.
      failed = false;
      return new Statistics();
    }
    return statistics;
  }

  /** The types of all the blocks so far. */
  public Outline outline() {
    return collector.outliner.outline;
  }
}
