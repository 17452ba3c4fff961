package dev.sheaf.internal.encoding;

import org.jspecify.annotations.Nullable;

/** Working arrays for the encodings, lent and returned in stack order. Holds no user values. */
public final class Scratch {
  /** Enough for the deepest nesting of encodings. */
  private static final int LEVELS = 16;

  private final long[][] arrays = new long[LEVELS][0];
  private int lent;

  final Sample sample = new Sample();
  private @Nullable StringDictionary dictionary;
  private @Nullable Alphabet alphabet;

  Alphabet alphabet() {
    if (alphabet == null) {
      alphabet = new Alphabet();
    }
    return alphabet;
  }

  StringDictionary dictionary() {
    if (dictionary == null) {
      dictionary = new StringDictionary();
    }
    return dictionary;
  }

  /** Lends an array of at least {@code length} arbitrary values. */
  long[] borrow(int length) {
    if (arrays[lent].length < length) {
      arrays[lent] = new long[length + length / 4];
    }
    return arrays[lent++];
  }

  /** Takes back the array lent last. */
  void giveBack() {
    lent--;
  }

  /** Takes back all that an interrupted encoding still had. */
  public void reset() {
    lent = 0;
  }
}
