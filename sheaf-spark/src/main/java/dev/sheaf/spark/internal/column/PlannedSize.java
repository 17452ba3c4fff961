package dev.sheaf.spark.internal.column;

import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.TypeKind;
import java.util.List;

/** The size that Spark's own cache serializer would tell the planner for a batch. */
public final class PlannedSize {
  private PlannedSize() {}

  /** Takes the {@linkplain ColumnTypes#flat flat} columns of a {@link BatchBuilder}. */
  public static long of(List<Column> columns) {
    long size = 0;
    for (Column column : columns) {
      TypeKind kind = column.kind();
      long present = (long) column.size() - column.nullCount();
      if (kind == TypeKind.WIDE_DECIMAL || !UnsafeLayout.isVariable(kind)) {
        size += present * kind.width();
      } else if (UnsafeLayout.isReserved(kind)) {
        size += present * UnsafeLayout.RESERVED;
      } else if (kind == TypeKind.VARIANT) { // Its length, its value's length, and its two parts.
        size += present * 2 * Integer.BYTES + bytesOf(column.child(0)) + bytesOf(column.child(1));
      } else {
        size += present * Integer.BYTES + bytesOf(column);
      }
      size += (long) Integer.BYTES * column.nullCount();
    }
    return size;
  }

  private static long bytesOf(Column column) {
    return column.bytes().sink().size();
  }
}
