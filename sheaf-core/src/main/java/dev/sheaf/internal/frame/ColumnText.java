package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteEncoding;
import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.PackedText;
import dev.sheaf.internal.encoding.Scratch;
import org.jspecify.annotations.Nullable;

/** The bytes of a column being read. A scan leaves text packed until it needs it. */
final class ColumnText {
  /** The unread bytes. While some are {@link #isPacked packed}, {@link #need} them first. */
  final ByteSource bytes = new ByteSource();

  private final ByteSink buffer = new ByteSink(Frame.MAX_RETAINED_BYTES);
  private @Nullable PackedText packed;
  private int start;
  private int length;

  /** Takes the rest of a column, which is in a {@link ByteEncoding}. */
  void unpack(int encoding, ByteSource in, FrameReader frame, Scratch scratch) {
    frame.expand(in);
    int held = buffer.array().length;
    packed = ByteEncoding.open(encoding, in, bytes, buffer, scratch);
    frame.retainArray(buffer.array().length - held);
    start = bytes.position();
    length = bytes.remaining();
    if (packed != null && !frame.isScanned()) {
      packed.expandAll();
      packed = null;
    }
  }

  boolean isPacked() {
    return packed != null;
  }

  /** Makes sure that the next bytes are in place. */
  void need(int count) {
    if (packed != null) {
      packed.expand(bytes.position(), bytes.position() + count);
    }
  }

  /** All the strings of the column, read or not. Their text stays packed. */
  LazyStrings strings(long[] heads, int count) {
    ByteSource all = new ByteSource();
    all.point(bytes.array(), start, length);
    return new LazyStrings(heads, count, all, packed);
  }

  void rewind() {
    bytes.point(bytes.array(), start, length);
  }

  void clear() {
    bytes.clear();
    packed = null;
    start = 0;
    length = 0;
  }

  void release() {
    buffer.shrinkTo(0);
  }
}
