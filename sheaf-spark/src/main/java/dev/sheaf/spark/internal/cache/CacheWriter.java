package dev.sheaf.spark.internal.cache;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.spark.internal.column.BatchBuilder;
import dev.sheaf.spark.internal.column.ColumnTypes;
import dev.sheaf.spark.internal.column.PlannedSize;
import dev.sheaf.store.internal.column.Bounds;
import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.ColumnPacker;
import dev.sheaf.store.internal.packing.ByteStrings.Compressor;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.columnar.CachedBatch;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatch;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * Packs a partition's rows, or its columnar batches, into cached batches.
 *
 * <p>A cached batch is of Spark's own class, so it passes wherever Spark's do, as under Kryo's
 * required registration. Each of its buffers holds a column's bounds and then the packed column,
 * which is one page because the columns are {@linkplain ColumnTypes#flat flat}.
 */
final class CacheWriter extends AbstractIterator<CachedBatch> {
  private static final long MAX_BYTES = 4 << 20;

  /** How many rows of vectors are taken to learn how large the rest are. */
  private static final int FIRST_ROWS = 32;

  private final Iterator<?> input;
  private final int maxRows;
  private final BatchBuilder builder;
  private final ColumnPacker packer = new ColumnPacker(Compressor.NONE);
  private final ByteSink bounds = new ByteSink();

  /** A columnar batch of which only the first rows have been taken. */
  private @Nullable ColumnarBatch vectors;

  private int taken;

  CacheWriter(Iterator<?> input, StructType schema, int maxRows) {
    this.input = input;
    this.maxRows = maxRows;
    builder = new BatchBuilder(schema, ColumnTypes.flat(schema));
  }

  @Override
  public boolean hasNext() {
    while (builder.rows() == 0 && hasInput()) {
      take();
    }
    return builder.rows() > 0;
  }

  @Override
  public CachedBatch next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    while (builder.rows() < maxRows && builder.bytes() < MAX_BYTES && hasInput()) {
      take();
    }
    List<Column> columns = builder.columns();
    byte[][] buffers = new byte[columns.size()][];
    for (int i = 0; i < buffers.length; i++) {
      int index = i;
      packer.pack(columns.get(i), (column, page) -> buffers[index] = bufferOf(column, page));
    }
    // Spark's size for a batch is the sum of every fifth statistic.
    InternalRow statistics =
        new GenericInternalRow(new Object[] {null, null, null, null, PlannedSize.of(columns)});
    CachedBatch batch = new DefaultCachedBatch(builder.rows(), buffers, statistics);
    builder.clear();
    return batch;
  }

  private byte[] bufferOf(Column column, ByteSink page) {
    bounds.setSize(0);
    Bounds.of(column).write(bounds);
    byte[] buffer = new byte[Math.addExact(bounds.size(), page.size())];
    System.arraycopy(bounds.array(), 0, buffer, 0, bounds.size());
    System.arraycopy(page.array(), 0, buffer, bounds.size(), page.size());
    return buffer;
  }

  private boolean hasInput() {
    return vectors != null || input.hasNext();
  }

  private void take() {
    Object item = vectors != null ? vectors : input.next();
    if (item instanceof InternalRow row) {
      builder.add(row);
    } else {
      takeRows((ColumnarBatch) item);
    }
  }

  private void takeRows(ColumnarBatch batch) {
    int rows = builder.rows();
    long fitting =
        rows == 0 ? FIRST_ROWS : 1 + (MAX_BYTES - builder.bytes()) * rows / (builder.bytes() + 1);
    int end = (int) Math.min(batch.numRows(), taken + Math.min(fitting, maxRows - rows));
    builder.add(batch, taken, end);
    vectors = end < batch.numRows() ? batch : null;
    taken = vectors == null ? 0 : end;
  }
}
