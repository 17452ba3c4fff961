package dev.sheaf.internal.frame;

import java.util.List;

/**
 * One cursor and one capacity check for the columns of adjacent numeric fields, which fill in step.
 * While the group holds the cursor, each column seems full; its slow path takes the cursor back. So
 * the columns can also be used singly, and a frame's bytes do not depend on the group.
 */
public final class SinkGroup {
  private final Sink[] columns;
  private final int[] limits;
  private int size;

  /** Zero unless the group holds the cursor. */
  private int limit;

  private SinkGroup(List<?> columns) {
    this.columns = columns.toArray(new Sink[0]);
    limits = new int[columns.size()];
  }

  /** The one group of these columns. */
  public static SinkGroup of(List<?> columns) {
    SinkGroup group = ((Sink) columns.get(0)).group;
    if (group == null) {
      group = new SinkGroup(columns);
      for (Sink column : group.columns) {
        column.group = group;
      }
    }
    return group;
  }

  /**
   * Returns the index at which each column must now be set. If it is negative, the caller adds to
   * each column instead, and then calls {@link #takeCursor}.
   */
  public int next() {
    int index = size;
    if (index >= limit) {
      return -1;
    }
    size = index + 1;
    return index;
  }

  /** Does nothing in a row frame, or in one that began between two of the columns. */
  public void takeCursor() {
    if (columns[0].limit > 0 && columns[0].size == columns[columns.length - 1].size) {
      OutOfLine.takeCursor(this);
    }
  }

  void takeFromColumns() {
    size = columns[0].size;
    limit = Integer.MAX_VALUE;
    for (int i = 0; i < columns.length; i++) {
      limits[i] = columns[i].limit;
      limit = Math.min(limit, limits[i]);
      columns[i].limit = 0;
    }
  }

  /** Gives the columns their sizes and limits back, and returns whether the group held them. */
  boolean returnCursor() {
    if (limit == 0) {
      return false;
    }
    for (int i = 0; i < columns.length; i++) {
      columns[i].size = size;
      columns[i].limit = limits[i];
    }
    limit = 0;
    return true;
  }
}
