package dev.sheaf.spark.internal.column;

import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.ColumnValues;
import dev.sheaf.store.internal.column.TypeKind;
import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Shows Spark whatever a column holds at the time, without a copy. Intervals, variants and
 * nanosecond times have the children that {@link ColumnVector} reads them from.
 */
public final class SheafVector extends NarrowingVector {
  /** Strings whose distinct bytes are this few for each value must mostly be repeats. */
  private static final int MAX_SHARED_BYTES = 2;

  private final Column column;
  private final SheafVector[] children;

  /** The batch's strings by where their bytes start, for starts below {@link #sharedStarts}. */
  private @Nullable UTF8String[] sharedStrings = {};

  private int sharedStarts;

  public SheafVector(Column column, DataType type) {
    super(type);
    this.column = column;
    children = new SheafVector[column.childCount()];
    Arrays.setAll(
        children, i -> new SheafVector(column.child(i), ColumnTypes.childType(type, column, i)));
  }

  /**
   * Lets a batch's equal strings share one object, because Spark 4's strings have volatile fields
   * and take longer to create than to unpack. Once called, it must be called for every batch.
   */
  public void startBatch() {
    int bytes = column.bytes().sink().size();
    sharedStarts = bytes / MAX_SHARED_BYTES < column.size() ? bytes : 0;
    if (sharedStrings.length < sharedStarts) {
      sharedStrings = new UTF8String[sharedStarts];
    } else {
      Arrays.fill(sharedStrings, 0, sharedStarts, null);
    }
    for (SheafVector child : children) {
      child.startBatch();
    }
  }

  @Override
  public boolean hasNull() {
    return column.nullCount() > 0;
  }

  @Override
  public int numNulls() {
    return column.nullCount();
  }

  @Override
  public boolean isNullAt(int index) {
    return column.isNull(index);
  }

  @Override
  public boolean getBoolean(int index) {
    return getLong(index) != 0;
  }

  @Override
  public long getLong(int index) {
    return column.words()[index];
  }

  @Override
  public float getFloat(int index) {
    return Float.intBitsToFloat(getInt(index));
  }

  @Override
  public double getDouble(int index) {
    return Double.longBitsToDouble(getLong(index));
  }

  @Override
  public @Nullable Decimal getDecimal(int index, int precision, int scale) {
    if (isNullAt(index)) {
      return null;
    }
    return column.kind() == TypeKind.DECIMAL
        ? Decimal.createUnsafe(getLong(index), precision, scale)
        : Decimal.apply(ColumnValues.wideDecimal(column, index), precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int index) {
    if (isNullAt(index)) {
      return null;
    }
    long span = getLong(index);
    int start = Column.start(span);
    if (start >= sharedStarts) {
      return stringOf(span);
    }
    UTF8String string = sharedStrings[start];
    // An empty string starts where the next one does.
    if (string == null || string.numBytes() != Column.length(span)) {
      string = stringOf(span);
      sharedStrings[start] = string;
    }
    return string;
  }

  private UTF8String stringOf(long span) {
    return UTF8String.fromBytes(column.bytes().array(), Column.start(span), Column.length(span));
  }

  @Override
  public byte @Nullable [] getBinary(int index) {
    return isNullAt(index) ? null : ColumnValues.bytes(column, index);
  }

  @Override
  public @Nullable ColumnarArray getArray(int index) {
    long span = getLong(index);
    return isNullAt(index)
        ? null
        : new ColumnarArray(children[0], Column.start(span), Column.length(span));
  }

  @Override
  public @Nullable ColumnarMap getMap(int index) {
    long span = getLong(index);
    return isNullAt(index)
        ? null
        : new ColumnarMap(children[0], children[1], Column.start(span), Column.length(span));
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    return children[ordinal];
  }
}
