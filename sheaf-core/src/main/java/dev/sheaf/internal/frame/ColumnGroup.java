package dev.sheaf.internal.frame;

import java.util.List;

/**
 * One cursor and one bounds check for the columns of adjacent numeric fields, which move in step.
 * While the group holds the cursor, each column seems to be at its end; its slow path takes the
 * cursor back. So the columns can also be used singly, and no byte depends on the group.
 */
public final class ColumnGroup {
  private final GroupMember[] columns;
  private final int[] ends;
  private int cursor;

  /** Zero unless the group holds the cursor. */
  private int end;

  private ColumnGroup(List<?> columns) {
    this.columns = columns.toArray(new GroupMember[0]);
    ends = new int[columns.size()];
  }

  /** The one group of these sinks or sources. */
  public static ColumnGroup of(List<?> columns) {
    ColumnGroup group = ((GroupMember) columns.get(0)).group;
    if (group == null) {
      group = new ColumnGroup(columns);
      for (GroupMember column : group.columns) {
        column.group = group;
      }
    }
    return group;
  }

  /**
   * Returns the index of each column's next value. If it is negative, the caller uses each column
   * singly instead, and then calls {@link #takeCursor}.
   */
  public int next() {
    int index = cursor;
    if (index >= end) {
      return -1;
    }
    cursor = index + 1;
    return index;
  }

  /** Does nothing in a row frame, a scanned one, or one that began between two of the columns. */
  public void takeCursor() {
    if (columns[0].end() > 0 && columns[0].cursor() == columns[columns.length - 1].cursor()) {
      OutOfLine.takeCursor(this);
    }
  }

  void takeFromColumns() {
    cursor = columns[0].cursor();
    end = Integer.MAX_VALUE;
    for (int i = 0; i < columns.length; i++) {
      ends[i] = columns[i].end();
      end = Math.min(end, ends[i]);
      columns[i].moveTo(cursor, 0);
    }
  }

  /** Gives the columns their cursors and ends back, and returns whether the group held them. */
  boolean returnCursor() {
    if (end == 0) {
      return false;
    }
    for (int i = 0; i < columns.length; i++) {
      columns[i].moveTo(cursor, ends[i]);
    }
    end = 0;
    return true;
  }
}
