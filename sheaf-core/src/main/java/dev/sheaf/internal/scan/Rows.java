package dev.sheaf.internal.scan;

import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.frame.DoubleSource;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.graph.TagCounts;

/** Some rows of a frame, and for each the position of its value in one column. Both ascend. */
final class Rows {
  /** Marks the identity mapping, in which element i is i, so that no array is needed. */
  private static final int[] NONE = {};

  private final int[] rows;
  private final int[] positions;
  private int size;

  private Rows(int[] rows, int[] positions, int size) {
    this.rows = rows;
    this.positions = positions;
    this.size = size;
  }

  /** All rows, where each row's position is its own number. */
  static Rows all(int count) {
    return new Rows(NONE, NONE, count);
  }

  /** Returns an empty set with room for as many rows as this one has. */
  Rows none() {
    return new Rows(new int[size], new int[size], 0);
  }

  boolean isAll() {
    return rows == NONE;
  }

  int size() {
    return size;
  }

  int row(int index) {
    return rows == NONE ? index : rows[index];
  }

  int position(int index) {
    return positions == NONE ? index : positions[index];
  }

  /**
   * Throws unless the column has a value for each row. Past its end, its array holds stale values
   * of earlier frames.
   */
  void checkWithin(Source column) {
    if (size > 0 && position(size - 1) >= column.count()) {
      throw new MalformedException("a record needs more values than its frame holds");
    }
  }

  long[] longsIn(Source column) {
    checkWithin(column);
    return ((LongSource) column).values();
  }

  double[] doublesIn(Source column) {
    checkWithin(column);
    return ((DoubleSource) column).values();
  }

  void add(int row, int position) {
    rows[size] = row;
    positions[size++] = position;
  }

  /**
   * Splits the rows by their values' tags. In each part, a position counts only the values with
   * that tag.
   */
  Rows[] byTag(long[] tags, int tagCount) {
    int[] counts = new int[tagCount];
    if (positions == NONE) {
      TagCounts.add(tags, 0, size, counts);
    } else {
      for (int i = 0; i < size; i++) {
        counts[(int) tags[positions[i]]]++;
      }
    }
    Rows[] parts = new Rows[tagCount];
    for (int tag = 0; tag < tagCount; tag++) {
      int count = counts[tag];
      parts[tag] = new Rows(new int[count], isAll() ? NONE : new int[count], 0);
    }
    if (isAll() && tagCount <= TagCounts.MAX_TAGS) {
      dealOut(tags, parts);
      return parts;
    }
    if (isAll()) {
      for (int row = 0; row < size; row++) {
        Rows part = parts[(int) tags[row]];
        part.rows[part.size++] = row;
      }
      return parts;
    }
    int[] ranks = new int[tagCount];
    for (int i = 0, at = 0; i < size; i++) {
      for (int position = position(i); at < position; at++) {
        ranks[(int) tags[at]]++;
      }
      parts[(int) tags[at]].add(row(i), ranks[(int) tags[at]]);
    }
    return parts;
  }

  /** Gives every row to the part of its tag, where there are few tags. */
  private void dealOut(long[] tags, Rows[] parts) {
    for (int row = 0; row < size; ) {
      long counters = 0;
      for (int end = Math.min(size, row + TagCounts.MAX_VALUES); row < end; row++) {
        int tag = (int) tags[row];
        Rows part = parts[tag];
        part.rows[part.size + TagCounts.get(counters, tag)] = row;
        counters = TagCounts.increment(counters, tag);
      }
      for (int tag = 0; tag < parts.length; tag++) {
        parts[tag].size += TagCounts.get(counters, tag);
      }
    }
  }
}
