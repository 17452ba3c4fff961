package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.Scratch;
import java.nio.charset.Charset;

/** Reads what a {@link BytesSink} wrote. */
public final class BytesSource extends Source {
  private final ColumnText text = new ColumnText();
  private final ByteSource column = text.bytes;

  public BytesSource(FrameReader frame) {
    super(frame, ColumnKind.BYTES);
  }

  public byte[] nextArray(int length) {
    if (length > Lengths.UNPROVEN) {
      return Lengths.read(length, byte[]::new, this::fill);
    }
    byte[] array = new byte[length];
    fill(array, 0, length);
    return array;
  }

  String nextString(int length, Charset charset) {
    if (length > column.remaining() || !inFrame) {
      return new String(nextArray(length), charset);
    }
    text.need(length);
    return new String(column.array(), column.take(length), length, charset);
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
      text.need(count);
      System.arraycopy(column.array(), column.take(count), array, from, count);
      from += count;
    }
    if (!inFrame) {
      if (column.remaining() == 0) {
        column.clear(); // Lets go of the input.
      } else {
        frame.clearWithFrame(this);
      }
    }
  }

  @Override
  protected void unpack(ByteSource in, Scratch scratch) {
    text.unpack(in.getByte(), in, frame, scratch);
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
    text.rewind();
  }

  @Override
  protected void clear() {
    text.clear();
  }

  @Override
  protected void release() {
    text.release();
  }
}
