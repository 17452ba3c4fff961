package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.Scratch;

/** Reads what a {@link LongSink} wrote. */
public final class LongSource extends Source {
  private long[] values = NO_LONGS;

  public LongSource(FrameReader frame) {
    super(frame, ColumnType.INTEGERS);
  }

  public long next() {
    int index = position;
    if (index < size) {
      position = index + 1;
      return values[index];
    }
    return nextSlowly();
  }

  private long nextSlowly() {
    return OutOfLine.next(this);
  }

  long nextPastEnd() {
    if (frame.rowNumbers.remaining() > 0) {
      return frame.rowNumbers.getSigned();
    }
    frame.refill(this);
    return values[position++];
  }

  public int nextInt() {
    return (int) next();
  }

  public int nextLength() {
    return Lengths.check(next());
  }

  public boolean nextBoolean() {
    return next() != 0;
  }

  public float nextFloat() {
    return Float.intBitsToFloat(nextInt());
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

  private void fill(long[] array, int from, int to) {
    while (from < to) {
      array[from++] = next();
      int count = Math.min(to - from, size - position);
      System.arraycopy(values, position, array, from, count);
      position += count;
      from += count;
    }
  }

  private void fill(int[] array, int from, int to) {
    while (from < to) {
      array[from++] = nextInt();
      int count = Math.min(to - from, size - position);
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
}
