package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.PackedView;
import dev.sheaf.internal.encoding.RowNumber;
import dev.sheaf.internal.encoding.Scratch;

/** Reads what a {@link LongSink} wrote. */
public final class LongSource extends Source {
  private long[] values = NO_LONGS;
  private final ByteSource row;

  public LongSource(FrameReader frame) {
    super(frame, ColumnKind.INTEGERS);
    row = frame.rowNumbers;
  }

  public long next() {
    int index = position;
    if (index < size) {
      position = index + 1;
      return values[index];
    }
    return row.remaining() > 0 ? RowNumber.get(row) : nextSlowly();
  }

  /** For a {@link ColumnGroup}'s index. */
  public long get(int index) {
    return values[index];
  }

  private long nextSlowly() {
    return OutOfLine.next(this);
  }

  long nextPastEnd() {
    if (leaveGroup()) {
      return next();
    }
    PackedView packed = scanned == null ? null : scanned.integers();
    if (packed != null && position < count()) {
      return packed.get(position++);
    }
    frame.refill(this);
    return values[position++];
  }

  /** All the values of a frame that is being scanned; the array may be longer. */
  public long[] values() {
    unpackHeld();
    return values;
  }

  /** Passes over lengths in a frame that is being scanned, and returns their sum. */
  public long skipLengths(int count) {
    return skipAdding(count, 0xFFFF_FFFFL);
  }

  /** Passes over values in a frame that is being scanned, and adds up some bits of each. */
  public long skipAdding(int count, long mask) {
    int from = take(count);
    PackedView packed = scanned == null ? null : scanned.integers();
    if (packed != null && (packed.isConstant() || count == 1)) {
      return count * (packed.get(from) & mask);
    }
    long[] all = values();
    long sum = 0;
    for (int i = from; i < from + count; i++) {
      sum += all[i] & mask;
    }
    return sum;
  }

  /** Passes over values, and returns where in {@link #values} they start. */
  public int take(int count) {
    skip(count);
    return position - count;
  }

  public int nextInt() {
    return (int) next();
  }

  public int nextLength() {
    return Lengths.check(next());
  }

  public long[] nextLongs(int length) {
    if (length > Lengths.UNPROVEN) {
      return Lengths.read(length, long[]::new, this::fill);
    }
    long[] array = new long[length];
    fill(array, 0, length);
    return array;
  }

  public int[] nextInts(int length) {
    if (length > Lengths.UNPROVEN) {
      return Lengths.read(length, int[]::new, this::fill);
    }
    int[] array = new int[length];
    fill(array, 0, length);
    return array;
  }

  public void fill(long[] array, int from, int to) {
    while (from < to) {
      array[from++] = next();
      int count = atHand(from, to) - from;
      System.arraycopy(values, count == 0 ? 0 : position, array, from, count);
      position += count;
      from += count;
    }
  }

  private void fill(int[] array, int from, int to) {
    while (from < to) {
      array[from++] = nextInt();
      int count = atHand(from, to) - from;
      for (int i = 0; i < count; i++) {
        array[from + i] = (int) values[position + i];
      }
      position += count;
      from += count;
    }
  }

  public void fill(char[] array, int from, int to) {
    for (int i = from; i < to; i++) {
      array[i] = (char) next();
    }
  }

  @Override
  protected void unpack(ByteSource in, Scratch scratch) {
    size = frame.valueCount(in);
    values = fit(values);
    LongEncoding.unpack(in, values, size, scratch);
  }

  @Override
  protected void release() {
    values = NO_LONGS;
  }
}
