package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.Scratch;

/** Reads what a {@link BytesSink} wrote, straight from the frame. */
public final class BytesSource extends Source {
  private final ByteSource column = new ByteSource();

  public BytesSource(FrameReader frame) {
    super(frame);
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
      ByteSource in = column;
      if (in.remaining() == 0) {
        if (frame.hasRowValue()) {
          in = frame.data;
        } else {
          frame.refill(this);
        }
      }
      int count = Math.min(to - from, in.remaining());
      System.arraycopy(in.array(), in.take(count), array, from, count);
      from += count;
    }
  }

  @Override
  protected void unpack(ByteSource in, Scratch scratch) {
    in.getRest(column);
  }

  @Override
  protected void clear() {
    column.clear();
  }
}
