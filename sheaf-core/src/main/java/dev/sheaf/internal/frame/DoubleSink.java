package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.DoubleEncoding;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.Scratch;
import java.util.Arrays;

/** A column of doubles. */
public final class DoubleSink extends Sink {
  private static final double[] EMPTY = {};

  double[] values = EMPTY;
  private final RowPart row;

  public DoubleSink(FrameWriter frame) {
    super(frame, ColumnKind.DOUBLES);
    row = frame.row.numbers;
  }

  public void add(double value) {
    int index = size;
    if (index < limit) {
      values[index] = value;
      size = index + 1;
    } else {
      addSlowly(value);
    }
  }

  /** For a {@link ColumnGroup}'s index. */
  public void set(int index, double value) {
    values[index] = value;
  }

  private void addSlowly(double value) {
    OutOfLine.add(this, value);
  }

  void addPastLimit(double value) {
    if (leaveGroup()) {
      add(value);
    } else if (row.hasRoom() || frame.admitValue(row)) {
      row.addDouble(value);
    } else {
      growAndAdd(value);
    }
  }

  private void growAndAdd(double value) {
    if (extend(1, Double.BYTES, values.length)) {
      values = Arrays.copyOf(values, limit);
    }
    values[size++] = value;
  }

  public void addAll(double[] array) {
    for (int done = 0; done < array.length; ) {
      if (size == limit && frame.admitValue(frame.row.texts)) {
        int count = Math.min(array.length - done, RowFrame.MAX_PIECE / Double.BYTES);
        int at = frame.row.addPiece(count * Double.BYTES);
        LittleEndian.putDoubles(array, done, count, frame.row.texts.array(), at);
        done += count;
      } else if (size == limit) {
        growAndAdd(array[done++]);
      } else {
        int count = fitting(done, array.length) - done;
        System.arraycopy(array, done, values, size, count);
        size += count;
        noteArray();
        done += count;
      }
    }
  }

  @Override
  protected void pack(ByteSink out, Scratch scratch) {
    out.putUnsigned(size);
    if (holdsArrays()) {
      DoubleEncoding.packWithRepeats(values, size, out, scratch);
    } else {
      DoubleEncoding.pack(values, size, out, scratch);
    }
  }

  @Override
  protected void release() {
    values = EMPTY;
  }
}
