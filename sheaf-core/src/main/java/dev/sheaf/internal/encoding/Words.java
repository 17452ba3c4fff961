package dev.sheaf.internal.encoding;

import static dev.sheaf.internal.encoding.LittleEndian.getLong;

import java.util.Arrays;

/**
 * Packs text as a dictionary of words and a code for each. A word ends after a separator, at the
 * end of a string, or after eight bytes, so it fits a long. A compressor spends most of its time on
 * branches that cannot be predicted, and this has none for each word.
 *
 * <p>A word that collides with another takes over its slot, so now and then one is entered twice.
 */
final class Words {
  static final int MAX_LENGTH = Long.BYTES;
  static final int LENGTH_BITS = 3;
  static final int MAX_ENTRIES = 1 << 14;

  /**
   * Codes stand in blocks of this many, which decode alone and are only as wide as they must be.
   */
  static final int BLOCK = 256;

  /**
   * The text is at most this many times as long as its encoding, which bounds a reader's memory.
   */
  static final int MAX_EXPANSION = 32;

  private static final int MIN_CODE_WIDTH = Byte.SIZE * MAX_LENGTH / MAX_EXPANSION;

  private static final int MAX_TABLE_BITS = 15;
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  /** What empty slots point at. Its key is two separators, which no word can hold. */
  private static final char NO_ENTRY = MAX_ENTRIES;

  private static final byte END = (byte) 0x80;

  private static final int SAMPLED_WORDS = 64;
  private static final int SAMPLE_INTERVAL = 4;

  /** What LZ4 spends on a match. */
  private static final int MATCH_BYTES = 3;

  private final char[] table = new char[1 << MAX_TABLE_BITS];

  /** Each entry's bytes, with zeros above them. */
  private final long[] keys = new long[MAX_ENTRIES + 1];

  /** Where each entry first stands in the text, above its length less one. */
  private final int[] places = new int[MAX_ENTRIES];

  private final long[] codes = new long[BLOCK];
  private final int[] blockPlaces = new int[BLOCK];
  private final ByteSink entryText = new ByteSink();

  /** For each byte of the text, {@link #END} if a word ends with it, and otherwise zero. */
  private final ByteSink ends = new ByteSink();

  private int hashShift;
  private int size;
  private int position;

  /** From the top bit down, whether each word that was last looked up is not in the table. */
  private long missing;

  Words() {
    keys[NO_ENTRY] = 0x0101;
  }

  /** Packs the bytes of {@code count} strings, or gives up with part of them written. */
  boolean pack(
      byte[] text,
      int length,
      char[] heads,
      int count,
      WordForecast forecast,
      ByteSink out,
      Scratch scratch) {
    int start = out.size();
    out.putUnsigned(length);
    int blocks = out.beginSection();
    if (!packBlocks(text, length, heads, count, forecast, out)) {
      return false;
    }
    out.endSection(blocks);
    packEntries(out, scratch);
    return forecast.isSmallEnough(out.size() - start, entryText.size());
  }

  private boolean packBlocks(
      byte[] text, int length, char[] heads, int count, WordForecast forecast, ByteSink out) {
    clear(length);
    byte[] marks = ends.reserve(length + MAX_LENGTH);
    byte bound = separatorBound(text);
    int marked = 0;
    int string = 0;
    int stringEnd = 0;
    for (int block = 1; position < length; block++) {
      if (size > MAX_ENTRIES - BLOCK) {
        return false;
      }
      if (marked < Math.min(length, position + BLOCK * MAX_LENGTH)) {
        // Little at first, in case the text is given up.
        int to = Math.min(length, 2 * marked + BLOCK * MAX_LENGTH);
        markSeparators(text, marked, to, bound, marks);
        marked = to;
        for (; string < count && stringEnd + Text.byteCount(heads[string]) <= to; string++) {
          stringEnd += Text.byteCount(heads[string]);
          marks[Math.max(stringEnd, 1) - 1] = END;
        }
        if (to == length) {
          marks[length - 1] = END;
        }
      }
      int from = position;
      int words = cut(text, marks, length);
      out.putByte(words - 1);
      out.putUnsigned(position - from);
      BitPacking.pack(codes, words, 0, Math.max(MIN_CODE_WIDTH, BitPacking.width(size - 1)), out);
      if (words == BLOCK && (block <= SAMPLE_INTERVAL || block % SAMPLE_INTERVAL == 0)) {
        sample(text, forecast, block <= SAMPLE_INTERVAL ? 1 : SAMPLE_INTERVAL);
        if (!forecast.isPromising(position, block * BLOCK, size, entryText.size())) {
          return false;
        }
      }
    }
    return true;
  }

  private void clear(int length) {
    int bits = Math.min(MAX_TABLE_BITS, BitPacking.width(length));
    hashShift = Long.SIZE - bits;
    Arrays.fill(table, 0, Math.min(table.length, (1 << bits) + MAX_LENGTH), NO_ENTRY);
    size = 0;
    position = 0;
    entryText.setSize(0);
  }

  /** Bytes below this separate words: white space, or where that is rare, punctuation too. */
  private static byte separatorBound(byte[] text) {
    int spaces = 0;
    for (int i = 0; i < BLOCK; i++) {
      spaces += (((text[i] & 0xFF) ^ ' ') - 1) >>> 31;
    }
    return (byte) (spaces >= BLOCK / 20 ? ' ' + 1 : '0');
  }

  /** The JIT turns this into vector instructions. */
  private static void markSeparators(byte[] text, int from, int to, byte bound, byte[] marks) {
    for (int i = from; i < to; i++) {
      marks[i] = (byte) ((text[i] - bound) & ~text[i] & END);
    }
  }

  /** Gives the next block of words their codes, and returns how many there are. */
  private int cut(byte[] text, byte[] marks, int length) {
    int words = 0;
    while (words < BLOCK && position < length) {
      int count = lookUp(text, marks, length, words);
      enter(text, missing >>> (Long.SIZE - count), words);
      words += count;
    }
    return words;
  }

  /**
   * Looks up as many words as {@link #missing} has bits, and returns how many. It changes no table:
   * a store whose address waits for a look-up can hold back all the loads after it.
   */
  private int lookUp(byte[] text, byte[] marks, int length, int from) {
    char[] slots = table;
    long[] known = keys;
    int[] found = blockPlaces;
    long[] block = codes;
    int shift = hashShift;
    int at = position;
    long unknown = 0;
    int word = from;
    for (; word < from + Long.SIZE && at < length; word++) {
      long ending = getLong(marks, at);
      int last = Long.numberOfTrailingZeros(ending | Long.MIN_VALUE) >>> 3;
      long key = getLong(text, at) & (ending ^ (ending - 1));
      int code = slots[slotOf(key, last, shift, slots)];
      long difference = known[code] ^ key;
      unknown = unknown >>> 1 | ((difference | -difference) & Long.MIN_VALUE);
      found[word] = at << LENGTH_BITS | last;
      block[word] = code;
      at += last + 1;
    }
    missing = unknown;
    position = at;
    return word - from;
  }

  /** Equal keys share a slot only if their words are equally long. */
  private static int slotOf(long key, int last, int shift, char[] slots) {
    return ((int) ((key * MIXER) >>> shift) + last) & (slots.length - 1);
  }

  /** Enters the words whose bits are set, unless one before them has just been entered. */
  private void enter(byte[] text, long unknown, int from) {
    byte[] entryBytes = entryText.reserve(Long.SIZE * MAX_LENGTH + ByteEncoding.PADDING);
    int entryEnd = entryText.size();
    int entries = size;
    for (; unknown != 0; unknown &= unknown - 1) {
      int word = from + Long.numberOfTrailingZeros(unknown);
      int place = blockPlaces[word];
      int last = place & (MAX_LENGTH - 1);
      long key = getLong(text, place >>> LENGTH_BITS) & -1L >>> (Byte.SIZE * (7 - last));
      int slot = slotOf(key, last, hashShift, table);
      int code = table[slot];
      if (keys[code] != key) {
        code = entries++;
        table[slot] = (char) code;
        keys[code] = key;
        places[code] = place;
        LittleEndian.putLong(entryBytes, entryEnd, key);
        entryEnd += last + 1;
      }
      codes[word] = code;
    }
    size = entries;
    entryText.setSize(entryEnd);
  }

  private static int lengthAt(int place) {
    return (place & (MAX_LENGTH - 1)) + 1;
  }

  /** Plays LZ4 on the end of the block: a word is free if it goes on with the match before it. */
  private void sample(byte[] text, WordForecast forecast, int weight) {
    int match = 0;
    int repeated = 0;
    int spent = 0;
    for (int i = BLOCK - SAMPLED_WORDS; i < BLOCK; i++) {
      int code = (int) codes[i];
      int length = lengthAt(places[code]);
      if (places[code] != blockPlaces[i]) {
        repeated += length;
        if ((getLong(text, match) ^ keys[code]) << (Long.SIZE - Byte.SIZE * length) != 0) {
          spent += Math.min(length, MATCH_BYTES);
          match = places[code] >>> LENGTH_BITS;
        }
        match += length;
      }
    }
    forecast.addSample(repeated, spent, weight);
  }

  private void packEntries(ByteSink out, Scratch scratch) {
    out.putUnsigned(size);
    long[] lengths = scratch.borrow(size);
    for (int code = 0; code < size; code++) {
      lengths[code] = lengthAt(places[code]);
    }
    out.putByte(LongEncoding.PACKED);
    BitPacking.pack(lengths, size, 1, LENGTH_BITS, out);
    scratch.giveBack();
    int encoding = out.size();
    out.putByte(ByteEncoding.SMALL_ALPHABET);
    if (!scratch.alphabet().pack(entryText.array(), entryText.size(), out, scratch)) {
      out.setSize(encoding);
      out.putByte(ByteEncoding.PLAIN);
      out.putBytes(entryText.array(), 0, entryText.size());
    }
  }
}
