package dev.sheaf.internal.encoding;

import static dev.sheaf.internal.encoding.LittleEndian.getLong;

/**
 * Finds the repeats in a column of strings. It works on the column's bytes, by whole words and with
 * no branch on a string's length: fresh strings have no stored hash, and such branches mispredict.
 *
 * <p>A string that collides with another takes over its slot, so now and then one is entered twice.
 * In return there is no probing, and the table needs no clearing: a stale slot never matches.
 */
final class StringDictionary {
  /** How many bytes of a string are compared without a loop. */
  static final int SPAN = 4 * Long.BYTES;

  private static final int KEY_WORDS = SPAN / Long.BYTES;
  private static final int MAX_ENTRIES = 1 << 12;
  private static final int TABLE_BITS = 15;

  /** With a head below these, a string and its head fit two words, or four. */
  private static final int SHORT_HEADS = Text.narrowHead(SPAN / 2);

  private static final int WHOLE_HEADS = Text.narrowHead(SPAN);

  private static final long MIXER = 0x9E3779B97F4A7C15L;

  /** At {@code 4 * length + word}, the bits of that word which belong to the string. */
  private static final long[] MASKS = new long[4 * SPAN];

  static {
    for (int i = 0; i < MASKS.length; i++) {
      int inWord = Math.max(0, i / 4 - Long.BYTES * (i % 4));
      MASKS[i] = inWord >= Long.BYTES ? -1 : (1L << (Byte.SIZE * inWord)) - 1;
    }
  }

  private final char[] table = new char[1 << TABLE_BITS];

  /** The leading words of each entry. */
  private final long[] keys = new long[KEY_WORDS * MAX_ENTRIES];

  /**
   * For each entry: its offset in the column's bytes in the high bits, and its head in the low
   * bits.
   */
  private final long[] entries = new long[MAX_ENTRIES];

  private int size;

  int size() {
    return size;
  }

  int head(int code) {
    return (char) entries[code];
  }

  int offset(int code) {
    return (int) (entries[code] >>> Character.SIZE);
  }

  /** Gives each string its code, or returns false if too few of them repeat. */
  boolean build(char[] heads, byte[] bytes, int length, int count, long[] codes) {
    size = 0;
    int union = 0;
    for (int i = 0; length == count && i < count; i++) {
      union |= heads[i] ^ Text.narrowHead(1);
    }
    if (length == count && union == 0) {
      return buildFlags(bytes, count, codes);
    }
    if (length < count * (SPAN / 2L) && buildShort(heads, bytes, count, codes)) {
      return size > 0;
    }
    size = 0;
    return buildAny(heads, bytes, count, codes);
  }

  /**
   * The common case, in half the words. Returns false if a string is not short. Leaves the
   * dictionary empty if it does not pay.
   */
  private boolean buildShort(char[] heads, byte[] bytes, int count, long[] codes) {
    char[] slots = table;
    long[] known = keys;
    int offset = 0;
    for (int i = 0; i < count; i++) {
      int head = heads[i];
      if (head >= SHORT_HEADS) {
        return false;
      }
      int length = Text.narrowByteCount(head);
      int masks = (4 * length) & 0x7C;
      long a = getLong(bytes, offset) & MASKS[masks];
      long b = (getLong(bytes, offset + 8) & MASKS[masks + 1]) << Byte.SIZE | head;
      int slot = slotOf(a + Long.rotateLeft(b, 21));
      int code = slots[slot];
      if (((known[2 * code + 1] ^ b) | (known[2 * code] ^ a)) != 0 || code >= size) {
        code = size;
        if (!enter(slot, head, offset, i, count)) {
          size = 0;
          return true;
        }
        known[2 * code + 1] = b;
        known[2 * code] = a;
      }
      codes[i] = code;
      offset += length;
    }
    return true;
  }

  /** Strings of one byte each, such as flags, are their own slots. */
  private boolean buildFlags(byte[] bytes, int count, long[] codes) {
    for (int i = 0; i < count; i++) {
      int slot = bytes[i] & 0xFF;
      int code = table[slot];
      if (code >= size || keys[code] != slot) {
        code = size++;
        table[slot] = (char) code;
        keys[code] = slot;
        entries[code] = (long) i << Character.SIZE | Text.narrowHead(1);
      }
      codes[i] = code;
    }
    return true;
  }

  private boolean buildAny(char[] heads, byte[] bytes, int count, long[] codes) {
    char[] slots = table;
    long[] known = keys;
    int offset = 0;
    for (int i = 0; i < count; i++) {
      int head = heads[i];
      int length = Text.byteCount(head);
      int masks = (4 * Math.min(length, SPAN - 1)) & 0x7C;
      long a = getLong(bytes, offset) & MASKS[masks];
      long b = getLong(bytes, offset + 8) & MASKS[masks + 1];
      long c = getLong(bytes, offset + 16) & MASKS[masks + 2];
      // The last byte of the key is free for the head, which for a longer string is checked apart.
      long d = (getLong(bytes, offset + 24) & MASKS[masks + 3]) << Byte.SIZE | Math.min(head, 0xFF);
      long hash = a + Long.rotateLeft(b, 21) + Long.rotateLeft(c + d, 42);
      boolean whole = head < WHOLE_HEADS;
      int slot = slotOf(whole ? hash : hash + hashOfTail(bytes, offset, length));
      int code = slots[slot];
      int at = KEY_WORDS * code;
      if (((known[at + 3] ^ d) | (known[at] ^ a) | (known[at + 1] ^ b) | (known[at + 2] ^ c)) != 0
          || code >= size
          || (!whole && !sameTail(bytes, offset, head, code))) {
        code = size;
        if (!enter(slot, head, offset, i, count)) {
          return false;
        }
        at = KEY_WORDS * code;
        known[at + 3] = d;
        known[at] = a;
        known[at + 1] = b;
        known[at + 2] = c;
      }
      codes[i] = code;
      offset += length;
    }
    return true;
  }

  private static int slotOf(long hash) {
    return (int) ((hash * MIXER) >>> (Long.SIZE - TABLE_BITS));
  }

  private static long hashOfTail(byte[] bytes, int offset, int length) {
    return length < SPAN
        ? 0
        : getLong(bytes, offset + length - Long.BYTES) * MIXER
            + getLong(bytes, offset + length / 2 + Long.BYTES);
  }

  private boolean sameTail(byte[] bytes, int offset, int head, int code) {
    if (head(code) != head) {
      return false;
    }
    int other = offset(code);
    long difference = 0;
    for (int at = Text.byteCount(head) - Long.BYTES; at >= SPAN - Long.BYTES; at -= Long.BYTES) {
      difference |= getLong(bytes, offset + at) ^ getLong(bytes, other + at);
    }
    return difference == 0;
  }

  /** Adds an entry. Returns false if the dictionary is full or should be given up. */
  private boolean enter(int slot, int head, int offset, int seen, int count) {

    if (size == MAX_ENTRIES || hardlyRepeats(size, seen, count) || head == Text.LONG_HEAD) {
      return false;
    }
    table[slot] = (char) size;
    entries[size++] = (long) offset << Character.SIZE | head;
    return true;
  }

  /**
   * Whether the values seen so far suggest that nearly all {@code count} values are distinct. Among
   * n values drawn from d distinct ones, about n * n / 2d are repeats.
   */
  static boolean hardlyRepeats(int distinct, int seen, int count) {
    return 3L * (seen - distinct + 1) * count < (long) seen * seen;
  }
}
