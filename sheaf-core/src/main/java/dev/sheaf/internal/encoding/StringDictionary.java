package dev.sheaf.internal.encoding;

import java.util.Arrays;

/**
 * Finds the distinct strings of a column. It works on the column's bytes, in one tight loop: fresh
 * strings have no stored hash, and most are told apart by their first and last eight bytes.
 */
final class StringDictionary {
  private static final int MAX_ENTRIES = 4096;

  /** After this many strings, a column that has hardly repeated itself is given up. */
  private static final int TRIAL = 96;

  private static final long MIXER = 0x9E3779B97F4A7C15L;
  private static final long[] MASKS = new long[Long.BYTES + 1];

  static {
    Arrays.setAll(MASKS, length -> length == Long.BYTES ? -1 : (1L << (Byte.SIZE * length)) - 1);
  }

  /** Open addressing; holds an entry's code plus one. */
  private char[] table = {};

  private long[] firstWords = {};
  private long[] lastWords = {};
  private char[] entryHeads = {};
  private int[] entryOffsets = {};
  private int size;

  int size() {
    return size;
  }

  int head(int code) {
    return entryHeads[code];
  }

  int offset(int code) {
    return entryOffsets[code];
  }

  /** Gives each string its code, or returns false if too few of them repeat. */
  boolean build(char[] heads, byte[] bytes, int count, long[] codes) {
    int maxEntries = Math.min(MAX_ENTRIES, count - count / 4);
    int tableBits = Integer.SIZE - Integer.numberOfLeadingZeros(maxEntries) + 1;
    prepare(maxEntries, 1 << tableBits);
    char[] table = this.table;
    long[] firstWords = this.firstWords;
    long[] lastWords = this.lastWords;
    char[] entryHeads = this.entryHeads;
    int entries = 0;
    int offset = 0;
    for (int i = 0; i < count; i++) {
      char head = heads[i];
      int length = Text.byteCount(head);
      int wordLength = Math.min(length, Long.BYTES);
      long mask = MASKS[wordLength];
      long first = LittleEndian.getLong(bytes, offset) & mask;
      long last = LittleEndian.getLong(bytes, offset + length - wordLength) & mask;
      long hash = (first + head) * MIXER + last;
      if (length > 2 * Long.BYTES) {
        hash = hash * MIXER + LittleEndian.getLong(bytes, offset + length / 2 - 4);
      }
      int slot = (int) (((hash ^ (hash >>> 32)) * MIXER) >>> (Long.SIZE - tableBits));
      int code;
      for (int probes = 0; ; probes++) {
        code = table[slot] - 1;
        if (code < 0) {
          if (entries == maxEntries || head == Text.LONG_HEAD || hardlyRepeats(entries, i)) {
            return false;
          }
          code = entries++;
          table[slot] = (char) entries;
          firstWords[code] = first;
          lastWords[code] = last;
          entryHeads[code] = head;
          entryOffsets[code] = offset;
          break;
        }
        if (((firstWords[code] ^ first) | (lastWords[code] ^ last) | (entryHeads[code] ^ head)) == 0
            && (length <= 2 * Long.BYTES
                || sameMiddle(bytes, entryOffsets[code], offset, length))) {
          break;
        }
        if (probes > 32) { // The strings differ where the hash does not look.
          return false;
        }
        slot = (slot + 1) & ((1 << tableBits) - 1);
      }
      codes[i] = code;
      offset += length;
    }
    size = entries;
    return true;
  }

  private static boolean hardlyRepeats(int entries, int seen) {
    return seen >= TRIAL && seen - entries < seen / 24;
  }

  private static boolean sameMiddle(byte[] bytes, int a, int b, int length) {
    long difference = 0;
    for (int i = Long.BYTES; i < length - Long.BYTES; i += Long.BYTES) {
      difference |= LittleEndian.getLong(bytes, a + i) ^ LittleEndian.getLong(bytes, b + i);
    }
    return difference == 0;
  }

  private void prepare(int maxEntries, int slots) {
    if (table.length < slots) {
      table = new char[slots];
    } else {
      Arrays.fill(table, 0, slots, (char) 0);
    }
    if (entryHeads.length < maxEntries) {
      int capacity = slots / 2;
      firstWords = new long[capacity];
      lastWords = new long[capacity];
      entryHeads = new char[capacity];
      entryOffsets = new int[capacity];
    }
  }
}
