package dev.sheaf.internal.encoding;

import org.jspecify.annotations.Nullable;

/** Working arrays for the encodings, lent and returned in stack order. Holds no user objects. */
public final class Scratch {
  /** Enough for the deepest nesting of encodings. */
  private static final int LEVELS = 48;

  private final long[][] arrays = new long[LEVELS][0];
  private int lent;

  final ColumnSample sample = new ColumnSample();
  private @Nullable StringDictionary dictionary;
  private @Nullable Alphabet alphabet;
  private @Nullable RepeatEstimate repeats;
  private @Nullable Words words;
  private @Nullable IntegerDictionary integerDictionary;
  private @Nullable BackReferences backReferences;

  /** The entries of a dictionary of strings, end to end. */
  final ByteSink entryText = new ByteSink();

  boolean leavesProse;
  boolean favoursScans;

  /**
   * Until the next {@link #reset}, leaves small dictionaries of words plain, to be read in place.
   */
  public void favourScans() {
    favoursScans = true;
  }

  /** Sets whether prose is left unpacked, for a slower compressor that shrinks it more. */
  public void leaveProse(boolean leave) {
    leavesProse = leave;
  }

  IntegerDictionary integerDictionary() {
    if (integerDictionary == null) {
      integerDictionary = new IntegerDictionary();
    }
    return integerDictionary;
  }

  BackReferences backReferences() {
    if (backReferences == null) {
      backReferences = new BackReferences();
    }
    return backReferences;
  }

  Alphabet alphabet() {
    if (alphabet == null) {
      alphabet = new Alphabet();
    }
    return alphabet;
  }

  RepeatEstimate repeats() {
    if (repeats == null) {
      repeats = new RepeatEstimate();
    }
    return repeats;
  }

  Words words() {
    if (words == null) {
      words = new Words();
    }
    return words;
  }

  StringDictionary dictionary() {
    if (dictionary == null) {
      dictionary = new StringDictionary();
    }
    return dictionary;
  }

  /** Lends an array of at least {@code length} arbitrary values. */
  public long[] borrow(int length) {
    if (arrays[lent].length < length) {
      arrays[lent] = new long[length + length / 4];
    }
    return arrays[lent++];
  }

  /** Takes back the array lent last. */
  public void giveBack() {
    lent--;
  }

  /** Takes back any arrays that an interrupted encoding did not return. */
  public void reset() {
    lent = 0;
    favoursScans = false;
  }
}
