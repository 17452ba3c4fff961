package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.Scratch;

/**
 * A column being written. Adding a value costs one comparison with {@link #limit}. All else (row
 * frames, joining a frame, growing, ending a frame) waits behind that comparison's failure.
 */
public abstract class Sink extends GroupMember {
  /** A column with this many values for each record is taken to hold lists. */
  private static final int LIST_LENGTH = 4;

  protected final FrameWriter frame;
  protected int size;

  /** How many values the frame has reserved room for; zero in a row frame. */
  protected int limit;

  final ColumnKind type;
  boolean inFrame;

  private long lastFrameWithArrays = -1;

  protected Sink(FrameWriter frame, ColumnKind type) {
    this.type = type;
    this.frame = frame;
    frame.register(this);
  }

  protected abstract void pack(ByteSink out, Scratch scratch);

  /** Lets go of the arrays, between two frames. */
  protected abstract void release();

  /** Returns the end of the part of a range that fits without a new reservation. */
  public final int fitting(int from, int to) {
    return from + Math.min(to - from, limit - size);
  }

  @Override
  final int cursor() {
    return size;
  }

  @Override
  final int end() {
    return limit;
  }

  @Override
  final void moveTo(int cursor, int end) {
    size = cursor;
    limit = end;
  }

  protected void clear() {
    leaveGroup();
    size = 0;
    limit = 0;
  }

  /** Raises the limit, and returns whether an array of {@code capacity} must grow to it. */
  protected final boolean extend(int needed, int unitBytes, int capacity) {
    limit = frame.reserve(this, limit, needed, unitBytes);
    if (limit <= capacity) {
      return false;
    }
    frame.retain((limit - capacity) * unitBytes);
    return true;
  }

  final void noteArray() {
    lastFrameWithArrays = frame.number();
  }

  /**
   * Whether this frame's values came from arrays or lists. Only then is a search for repeats worth
   * its time.
   */
  final boolean holdsArrays() {
    return lastFrameWithArrays == frame.number() || size >= LIST_LENGTH * frame.records();
  }
}
