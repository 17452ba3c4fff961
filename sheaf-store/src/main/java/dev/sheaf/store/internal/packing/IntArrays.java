package dev.sheaf.store.internal.packing;

import java.util.Arrays;

/** A stack of reusable int arrays. */
final class IntArrays {
  private int[][] arrays = {};
  private int lent;
  private int[] indexes = {};

  /** Lends an array of at least {@code length} arbitrary values. */
  int[] borrow(int length) {
    if (lent == arrays.length) {
      arrays = Arrays.copyOf(arrays, lent + 16);
      Arrays.fill(arrays, lent, arrays.length, new int[0]);
    }
    if (arrays[lent].length < length) {
      arrays[lent] = new int[length + length / 4];
    }
    return arrays[lent++];
  }

  /** Lends {@code count} spans, which have yet to be set. */
  Spans spans(int count) {
    return new Spans(borrow(count), borrow(count), count);
  }

  /** The mark for {@link #giveBackTo}. */
  int mark() {
    return lent;
  }

  /** Takes back all that was lent since a mark. */
  void giveBackTo(int mark) {
    lent = mark;
  }

  /** An array that starts 0, 1, 2 and so on up to {@code count}, and must not be changed. */
  int[] indexes(int count) {
    if (indexes.length < count) {
      indexes = new int[count + count / 4];
      Arrays.setAll(indexes, index -> index);
    }
    return indexes;
  }
}
