package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.Scratch;

/** A column being read. Taking a value costs one comparison with {@link #size}. */
public abstract class Source {
  protected static final long[] NO_LONGS = {};

  protected final FrameReader frame;
  protected int position;

  /** How many values are unpacked; zero in a row frame. */
  protected int size;

  boolean inFrame;

  protected Source(FrameReader frame) {
    this.frame = frame;
    frame.retain(Frame.COLUMN_OVERHEAD);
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
