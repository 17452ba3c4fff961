package dev.sheaf.spark.internal.shuffle;

import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.spark.internal.Checked;
import java.io.IOException;
import java.io.InputStream;
import java.util.NoSuchElementException;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.storage.BlockId;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Tuple2;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * The rows of a reduce task's blocks. It reads many at a time, and points one {@link UnsafeRow} at
 * each in turn. As under Spark's reader, a row stays valid until {@link #next} is called again.
 */
final class RowIterator<K, C> extends AbstractIterator<Product2<K, C>> {
  private static final int BUFFER_BYTES = 16 << 10;
  private static final int NONE = -1;

  private final Iterator<Tuple2<BlockId, InputStream>> blocks;
  private final TaskContext context;
  private final ShuffleReadMetricsReporter metrics;
  private final UnsafeRow row;
  private final Product2<K, C> pair;

  private @Nullable InputStream block;
  private byte[] buffer = new byte[BUFFER_BYTES];
  private int position;
  private int limit;

  /** The next row's first byte. Kept apart, since the buffer may still hold the row in use. */
  private int firstByte = NONE;

  private boolean ended;

  @SuppressWarnings("unchecked")
  RowIterator(
      Iterator<Tuple2<BlockId, InputStream>> blocks,
      int fields,
      TaskContext context,
      ShuffleReadMetricsReporter metrics) {
    this.blocks = blocks;
    this.context = context;
    this.metrics = metrics;
    row = new UnsafeRow(fields);
    pair = (Product2<K, C>) new Tuple2<>(0, row);
  }

  @Override
  public boolean hasNext() {
    context.killTaskIfInterrupted();
    return position < limit || hasUnreadBytes();
  }

  private boolean hasUnreadBytes() {
    try {
      while (firstByte == NONE && !ended) {
        if (block != null) {
          firstByte = block.read();
          if (firstByte == NONE) {
            block.close();
            block = null;
          }
        } else if (blocks.hasNext()) {
          block = blocks.next()._2();
        } else {
          ended = true;
          context.taskMetrics().mergeShuffleReadMetrics();
        }
      }
      return !ended;
    } catch (IOException e) {
      throw Checked.sneak(e);
    }
  }

  @Override
  public Product2<K, C> next() {
    if (limit - position < Integer.BYTES) {
      if (position == limit && !hasUnreadBytes()) {
        throw new NoSuchElementException("End of the shuffle's rows");
      }
      fill(Integer.BYTES);
    }
    int size = Integer.reverseBytes(LittleEndian.getInt(buffer, position));
    position += Integer.BYTES;
    if (size < 0 || limit - position < size) {
      fill(size);
    }
    row.pointTo(buffer, (long) Platform.BYTE_ARRAY_OFFSET + position, size);
    position += size;
    metrics.incRecordsRead(1);
    return pair;
  }

  /** Moves the unread bytes to the buffer's start, and reads until there are {@code needed}. */
  private void fill(int needed) {
    byte[] target = needed > buffer.length ? new byte[Math.max(needed, doubled())] : buffer;
    System.arraycopy(buffer, position, target, 0, limit - position);
    buffer = target;
    limit -= position;
    position = 0;
    if (firstByte != NONE) {
      buffer[limit++] = (byte) firstByte;
      firstByte = NONE;
    }
    try {
      while (needed < 0 || limit < needed) {
        int count =
            needed < 0 || block == null ? NONE : block.read(buffer, limit, buffer.length - limit);
        if (count < 0) {
          throw new IOException("A shuffle block is damaged or cut off: it ends inside a row");
        }
        limit += count;
      }
    } catch (IOException e) {
      throw Checked.sneak(e);
    }
  }

  private int doubled() {
    return (int) Math.min(2L * buffer.length, 1 << 30);
  }
}
