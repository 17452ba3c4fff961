package dev.sheaf.internal.scan;

import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.graph.ReadSite;
import org.jspecify.annotations.Nullable;

/**
 * The values at one path, by row. Where the columns cannot say what a built record would hold, or
 * the vector cannot hold that exactly, the value is unknown.
 */
public abstract class Vector {
  public static final byte PRESENT = 0;
  public static final byte NULL = 1;
  public static final byte UNKNOWN = 2;

  final int rowCount;
  private byte @Nullable [] states;
  private boolean hasUnknown;

  Vector(int rowCount) {
    this.rowCount = rowCount;
  }

  /** Null if every value is present. */
  public final byte @Nullable [] states() {
    return states;
  }

  public final boolean hasUnknown() {
    return hasUnknown;
  }

  public boolean isNull(int row) {
    return states != null && states[row] != PRESENT;
  }

  final void mark(int row, byte state) {
    if (states == null) {
      states = new byte[rowCount];
    }
    states[row] = state;
    hasUnknown |= state == UNKNOWN;
  }

  final void mark(Rows rows, byte state) {
    for (int i = 0; i < rows.size(); i++) {
      mark(rows.row(i), state);
    }
  }

  /** Takes the values of a primitive, its box or {@code String}, if the vector can hold them. */
  abstract boolean take(Class<?> box, Source column, Rows rows);

  /** Takes the values of any type at a place, if the vector can hold them. */
  boolean take(ReadSite site, Rows rows) {
    return site.codec().plan() == null && take(site.codec().type(), site.columns().get(0), rows);
  }
}
