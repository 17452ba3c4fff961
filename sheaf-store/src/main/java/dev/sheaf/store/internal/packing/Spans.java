package dev.sheaf.store.internal.packing;

import java.util.Arrays;

/** Stretches of one array: rows, or the values of one column. */
final class Spans {
  int[] starts;
  int[] lengths;
  int count;

  Spans(int capacity) {
    starts = new int[capacity];
    lengths = new int[capacity];
  }

  static Spans filled(int count) {
    Spans spans = new Spans(count);
    spans.count = count;
    return spans;
  }

  void add(int start, int length) {
    if (count == starts.length) {
      starts = Arrays.copyOf(starts, 2 * count + 8);
      lengths = Arrays.copyOf(lengths, starts.length);
    }
    starts[count] = start;
    lengths[count++] = length;
  }

  int shortest() {
    int shortest = Integer.MAX_VALUE;
    for (int i = 0; i < count; i++) {
      if (lengths[i] < shortest) { // A branch that is seldom taken beats a chain of minimums.
        shortest = lengths[i];
      }
    }
    return shortest;
  }
}
