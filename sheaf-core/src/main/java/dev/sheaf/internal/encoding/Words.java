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
  private static final long ENDS = 0x8080_8080_8080_8080L;
  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;

  private static final int SAMPLED_WORDS = 64;
  private static final int SAMPLE_INTERVAL = 8;

  /** What LZ4 spends on a match. */
  private static final int MATCH_BYTES = 3;

  private final char[] table = new char[1 << MAX_TABLE_BITS];

  /** Each entry's bytes, with zeros above them. */
  private final long[] keys = new long[MAX_ENTRIES + 1];

  /**
   * For each entry: its first offset in the text in the high bits, and its length less one in the
   * low bits.
   */
  private final int[] places = new int[MAX_ENTRIES];

  private final long[] codes = new long[BLOCK];
  private final ByteSink entryText = new ByteSink();

  /** For each byte of the text, {@link #END} if a word ends with it, and otherwise zero. */
  private final ByteSink ends = new ByteSink();

  private int hashShift;
  private int size;
  private int position;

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
    if (scratch.favoursScans) {
      int entries = out.size();
      packEntries(true, out, scratch);
      if (forecast.isSmallEnough(out.size() - start, entryText.size())) {
        return true;
      }
      out.setSize(entries);
    }
    packEntries(false, out, scratch);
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
        // Mark only a little at first, in case packing is given up.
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
      int known = size;
      int words = cut(text, marks, length);
      out.putByte(words - 1);
      out.putUnsigned(position - from);
      BitPacking.pack(codes, words, 0, Math.max(MIN_CODE_WIDTH, BitPacking.width(size - 1)), out);
      appendEntries(known);
      if (words == BLOCK && (Integer.bitCount(block) == 1 || block % SAMPLE_INTERVAL == 0)) {
        sample(text, forecast, Math.min((block + 1) / 2, SAMPLE_INTERVAL));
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

  /** Works on whole longs, so only the text's end may fall inside one. */
  private static void markSeparators(byte[] text, int from, int to, byte bound, byte[] marks) {
    long toEnd = ENDS - EACH_BYTE * bound;
    for (int at = from; at < to; at += Long.BYTES) {
      long bytes = getLong(text, at);
      LittleEndian.putLong(marks, at, ~(((bytes & ~ENDS) + toEnd) | bytes) & ENDS);
    }
  }

  /** Gives the next block of words their codes, and returns how many there are. */
  private int cut(byte[] text, byte[] marks, int length) {
    char[] slots = table;
    long[] known = keys;
    int[] firsts = places;
    long[] block = codes;
    int shift = hashShift;
    int entries = size;
    int at = position;
    int words = 0;
    for (; words < block.length && at < length; words++) {
      long ending = getLong(marks, at);
      int last = Long.numberOfTrailingZeros(ending | Long.MIN_VALUE) >>> 3;
      long key = getLong(text, at) & (ending ^ (ending - 1));
      // Equal keys share a slot only if their words are equally long.
      int slot = ((int) ((key * MIXER) >>> shift) + last) & (slots.length - 1);
      int code = slots[slot];
      long difference = known[code] ^ key;
      int missing = (int) ((difference | -difference) >> 63);
      known[entries] = key; // Every word is entered, but only a missing one is kept.
      firsts[entries] = at << LENGTH_BITS | last;
      code += (entries - code) & missing;
      entries -= missing;
      slots[slot] = (char) code;
      block[words] = code;
      at += last + 1;
    }
    size = entries;
    position = at;
    return words;
  }

  private int lengthOf(int code) {
    return (places[code] & (MAX_LENGTH - 1)) + 1;
  }

  private void appendEntries(int from) {
    byte[] bytes = entryText.reserve((size - from) * MAX_LENGTH + ByteEncoding.PADDING);
    int at = entryText.size();
    for (int code = from; code < size; code++) {
      LittleEndian.putLong(bytes, at, keys[code]);
      at += lengthOf(code);
    }
    entryText.setSize(at);
  }

  /**
   * Simulates LZ4 on the end of the block: a word costs nothing if it continues the previous match.
   */
  private void sample(byte[] text, WordForecast forecast, int weight) {
    int at = position;
    for (int i = BLOCK - SAMPLED_WORDS; i < BLOCK; i++) {
      at -= lengthOf((int) codes[i]);
    }
    int match = 0;
    int repeated = 0;
    int spent = 0;
    for (int i = BLOCK - SAMPLED_WORDS; i < BLOCK; i++) {
      int code = (int) codes[i];
      int length = lengthOf(code);
      int first = places[code] >>> LENGTH_BITS;
      if (first < at) {
        repeated += length;
        if ((getLong(text, match) ^ keys[code]) << (Long.SIZE - Byte.SIZE * length) != 0) {
          spent += Math.min(length, MATCH_BYTES);
          match = first;
        }
        match += length;
      }
      at += length;
    }
    forecast.addSample(repeated, spent, weight);
  }

  private void packEntries(boolean plain, ByteSink out, Scratch scratch) {
    out.putUnsigned(size);
    long[] lengths = scratch.borrow(size);
    for (int code = 0; code < size; code++) {
      lengths[code] = lengthOf(code);
    }
    out.putByte(LongEncoding.PACKED);
    BitPacking.pack(lengths, size, 1, LENGTH_BITS, out);
    scratch.giveBack();
    int encoding = out.size();
    out.putByte(ByteEncoding.SMALL_ALPHABET);
    if (plain || !scratch.alphabet().pack(entryText.array(), entryText.size(), 1, out, scratch)) {
      out.setSize(encoding);
      out.putByte(ByteEncoding.PLAIN);
      out.putBytes(entryText.array(), 0, entryText.size());
    }
  }
}
