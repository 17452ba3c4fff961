package dev.sheaf.internal.frame;

import java.util.List;

/** The mirror of {@link SinkGroup}. While it holds the cursor, each column seems used up. */
public final class SourceGroup {
  private final Source[] columns;
  private final int[] sizes;
  private int position;

  /** Zero unless the group holds the cursor. */
  private int size;

  private SourceGroup(List<?> columns) {
    this.columns = columns.toArray(new Source[0]);
    sizes = new int[columns.size()];
  }

  /** The one group of these columns. */
  public static SourceGroup of(List<?> columns) {
    SourceGroup group = ((Source) columns.get(0)).group;
    if (group == null) {
      group = new SourceGroup(columns);
      for (Source column : group.columns) {
        column.group = group;
      }
    }
    return group;
  }

  /**
   * Returns the index of each column's next value. If it is negative, the caller asks each column
   * instead, and then calls {@link #takeCursor}.
   */
  public int next() {
    int index = position;
    if (index >= size) {
      return -1;
    }
    position = index + 1;
    return index;
  }

  /** Does nothing while the columns are out of step. A scan moves each by itself. */
  public void takeCursor() {
    Source first = columns[0];
    if (first.size > 0
        && first.scanned == null
        && first.position == columns[columns.length - 1].position) {
      OutOfLine.takeCursor(this);
    }
  }

  void takeFromColumns() {
    position = columns[0].position;
    size = Integer.MAX_VALUE;
    for (int i = 0; i < columns.length; i++) {
      sizes[i] = columns[i].size;
      size = Math.min(size, sizes[i]);
      columns[i].size = 0;
    }
  }

  /** Gives the columns their positions and sizes back, and returns whether the group held them. */
  boolean returnCursor() {
    if (size == 0) {
      return false;
    }
    for (int i = 0; i < columns.length; i++) {
      columns[i].position = position;
      columns[i].size = sizes[i];
    }
    size = 0;
    return true;
  }
}
