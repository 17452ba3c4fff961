package dev.sheaf.internal.scan;

/** Some rows of a frame, and for each the position of its value in one column. Both ascend. */
final class Rows {
  private static final int[] NONE = {};

  private final int[] rows;
  private final int[] positions;
  private int size;

  private Rows(int[] rows, int[] positions, int size) {
    this.rows = rows;
    this.positions = positions;
    this.size = size;
  }

  /** Every row, each at its own number. */
  static Rows all(int count) {
    return new Rows(NONE, NONE, count);
  }

  /** None yet, with room for as many as these. */
  Rows none() {
    return new Rows(new int[size + 1], new int[size + 1], 0);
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
    return rows == NONE ? index : positions[index];
  }

  void add(int row, int position) {
    rows[size] = row;
    positions[size++] = position;
  }

  /** The rows whose values have a tag, at their positions among the values with that tag. */
  Rows tagged(long[] tags, int tag) {
    Rows chosen = none();
    int count = 0;
    for (int i = 0, at = 0, rank = 0; i < size; i++) {
      for (int position = position(i); at < position; at++) {
        rank += tags[at] == tag ? 1 : 0;
      }
      chosen.rows[count] = row(i);
      chosen.positions[count] = rank;
      count += tags[at] == tag ? 1 : 0;
    }
    chosen.size = count;
    return chosen;
  }
}
