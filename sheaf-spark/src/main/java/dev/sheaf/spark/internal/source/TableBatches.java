package dev.sheaf.spark.internal.source;

import dev.sheaf.spark.internal.column.ColumnTypes;
import dev.sheaf.spark.internal.column.Conditions;
import dev.sheaf.spark.internal.column.SheafVector;
import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.ColumnType;
import dev.sheaf.store.internal.column.FieldSelection;
import dev.sheaf.store.internal.column.RowCondition;
import dev.sheaf.store.internal.column.Widening;
import dev.sheaf.store.internal.file.TableFileReader;
import dev.sheaf.store.internal.file.TableScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;

/**
 * A split of a table file. A column that is stored as the query wants it is shown as it is
 * unpacked, and can be filtered first. Any other is widened, or is null if the file lacks it.
 */
final class TableBatches implements Batches {
  /** The type that filters see for a column that needs widening, so that they test only nulls. */
  private static final StructType OPAQUE = new StructType();

  private final TableFileReader file;
  private final TableScan scan;
  private final List<Column> columns = new ArrayList<>();
  private final SheafVector[] shown;
  private final List<Widening> widenings = new ArrayList<>();

  TableBatches(TableFileReader file, long from, long to, Query query) {
    this.file = file;
    StructField[] fields = query.columns().fields();
    ColumnType table = ColumnTypes.of(query.columns());
    FieldSelection selection = file.select(table, query::find);
    List<String> names = file.type().childNames();
    List<ColumnType> stored = selection.type().children();

    int[] positions = new int[fields.length];
    boolean[] exact = new boolean[fields.length];
    List<StructField> filtered = new ArrayList<>();
    for (int i = 0; i < fields.length; i++) {
      positions[i] = query.find(fields[i].name(), names) < 0 ? -1 : filtered.size();
      if (positions[i] >= 0) {
        exact[i] = isSame(table.children().get(i), stored.get(positions[i]));
        filtered.add(
            exact[i] ? fields[i] : DataTypes.createStructField(fields[i].name(), OPAQUE, true));
      }
    }
    RowCondition condition =
        Conditions.ofFilters(
            query.filters().toArray(Filter[]::new), DataTypes.createStructType(filtered));
    scan = file.scan(from, to, selection, condition);

    shown = new SheafVector[fields.length];
    for (int i = 0; i < fields.length; i++) {
      Column column = positions[i] < 0 ? null : scan.columns().get(positions[i]);
      if (column == null || !exact[i]) {
        Column wide = new Column(table.children().get(i));
        widenings.add(new Widening(column, wide, fields[i].name(), query::find));
        column = wide;
      }
      columns.add(column);
      shown[i] = new SheafVector(column, fields[i].dataType());
    }
  }

  private static boolean isSame(ColumnType one, ColumnType other) {
    return one.kind() == other.kind()
        && one.precision() == other.precision()
        && one.scale() == other.scale()
        && one.children().equals(other.children());
  }

  /** The query's columns, which each {@link #load} fills anew. */
  List<Column> columns() {
    return columns;
  }

  /** Returns how many rows the next batch has, or 0 at the end. */
  int load() {
    int rows = scan.next();
    if (rows > 0) {
      widenings.forEach(widening -> widening.copy(rows));
    }
    return rows;
  }

  @Override
  public int next(ColumnVector[] vectors) {
    System.arraycopy(shown, 0, vectors, 0, shown.length);
    int rows = load();
    for (SheafVector vector : shown) {
      vector.startBatch();
    }
    return rows;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
