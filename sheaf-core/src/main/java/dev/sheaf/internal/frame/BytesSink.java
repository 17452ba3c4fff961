package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteEncoding;
import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.Scratch;
import java.util.Arrays;

/** A column of bytes. It stores no lengths, so the caller must write those elsewhere. */
public final class BytesSink extends Sink {
  private static final byte[] EMPTY = new byte[ByteEncoding.PADDING];
  private static final int MAX_REQUEST = 16 << 10;

  private byte[] values = EMPTY;

  public BytesSink(FrameWriter frame) {
    super(frame, ColumnKind.BYTES);
  }

  public void add(byte[] bytes, int offset, int length) {
    while (length > 0) {
      int count;
      if (size == limit && frame.admitValue(frame.row.texts)) {
        count = Math.min(length, RowFrame.MAX_PIECE);
        int at = frame.row.addPiece(count);
        System.arraycopy(bytes, offset, frame.row.texts.array(), at, count);
      } else {
        int capacity = values.length - ByteEncoding.PADDING;
        if (size == limit && extend(Math.min(length, MAX_REQUEST), 1, capacity)) {
          values = Arrays.copyOf(values, limit + ByteEncoding.PADDING);
        }
        count = Math.min(length, limit - size);
        System.arraycopy(bytes, offset, values, size, count);
        size += count;
      }
      offset += count;
      length -= count;
    }
  }

  @Override
  protected void pack(ByteSink out, Scratch scratch) {
    ByteEncoding.pack(values, size, out, scratch);
  }

  @Override
  protected void release() {
    values = EMPTY;
  }
}
