package dev.sheaf.spark.internal.cache;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.store.internal.column.Bounds;
import dev.sheaf.store.internal.column.ColumnScan;
import dev.sheaf.store.internal.column.RowCondition;
import org.apache.spark.sql.columnar.CachedBatch;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatch;

/** A cached batch on its way to a scan, with the condition that the scan's rows must meet. */
record FilteredBatch(DefaultCachedBatch stored, RowCondition condition) implements CachedBatch {
  /**
   * Spark applies no filter if {@code spark.sql.inMemoryColumnarStorage.partitionPruning} is off.
   */
  static FilteredBatch of(CachedBatch batch) {
    return batch instanceof FilteredBatch filtered
        ? filtered
        : new FilteredBatch((DefaultCachedBatch) batch, RowCondition.ALWAYS);
  }

  @Override
  public int numRows() {
    return stored.numRows();
  }

  @Override
  public long sizeInBytes() {
    return stored.sizeInBytes();
  }

  boolean mayMatch() {
    return condition.mayMatch(column -> Bounds.read(new ByteSource(stored.buffers()[column])));
  }

  /** Unpacks the batch into the scan's columns, and returns how many rows are left. */
  int loadInto(ColumnScan scan) {
    return scan.load(numRows(), this::packed, condition);
  }

  private ByteSource packed(int column) {
    ByteSource in = new ByteSource(stored.buffers()[column]);
    Bounds.read(in);
    return in;
  }
}
