package dev.sheaf.store.internal.column;

import dev.sheaf.internal.frame.Pool;

/** A working array for the {@link SortKeys} of one column, lent for the length of a call. */
final class SpareWords extends Pool.Item implements AutoCloseable {
  private static final Pool<SpareWords> POOL = new Pool<>(SpareWords::new);

  private long[] words = {};

  private SpareWords() {}

  static SpareWords borrow() {
    return POOL.borrow();
  }

  long[] atLeast(int length) {
    if (words.length < length) {
      words = new long[length];
    }
    return words;
  }

  @Override
  public void close() {
    release();
  }
}
