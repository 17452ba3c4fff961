package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.Scratch;

/** Reads what a {@link BytesSink} wrote, straight from the frame. */
public final class BytesSource extends Source {
  private final ByteSource column = new ByteSource();
  private int start;
  private int length;

  public BytesSource(FrameReader frame) {
    super(frame, ColumnType.BYTES);
  }

  public byte[] nextArray(int length) {
    if (length > Lengths.UNPROVEN) {
      return Lengths.read(length, byte[]::new, this::fill);
    }
    byte[] array = new byte[length];
    fill(array, 0, length);
    return array;
  }

  public void fill(byte[] array, int from, int to) {
    while (from < to) {
      if (column.remaining() == 0 && frame.hasRowText()) {
        int piece = frame.nextRowPiece();
        column.point(frame.data.array(), frame.data.take(piece), piece);
      } else if (column.remaining() == 0) {
        frame.refill(this);
      }
      int count = Math.min(to - from, column.remaining());
      System.arraycopy(column.array(), column.take(count), array, from, count);
      from += count;
    }
    if (!inFrame && column.remaining() == 0) {
      column.clear(); // Lets go of the input.
    }
  }

  @Override
  protected void unpack(ByteSource in, Scratch scratch) {
    in.getRest(column);
    start = column.take(0);
    length = column.remaining();
  }

  @Override
  protected void hold(ByteSource in) {
    frame.unpack(this, in);
  }

  @Override
  public void skip(long values) {
    if (values != 0) {
      unpackHeld();
      column.take(ByteSource.checkCount(values, column.remaining()));
    }
  }

  @Override
  public void rewind() {
    column.point(column.array(), start, length);
  }

  @Override
  protected void clear() {
    column.clear();
  }
}
