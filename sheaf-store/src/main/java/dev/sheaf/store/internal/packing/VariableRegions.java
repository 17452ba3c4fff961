package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.MalformedException;

/**
 * Tracks the variable-length regions of rows or arrays: the values after their fixed-width words.
 */
final class VariableRegions {
  final Spans spans;

  /** For each row or array, the offset at which its values so far end. */
  final int[] filled;

  /** Whether the latest {@link #follow} met unused bytes before a value. */
  boolean hasGaps;

  VariableRegions(Spans spans, IntArrays ints) {
    this.spans = spans;
    filled = ints.borrow(spans.count);
  }

  /** Whether each row or array has only zeros after its last value. */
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
   * Follows a column of pointers to their {@code values}, and replaces each with its gap: the
   * unused bytes before the value. Returns false unless the values are in order, with nothing but
   * zeros between them.
   */
  boolean follow(byte[] bytes, long[] pointers, int[] owners, Spans values) {
    if (!locate(pointers, owners, values)) {
      return false;
    }
    int[] starts = values.starts;
    for (int i = 0; hasGaps && i < values.count; i++) {
      if (!isZero(bytes, starts[i] - (int) pointers[i], starts[i])) {
        return false;
      }
    }
    return paddingOf(bytes, starts, values.lengths, values.count) == 0;
  }

  private boolean locate(long[] pointers, int[] owners, Spans values) {
    int[] starts = values.starts;
    int[] sizes = values.lengths;
    int[] reached = filled;
    int[] regionStarts = spans.starts;
    int[] regionLengths = spans.lengths;
    int gaps = 0;
    for (int i = 0, count = values.count; i < count; i++) {
      long pointer = pointers[i];
      int owner = owners[i];
      int offset = RowLayout.offsetOf(pointer);
      int end = offset + RowLayout.roundUp((int) pointer);
      if ((pointer & RowLayout.NOT_IN_POINTER) != 0 || end > regionLengths[owner]) {
        return false;
      }
      int gap = offset - reached[owner];
      gaps |= gap;
      pointers[i] = gap;
      reached[owner] = end;
      starts[i] = regionStarts[owner] + offset;
      sizes[i] = (int) pointer;
    }
    hasGaps = gaps != 0;
    return gaps >= 0;
  }

  /** The bitwise OR of the padding that rounds each value up to whole words. */
  private static long paddingOf(byte[] bytes, int[] starts, int[] sizes, int count) {
    long padding = 0;
    for (int i = 0; i < count; i++) {
      padding |= RowLayout.paddingAfter(bytes, starts[i], sizes[i]);
    }
    return padding;
  }

  /** The reverse of {@link #follow}: gives each value its start, and turns gaps into pointers. */
  void place(Spans values, int[] owners, long[] gaps) {
    int[] starts = values.starts;
    int[] sizes = values.lengths;
    int[] reached = filled;
    int[] regionStarts = spans.starts;
    int[] regionLengths = spans.lengths;
    for (int i = 0, count = values.count; i < count; i++) {
      int owner = owners[i];
      int size = sizes[i];
      long gap = gaps[i];
      int offset = reached[owner] + (int) gap;
      int end = offset + RowLayout.roundUp(size);
      if (((gap | size) & -BlockType.MAX_BODY) != 0 || end > regionLengths[owner]) {
        throw new MalformedException("a value does not fit its row");
      }
      reached[owner] = end;
      starts[i] = regionStarts[owner] + offset;
      gaps[i] = (long) offset << Integer.SIZE | size;
    }
  }

  /** Whether a range of whole words is all zeros. */
  private static boolean isZero(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      if (LittleEndian.getLong(bytes, at) != 0) {
        return false;
      }
    }
    return true;
  }
}
