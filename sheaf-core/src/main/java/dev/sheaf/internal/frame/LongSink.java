package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.Scratch;
import java.util.Arrays;

/** A column of integers of any width. */
public final class LongSink extends Sink {
  private static final long[] EMPTY = {};

  long[] values = EMPTY;
  private final RowPart row;

  public LongSink(FrameWriter frame) {
    super(frame, ColumnKind.INTEGERS);
    row = frame.row.numbers;
  }

  public void add(long value) {
    int index = size;
    if (index < limit) {
      values[index] = value;
      size = index + 1;
    } else if (row.hasRoom()) {
      row.addNumber(value);
    } else {
      addSlowly(value);
    }
  }

  /** For a {@link ColumnGroup}'s index. */
  public void set(int index, long value) {
    values[index] = value;
  }

  private void addSlowly(long value) {
    OutOfLine.add(this, value);
  }

  void addPastLimit(long value) {
    if (leaveGroup()) {
      add(value);
    } else if (frame.admitValue(row)) {
      row.addNumber(value);
    } else {
      growAndAdd(value);
    }
  }

  private void growAndAdd(long value) {
    if (extend(1, Long.BYTES, values.length)) {
      values = Arrays.copyOf(values, limit);
    }
    values[size++] = value;
  }

  public void addAll(long[] array, int length) {
    frame.row.noteElements(length);
    for (int done = 0; done < length; ) {
      add(array[done++]);
      int count = fitting(done, length) - done;
      System.arraycopy(array, done, values, size, count);
      size += count;
      noteArray();
      done += count;
    }
  }

  public void addAll(int[] array) {
    frame.row.noteElements(array.length);
    for (int done = 0; done < array.length; ) {
      add(array[done++]);
      int count = fitting(done, array.length) - done;
      for (int i = 0; i < count; i++) {
        values[size + i] = array[done + i];
      }
      size += count;
      noteArray();
      done += count;
    }
  }

  @Override
  protected void pack(ByteSink out, Scratch scratch) {
    out.putUnsigned(size);
    if (holdsArrays()) {
      LongEncoding.packWithRepeats(values, size, out, scratch);
    } else {
      LongEncoding.pack(values, size, out, scratch);
    }
  }

  @Override
  protected void release() {
    values = EMPTY;
  }
}
