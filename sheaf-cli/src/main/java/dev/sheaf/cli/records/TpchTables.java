package dev.sheaf.cli.records;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** TPC-H's tables as a DataFrame holds them. Amounts are decimals, so sums are exact. */
public final class TpchTables {
  private static final int PRECISION = 12;

  private TpchTables() {}

  /** A whole table at a scale factor. */
  public static <E extends TpchEntity> RowTable generate(TpchTable<E> table, double scale) {
    return generate(table, scale, Integer.MAX_VALUE);
  }

  /** The first {@code limit} rows of a table at a scale factor. */
  public static <E extends TpchEntity> RowTable generate(
      TpchTable<E> table, double scale, int limit) {
    List<TpchColumn<E>> columns = table.getColumns();
    StructType schema = new StructType();
    for (TpchColumn<E> column : columns) {
      schema = schema.add(column.getColumnName(), type(column));
    }
    UnsafeProjection projection = UnsafeProjection.create(schema);
    GenericInternalRow row = new GenericInternalRow(columns.size());
    List<UnsafeRow> rows = new ArrayList<>();
    Iterator<E> entities = Tpch.rows(table, scale).iterator();
    while (rows.size() < limit && entities.hasNext()) {
      E entity = entities.next();
      for (int i = 0; i < columns.size(); i++) {
        row.update(i, value(columns.get(i), entity));
      }
      rows.add(projection.apply(row).copy());
    }
    return new RowTable(schema, rows);
  }

  private static DataType type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> DataTypes.LongType;
      case INTEGER -> DataTypes.IntegerType;
      case DATE -> DataTypes.DateType;
      case DOUBLE -> DataTypes.createDecimalType(PRECISION, 2);
      case VARCHAR -> DataTypes.StringType;
    };
  }

  private static <E extends TpchEntity> Object value(TpchColumn<E> column, E entity) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> column.getIdentifier(entity);
      case INTEGER -> column.getInteger(entity);
      case DATE -> column.getDate(entity);
      case DOUBLE -> Decimal.createUnsafe(Math.round(column.getDouble(entity) * 100), PRECISION, 2);
      case VARCHAR -> UTF8String.fromString(column.getString(entity));
    };
  }
}
