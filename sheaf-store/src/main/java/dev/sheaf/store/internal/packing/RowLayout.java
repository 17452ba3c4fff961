package dev.sheaf.store.internal.packing;

import static dev.sheaf.internal.encoding.LittleEndian.getLong;

/**
 * A guess at the schema of Spark's {@code UnsafeRow}s. Such a row has words of null bits, a word
 * for each field, and then the values of variable length. The word of such a field is a pointer,
 * which holds the value's offset in the row above its size.
 *
 * @param words how many words every row starts with
 * @param nullWords how many of those hold null bits
 * @param pointers which of them are pointers
 * @param lastNulls the bits that the last word of null bits has in any row
 */
@SuppressWarnings("ArrayRecordComponent")
record RowLayout(int words, int nullWords, boolean[] pointers, long lastNulls) {
  /** The bits that no pointer has: offsets are whole words, and too small for a sum to overflow. */
  static final long NOT_IN_POINTER = 0xF000_0007_F000_0000L;

  /** A layout without pointers, which fits any rows. */
  static RowLayout plain(Spans rows) {
    int words = rows.shortest() / Long.BYTES;
    return new RowLayout(words, 0, new boolean[words], 0);
  }

  static RowLayout guess(byte[] bytes, Spans rows) {
    int words = rows.shortest() / Long.BYTES;
    boolean[] pointers = new boolean[words];
    for (int word = 1; word < words; word++) {
      int firstValue = leastOffset(bytes, rows, word);
      if (firstValue > 0) {
        pointers[word] = true;
        words = Math.min(words, firstValue / Long.BYTES);
      }
    }
    int nullWords = (words + Long.SIZE) / (Long.SIZE + 1);
    long lastNulls = nullWords == 0 ? 0 : union(bytes, rows, nullWords - 1);
    int usedBits = (words - nullWords) - Long.SIZE * (nullWords - 1);
    boolean strayBits = usedBits < Long.SIZE && lastNulls >>> Math.max(usedBits, 0) != 0;
    return new RowLayout(words, strayBits ? 0 : nullWords, pointers, lastNulls);
  }

  /** The least offset that a word points to, or zero if it does not look like a pointer. */
  private static int leastOffset(byte[] bytes, Spans rows, int word) {
    int least = Integer.MAX_VALUE;
    for (int i = 0, found = 0; i < rows.count && found < 8; i++) {
      long pointer = getLong(bytes, rows.starts[i] + word * Long.BYTES);
      if (pointer != 0) {
        if (!isPointer(pointer, (word + 1) * Long.BYTES, rows.lengths[i])) {
          return 0;
        }
        least = Math.min(least, offsetOf(pointer));
        found++;
      }
    }
    return least == Integer.MAX_VALUE ? 0 : least;
  }

  /** The bitwise OR, over all rows, of one word of null bits. */
  long nullUnion(byte[] bytes, Spans rows, int word) {
    return word == nullWords - 1 ? lastNulls : union(bytes, rows, word);
  }

  private static long union(byte[] bytes, Spans rows, int word) {
    long union = 0;
    for (int i = 0; i < rows.count; i++) {
      union |= getLong(bytes, rows.starts[i] + word * Long.BYTES);
    }
    return union;
  }

  /** Whether a word points to whole words between two offsets. */
  private static boolean isPointer(long word, int from, int to) {
    return (word & NOT_IN_POINTER) == 0
        && offsetOf(word) >= from
        && (long) offsetOf(word) + (int) word <= to;
  }

  static int offsetOf(long pointer) {
    return (int) (pointer >>> Integer.SIZE);
  }

  /** The bits between the end of a value and that of its last word. */
  static long paddingAfter(byte[] bytes, int start, int size) {
    // The shift counts modulo 64, so a value of whole words has none.
    return getLong(bytes, start + (size & ~7)) & ~(-1L >>> (-size * Byte.SIZE));
  }

  static int roundUp(int size) {
    return (size + 7) & ~7;
  }
}
