package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.DoubleEncoding;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.Scratch;
import java.util.function.IntToDoubleFunction;

/** Reads what a {@link DoubleSink} wrote. */
public final class DoubleSource extends Source {
  private static final double[] EMPTY = {};

  private double[] values = EMPTY;

  public DoubleSource(FrameReader frame) {
    super(frame, ColumnKind.DOUBLES);
  }

  public double next() {
    int index = position;
    if (index < size) {
      position = index + 1;
      return values[index];
    }
    return nextSlowly();
  }

  /** For a {@link ColumnGroup}'s index. */
  public double get(int index) {
    return values[index];
  }

  private double nextSlowly() {
    return OutOfLine.next(this);
  }

  double nextPastEnd() {
    if (leaveGroup()) {
      return next();
    }
    if (frame.rowNumbers.remaining() > 0) {
      return DoubleEncoding.getSingle(frame.rowNumbers);
    }
    IntToDoubleFunction view = scanned == null ? null : scanned.doubles();
    if (view != null && position < count()) {
      return view.applyAsDouble(position++);
    }
    frame.refill(this);
    return values[position++];
  }

  /** All the values of a frame that is being scanned; the array may be longer. */
  public double[] values() {
    unpackHeld();
    return values;
  }

  public double[] nextArray(int length) {
    if (length > Lengths.UNPROVEN) {
      return Lengths.read(length, double[]::new, this::fill);
    }
    double[] array = new double[length];
    fill(array, 0, length);
    return array;
  }

  private void fill(double[] array, int from, int to) {
    while (from < to) {
      if (position >= size && frame.hasRowText()) {
        int count = ByteSource.checkCount(frame.nextRowPiece() / Double.BYTES, to - from);
        int at = frame.data.take(count * Double.BYTES);
        LittleEndian.getDoubles(frame.data.array(), at, array, from, count);
        from += count;
      } else if (position >= size) {
        frame.refill(this);
      } else {
        int count = Math.min(to - from, size - position);
        System.arraycopy(values, position, array, from, count);
        position += count;
        from += count;
      }
    }
  }

  @Override
  protected void unpack(ByteSource in, Scratch scratch) {
    size = frame.valueCount(in);
    if (size > values.length) {
      values = new double[grownCapacity(values.length)];
    }
    DoubleEncoding.unpack(in, values, size, scratch);
  }

  @Override
  protected void release() {
    values = EMPTY;
  }
}
