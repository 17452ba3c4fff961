package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSource;
import java.util.Arrays;

/** Ranges of one byte array, as starts and lengths: rows, or the values of one column. */
final class Spans {
  int[] starts;
  int[] lengths;
  int count;

  Spans(int capacity) {
    this(new int[capacity], new int[capacity], 0);
  }

  Spans(int[] starts, int[] lengths, int count) {
    this.starts = starts;
    this.lengths = lengths;
    this.count = count;
  }

  /** What is left of each span after a part of it. Throws if the part runs past the span's end. */
  Spans after(Spans parts, IntArrays ints) {
    Spans rests = ints.spans(count);
    for (int i = 0; i < count; i++) {
      rests.starts[i] = parts.starts[i] + parts.lengths[i];
      rests.lengths[i] =
          ByteSource.checkCount(starts[i] + lengths[i] - rests.starts[i], lengths[i]);
    }
    return rests;
  }

  void add(int start, int length) {
    if (count == Math.min(starts.length, lengths.length)) {
      starts = Arrays.copyOf(starts, 2 * count + 8);
      lengths = Arrays.copyOf(lengths, starts.length);
    }
    starts[count] = start;
    lengths[count++] = length;
  }

  int shortest() {
    int shortest = Integer.MAX_VALUE;
    for (int i = 0; i < count; i++) {
      shortest = Math.min(shortest, lengths[i]);
    }
    return shortest;
  }
}
