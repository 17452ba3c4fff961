package dev.sheaf.internal.encoding;

/**
 * Finds the repeats among wide numbers, such as hashes and foreign keys, as {@link
 * StringDictionary} does.
 */
final class IntegerDictionary {
  private static final int MAX_ENTRIES = 1 << 10;
  private static final int TABLE_BITS = 13;

  final long[] entries = new long[MAX_ENTRIES];
  int size;

  private final char[] table = new char[1 << TABLE_BITS];

  /** Gives each value its code, or returns false if too few of them repeat. */
  boolean build(long[] values, int count, long[] codes) {
    int known = 0;
    int most = Math.min(MAX_ENTRIES, count / 2);
    for (int i = 0; i < count; i++) {
      long value = values[i];
      int slot = (int) ((value * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - TABLE_BITS));
      int code = table[slot];
      if (code >= known || entries[code] != value) {
        if (known == most || StringDictionary.hardlyRepeats(known, i, count)) {
          return false;
        }
        code = known++;
        table[slot] = (char) code;
        entries[code] = value;
      }
      codes[i] = code;
    }
    size = known;
    return true;
  }
}
