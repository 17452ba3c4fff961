package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.Scratch;
import org.jspecify.annotations.Nullable;

/** A column being read. Taking a value costs one comparison with {@link #size}. */
public abstract class Source {
  protected static final long[] NO_LONGS = {};

  protected final FrameReader frame;
  protected int position;

  /** How many values are unpacked; zero in a row frame. */
  protected int size;

  final ColumnType type;
  boolean inFrame;
  private @Nullable Source owner;

  protected Source(FrameReader frame, ColumnType type) {
    this.type = type;
    this.frame = frame;
    frame.retain(Frame.COLUMN_OVERHEAD);
  }

  /** The column that this one serves, if it was not made by a codec. */
  public final @Nullable Source owner() {
    return owner;
  }

  /** Returns a new column that serves this one. */
  protected final <S extends Source> S own(S column) {
    ((Source) column).owner = this;
    return column;
  }

  protected abstract void unpack(ByteSource in, Scratch scratch);

  protected void clear() {
    position = 0;
    size = 0;
  }

  /** Returns the array, or a new one if it cannot hold {@link #size} values. */
  protected final long[] fit(long[] values) {
    return size <= values.length ? values : new long[grownCapacity(values.length)];
  }

  protected final int grownCapacity(int capacity) {
    int grown = size + size / 16;
    frame.retain((grown - capacity) * Long.BYTES);
    return grown;
  }
}
