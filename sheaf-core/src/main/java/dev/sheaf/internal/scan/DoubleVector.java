package dev.sheaf.internal.scan;

import dev.sheaf.internal.frame.Source;

/** Doubles, and floats as the doubles that equal them. */
public final class DoubleVector extends Vector {
  private double[] values = {};

  DoubleVector(int rowCount, Reading reading) {
    super(rowCount, reading);
  }

  /** The values by row. The array may be longer than the number of rows. */
  public double[] values() {
    if (values.length < rowCount) {
      values = new double[rowCount];
    }
    return values;
  }

  @Override
  boolean takeColumn(Class<?> box, Source column, Rows rows) {
    if (box == Float.class) {
      long[] bits = rows.longsIn(column);
      double[] byRow = values();
      for (int i = 0; i < rows.size(); i++) {
        byRow[rows.row(i)] = Float.intBitsToFloat((int) bits[rows.position(i)]);
      }
    } else if (box != Double.class) {
      return false;
    } else if (rows.isAll()) {
      values = rows.doublesIn(column);
    } else {
      double[] stored = rows.doublesIn(column);
      double[] byRow = values();
      for (int i = 0; i < rows.size(); i++) {
        byRow[rows.row(i)] = stored[rows.position(i)];
      }
    }
    return true;
  }

  @Override
  void put(int row, Object value) {
    values()[row] = ((Number) value).doubleValue();
  }
}
