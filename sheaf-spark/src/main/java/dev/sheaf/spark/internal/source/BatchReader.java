package dev.sheaf.spark.internal.source;

import dev.sheaf.sql.internal.scan.Projection.Batch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Gives Spark a frame at a time, where all its columns are single values. */
final class BatchReader implements PartitionReader<ColumnarBatch> {
  /** Records that had to be built one by one, which may be large, go in batches of this many. */
  private static final int BUILT_ROWS = 256;

  private final Records records;
  private final BatchColumn[] columns;
  private final ColumnarBatch batch;

  /** A frame that came while a batch of built records was being filled. */
  private @Nullable Batch waiting;

  BatchReader(Query query, Task task) {
    records = new Records(query, task, true);
    columns =
        Stream.of(query.columns().fields())
            .map(field -> new BatchColumn(field.dataType()))
            .toArray(BatchColumn[]::new);
    batch = new ColumnarBatch(columns);
  }

  @Override
  public boolean next() throws IOException {
    if (waiting == null && !records.hasNext()) {
      return false;
    }
    List<@Nullable Object[]> built = new ArrayList<>();
    while (waiting == null && built.size() < BUILT_ROWS && records.partHasNext()) {
      Object record = records.next();
      if (record instanceof Batch frame) {
        waiting = frame;
      } else {
        built.add(records.valuesOf(record));
      }
    }
    if (waiting != null && built.isEmpty()) {
      show(waiting);
      waiting = null;
    } else {
      show(built);
    }
    return true;
  }

  private void show(Batch frame) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].show(frame.vectors()[i], frame.rows(), frame.size(), records.converter(i));
    }
    batch.setNumRows(frame.size());
  }

  private void show(List<@Nullable Object[]> rows) {
    for (int i = 0; i < columns.length; i++) {
      @Nullable Object[] values = new Object[rows.size()];
      for (int row = 0; row < values.length; row++) {
        values[row] = rows.get(row)[i];
      }
      columns[i].show(values);
    }
    batch.setNumRows(rows.size());
  }

  @Override
  public ColumnarBatch get() {
    return batch;
  }

  @Override
  public void close() {
    records.close();
  }
}
