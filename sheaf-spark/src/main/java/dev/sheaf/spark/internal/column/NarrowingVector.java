package dev.sheaf.spark.internal.column;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;

/** A view of values that holds integers of every width as longs, and has nothing to close. */
public abstract class NarrowingVector extends ColumnVector {
  protected NarrowingVector(DataType type) {
    super(type);
  }

  @Override
  public final byte getByte(int index) {
    return (byte) getLong(index);
  }

  @Override
  public final short getShort(int index) {
    return (short) getLong(index);
  }

  @Override
  public final int getInt(int index) {
    return (int) getLong(index);
  }

  @Override
  public final void close() {}
}
