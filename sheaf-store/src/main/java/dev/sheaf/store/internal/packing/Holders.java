package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.MalformedException;
import org.jspecify.annotations.Nullable;

/** Rows or arrays whose values of variable length follow one another after their fixed words. */
final class Holders {
  final Spans spans;

  /** In each holder, the offset that its values have reached. */
  final int[] filled;

  Holders(Spans spans) {
    this.spans = spans;
    filled = new int[spans.count];
  }

  /** Whether all that the values leave of each holder is zero. */
  boolean areFull(byte[] bytes) {
    for (int i = 0; i < spans.count; i++) {
      if (filled[i] != spans.lengths[i]
          && !isZero(bytes, spans.starts[i] + filled[i], spans.starts[i] + spans.lengths[i])) {
        return false;
      }
    }
    return true;
  }

  /**
   * Follows a column of pointers, and notes in {@code gaps} the unused bytes before each value.
   * Returns null unless the values are in order, with nothing but zeros between them.
   */
  @Nullable Spans follow(byte[] bytes, long[] pointers, int[] owners, int count, long[] gaps) {
    Spans values = Spans.filled(count);
    int[] starts = values.starts;
    int[] sizes = values.lengths;
    int[] reached = filled;
    long union = 0;
    for (int i = 0; i < count; i++) {
      union |= pointers[i];
      starts[i] = RowLayout.offsetOf(pointers[i]);
      sizes[i] = (int) pointers[i];
    }
    if ((union & RowLayout.NOT_IN_POINTER) != 0) {
      return null;
    }
    int negatives = 0;
    for (int i = 0; i < count; i++) {
      int owner = owners[i];
      int gap = starts[i] - reached[owner];
      reached[owner] = starts[i] + RowLayout.roundUp(sizes[i]);
      negatives |= gap | (spans.lengths[owner] - reached[owner]);
      gaps[i] = gap;
      starts[i] += spans.starts[owner];
    }
    return negatives >= 0 && haveZerosAround(bytes, starts, sizes, gaps, count) ? values : null;
  }

  private static boolean haveZerosAround(
      byte[] bytes, int[] starts, int[] sizes, long[] gaps, int count) {
    long padding = 0;
    for (int i = 0; i < count; i++) {
      int size = sizes[i];
      // The shift counts modulo 64, so a value of whole words checks nothing.
      padding |=
          LittleEndian.getLong(bytes, starts[i] + (size & ~7)) & ~(-1L >>> (-size * Byte.SIZE));
      if (gaps[i] > 0 && !isZero(bytes, starts[i] - (int) gaps[i], starts[i])) {
        return false;
      }
    }
    return padding == 0;
  }

  /** The reverse of {@link #follow}: gives each value its start, and turns gaps into pointers. */
  void place(Spans values, int[] owners, long[] gaps) {
    for (int i = 0; i < values.count; i++) {
      int owner = owners[i];
      int size = values.lengths[i];
      int offset = filled[owner] + ByteSource.checkCount(gaps[i], BlockType.MAX_CONTENT);
      filled[owner] = offset + RowLayout.roundUp(size);
      if (filled[owner] > spans.lengths[owner]) {
        throw new MalformedException("a value does not fit its row");
      }
      values.starts[i] = spans.starts[owner] + offset;
      gaps[i] = (long) offset << Integer.SIZE | size;
    }
  }

  private static boolean isZero(byte[] bytes, int from, int to) {
    for (int i = from; i < to; i++) {
      if (bytes[i] != 0) {
        return false;
      }
    }
    return true;
  }
}
