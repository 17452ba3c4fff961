package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.Scratch;
import org.jspecify.annotations.Nullable;

/** A column being read. Taking a value costs one comparison with {@link #size}. */
public abstract class Source extends GroupMember {
  protected static final long[] NO_LONGS = {};

  protected final FrameReader frame;
  protected int position;

  /** How many values are unpacked; zero in a row frame. */
  protected int size;

  final ColumnKind type;
  boolean inFrame;
  private @Nullable Source owner;

  /** Null unless the frame is being scanned. */
  @Nullable ScannedColumn scanned;

  protected Source(FrameReader frame, ColumnKind type) {
    this.type = type;
    this.frame = frame;
    frame.register(this);
  }

  /** For an auxiliary column, the column that made it; null for one that a codec made. */
  public final @Nullable Source owner() {
    return owner;
  }

  /** Marks a new column as auxiliary to this one, and returns it. */
  protected final <S extends Source> S own(S column) {
    ((Source) column).owner = this;
    return column;
  }

  protected abstract void unpack(ByteSource in, Scratch scratch);

  /** Lets go of the arrays, between two frames. */
  protected abstract void release();

  @Override
  final int cursor() {
    return position;
  }

  @Override
  final int end() {
    return scanned == null ? size : 0;
  }

  @Override
  final void moveTo(int cursor, int end) {
    position = cursor;
    size = end;
  }

  protected void clear() {
    leaveGroup();
    position = 0;
    size = 0;
    scanned = null;
  }

  /**
   * Keeps the column's bytes packed in a frame that is being scanned, since they may never be
   * needed.
   */
  protected void hold(ByteSource in) {
    scanned = new ScannedColumn(frame, in);
  }

  /** Unpacks what {@link #hold} took, if that has not been done. */
  public final void unpackHeld() {
    if (!inFrame) {
      frame.bind(this);
    }
    if (scanned != null) {
      scanned.unpackInto(this);
    }
  }

  final boolean isHeld() {
    return scanned != null && scanned.isPacked();
  }

  /** Returns the end of the part of a range that the unpacked, unread values can fill. */
  public final int atHand(int from, int to) {
    return from + Math.min(to - from, Math.max(0, size - position));
  }

  /** How many values the column has in this frame. */
  public int count() {
    return scanned == null ? size : scanned.count;
  }

  /** Passes over values of a frame that is being scanned. */
  public void skip(long values) {
    if (values != 0 && !inFrame) {
      frame.bind(this);
    }
    position += ByteSource.checkCount(values, count() - position);
  }

  public static void skipEach(Source[] columns, long values) {
    for (Source column : columns) {
      column.skip(values);
    }
  }

  /** Goes back to the column's first value. */
  public void rewind() {
    position = 0;
  }

  /** Whether a record of this frame has used the column. */
  public final boolean isInFrame() {
    return inFrame;
  }

  /** Returns the array, or a new one if it cannot hold {@link #size} values. */
  protected final long[] fit(long[] values) {
    return size <= values.length ? values : new long[grownCapacity(values.length)];
  }

  protected final int grownCapacity(int capacity) {
    int grown = size + size / 16;
    frame.retainArray((grown - capacity) * Long.BYTES);
    return grown;
  }
}
