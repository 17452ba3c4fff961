package dev.sheaf.internal.frame;

/**
 * Shares out the room of one column frame among its columns, and so decides the frame's size. It
 * counts what it has granted, never the capacity of arrays that earlier frames have left.
 */
final class ColumnRoom {
  /** From this size on, a frame takes no more records. */
  private static final int USUAL_BYTES = 192 << 10;

  /** Where a frame ends even inside a record. Past its usual size, columns grow only a little. */
  private static final int MAX_BYTES = 244 << 10;

  // With this much in one column, a file's frame grows no larger than a stream's. More would
  // overflow the dictionaries of strings and of words, and gain nothing for numbers.
  private static final int MANY_STRINGS = 6 << 10;
  private static final int LONG_COLUMN_BYTES = 144 << 10;

  /** Columns double up to here, and then grow by quarters to stay close to the limit. */
  private static final int DOUBLING_BYTES = 48 << 10;

  /**
   * A column's first grant. It is generous because asking is slow, but very wide records get less.
   */
  private static final int FIRST_GRANT_BYTES = 384;

  private static final int LEAST_GRANT = 4;

  /**
   * In a stream's wide frame, each further column gets this much outside the frame's size.
   * Otherwise all would be too short to repay their packing.
   */
  private static final int EXTRA_COLUMN_BYTES = 128;

  private static final int MAX_EXTRA_COLUMNS = 4096;

  private int scale = 1;
  private int enoughBytes = USUAL_BYTES;
  private int grantedBytes;

  void useForFile() {
    scale = Frame.FILE_SCALE;
    start();
  }

  /** Multiplies the sizes of frames, and the memory that they keep. */
  int scale() {
    return scale;
  }

  void start() {
    enoughBytes = scale * USUAL_BYTES;
    grantedBytes = 0;
  }

  boolean isLargeEnough() {
    return grantedBytes >= enoughBytes;
  }

  boolean isExhausted(int structureBytes) {
    return grantedBytes + structureBytes >= scale * MAX_BYTES;
  }

  /** Like {@link #grant}, for the column that has just become the frame's {@code number}-th. */
  int grantFirst(int number, ColumnKind kind, int needed, int unitBytes) {
    int extra = number - Frame.USUAL_COLUMNS;
    boolean isExtra = extra > 0 && extra <= MAX_EXTRA_COLUMNS && scale == 1;
    return isExtra && needed * unitBytes <= EXTRA_COLUMN_BYTES
        ? EXTRA_COLUMN_BYTES / unitBytes
        : grant(kind, 0, needed, unitBytes);
  }

  /** Returns how many more units a column gets, which is at least what it needs. */
  int grant(ColumnKind kind, int granted, int needed, int unitBytes) {
    if (granted * unitBytes >= LONG_COLUMN_BYTES
        || (kind == ColumnKind.STRINGS && unitBytes > 1 && granted >= MANY_STRINGS)) {
      enoughBytes = USUAL_BYTES;
    }
    int growth =
        grantedBytes < DOUBLING_BYTES
            ? Math.max(granted, FIRST_GRANT_BYTES / unitBytes)
            : granted / (isLargeEnough() ? 32 : 4);
    int more = Math.max(needed, Math.max(growth, LEAST_GRANT));
    grantedBytes += more * unitBytes;
    return more;
  }
}
