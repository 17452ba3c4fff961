package dev.sheaf.spark.internal.source;

import java.io.IOException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;

/** Gives Spark a row at a time, which may hold structs, arrays and maps. */
final class RowReader implements PartitionReader<InternalRow> {
  private final Records records;
  private InternalRow row = InternalRow.empty();

  RowReader(Query query, Task task) {
    records = new Records(query, task, false);
  }

  @Override
  public boolean next() throws IOException {
    if (!records.hasNext()) {
      return false;
    }
    row = new GenericInternalRow(records.valuesOf(records.next()));
    return true;
  }

  @Override
  public InternalRow get() {
    return row;
  }

  @Override
  public void close() {
    records.close();
  }
}
