package dev.sheaf.spark.internal.column;

import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.ColumnType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Copies Spark's rows or vectors into the columns of a batch. Not thread-safe. */
public final class BatchBuilder {
  private final StructField[] fields;
  private final List<Column> columns;

  /** For each nested column that is kept as bytes, the converter from its vectors to those. */
  private final @Nullable UnsafeValues[] flatteners;

  private final Fields whole;

  /** The fields of the latest columnar batch that had to go by way of rows. */
  private Fields projected;

  private int rows;
  private long bytes;

  public BatchBuilder(StructType schema) {
    this(schema, ColumnTypes.of(schema));
  }

  /** Takes a type that {@link ColumnTypes} gives the schema. */
  public BatchBuilder(StructType schema, ColumnType table) {
    fields = schema.fields();
    columns = table.children().stream().map(Column::new).toList();
    flatteners = new UnsafeValues[fields.length];
    List<ColumnType> nested = ColumnTypes.of(schema).children();
    for (int i = 0; i < fields.length; i++) {
      if (nested.get(i).kind() != columns.get(i).kind()) {
        flatteners[i] = new UnsafeValues(new Column(nested.get(i)));
      }
    }
    whole = new Fields(IntStream.range(0, fields.length).toArray());
    projected = whole;
  }

  public void add(InternalRow row) {
    whole.add(row);
    rows++;
  }

  /** Adds a batch's rows from one index up to another. */
  public void add(ColumnarBatch batch, int from, int to) {
    whole.splitter.flush();
    IntStream.Builder others = IntStream.builder();
    for (int field = 0; field < fields.length; field++) {
      Column column = columns.get(field);
      UnsafeValues flattener = flatteners[field];
      Column target = flattener == null ? column : flattener.column;
      if (VectorCopier.canCopy(batch.column(field), fields[field].dataType(), target)) {
        bytes -= bytesOf(column);
        VectorCopier.copy(batch.column(field), from, to, target, null);
        if (flattener != null) {
          flattener.moveTo(column);
        }
        bytes += bytesOf(column);
      } else {
        others.add(field);
      }
    }
    addAsRows(batch, others.build().toArray(), from, to);
    rows += to - from;
  }

  private static long bytesOf(Column column) {
    long size = (long) Long.BYTES * column.size() + column.bytes().sink().size();
    for (int i = 0; i < column.childCount(); i++) {
      size += bytesOf(column.child(i));
    }
    return size;
  }

  private void addAsRows(ColumnarBatch batch, int[] indexes, int from, int to) {
    if (indexes.length == 0) {
      return;
    }
    if (!Arrays.equals(indexes, projected.indexes)) {
      projected = new Fields(indexes);
    }
    ColumnVector[] vectors =
        IntStream.of(indexes).mapToObj(batch::column).toArray(ColumnVector[]::new);
    ColumnarBatch rest = new ColumnarBatch(vectors, batch.numRows());
    for (int row = from; row < to; row++) {
      projected.add(rest.getRow(row));
    }
    projected.splitter.flush();
  }

  public int rows() {
    return rows;
  }

  /** About how many bytes the batch would take as Spark's rows. */
  public long bytes() {
    return bytes;
  }

  /** The columns, with all that has been added. They are the same objects for every batch. */
  public List<Column> columns() {
    whole.splitter.flush();
    return columns;
  }

  public void clear() {
    columns.forEach(Column::clear);
    whole.splitter.clear();
    rows = 0;
    bytes = 0;
  }

  /** Takes rows that hold some of the schema's fields. */
  private final class Fields {
    final int[] indexes;
    final RowSplitter splitter;
    private @Nullable UnsafeProjection projection;

    Fields(int[] indexes) {
      this.indexes = indexes;
      splitter = new RowSplitter(IntStream.of(indexes).mapToObj(columns::get).toList());
    }

    void add(InternalRow row) {
      UnsafeRow unsafe = row instanceof UnsafeRow already ? already : project(row);
      splitter.add(unsafe);
      bytes += unsafe.getSizeInBytes();
    }

    private UnsafeRow project(InternalRow row) {
      if (projection == null) {
        projection =
            UnsafeProjection.create(
                IntStream.of(indexes).mapToObj(i -> fields[i].dataType()).toArray(DataType[]::new));
      }
      return projection.apply(row);
    }
  }
}
