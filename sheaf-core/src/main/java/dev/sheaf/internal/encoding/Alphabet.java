package dev.sheaf.internal.encoding;

import java.util.Arrays;

/**
 * Packs text that uses few distinct bytes, such as numbers, hexadecimal ids and random words, into
 * four to six bits a byte. A general compressor is at its slowest on such text and gains little.
 */
final class Alphabet {
  private static final int MAX_WIDTH = 6;

  /** Shorter text does not repay the look at it. */
  private static final int MIN_LENGTH = 2048;

  private static final int UNKNOWN = 0x80;
  private static final int PROBED = 384;
  private static final int PROBE_BITS = 10;

  private final byte[] codes = new byte[256];
  private final byte[] symbols = new byte[256];
  private final int[] grams = new int[1 << PROBE_BITS];
  private int size;

  /** Packs the text if that suits it. The array must reach seven bytes past the text. */
  boolean pack(byte[] text, int length, ByteSink out) {
    if (length < MIN_LENGTH) {
      return false;
    }
    Arrays.fill(codes, (byte) UNKNOWN);
    size = 0;
    learn(text, 0, PROBED);
    if (size > 1 << MAX_WIDTH || repeatsItself(text, length)) { // Packing would hide the repeats.
      return false;
    }
    int start = out.size();
    for (int width = width(); width <= MAX_WIDTH; width = width()) {
      out.setSize(start);
      out.putByte(width);
      if (pack(text, length, width, out)) {
        out.putSection(symbols, size);
        return true;
      }
    }
    out.setSize(start);
    return false;
  }

  private int width() {
    return Math.max(4, BitPacking.width(size - 1L));
  }

  private void learn(byte[] text, int from, int to) {
    for (int i = from; i < to; i++) {
      if (codes[text[i] & 0xFF] == (byte) UNKNOWN && size < UNKNOWN) {
        symbols[size] = text[i];
        codes[text[i] & 0xFF] = (byte) size++;
      }
    }
  }

  /** Whether many runs of four bytes near the end stand near the start too. */
  private boolean repeatsItself(byte[] text, int length) {
    Arrays.fill(grams, 0);
    for (int i = 0; i < PROBED; i++) {
      int gram = LittleEndian.getInt(text, i);
      grams[slotOf(gram)] = gram;
    }
    int repeats = 0;
    for (int i = length - PROBED - Integer.BYTES; i < length - Integer.BYTES; i++) {
      int gram = LittleEndian.getInt(text, i);
      repeats += grams[slotOf(gram)] == gram ? 1 : 0;
    }
    return repeats > PROBED / 4;
  }

  private static int slotOf(int gram) {
    return (gram * 0x9E3779B1) >>> (Integer.SIZE - PROBE_BITS);
  }

  /** Returns false if new symbols outgrow the width. */
  private boolean pack(byte[] text, int length, int width, ByteSink out) {
    int groups = (length + 7) / 8;
    byte[] packed = out.reserve(groups * width + Long.BYTES);
    int start = out.size();
    Arrays.fill(text, length, 8 * groups, text[0]);
    for (int done = 0; done < groups; ) {
      done = packKnown(codes, text, done, groups, width, packed, start);
      if (done < groups) {
        learn(text, 8 * done, 8 * done + 8);
        if (size > 1 << width) {
          return false;
        }
      }
    }
    out.setSize(start + groups * width);
    return true;
  }

  /** Packs groups of eight bytes, and returns the first that has an unknown symbol. */
  private static int packKnown(
      byte[] codes, byte[] text, int from, int groups, int width, byte[] packed, int start) {
    for (int group = from; group < groups; group++) {
      long word = LittleEndian.getLong(text, 8 * group);
      // An unknown symbol's code is negative, and so turns the whole word negative.
      long bits = pair(codes, word >>> 48, width);
      bits = bits << (2 * width) | pair(codes, word >>> 32, width);
      bits = bits << (2 * width) | pair(codes, word >>> 16, width);
      bits = bits << (2 * width) | pair(codes, word, width);
      if (bits < 0) {
        return group;
      }
      LittleEndian.putLong(packed, start + group * width, bits);
    }
    return groups;
  }

  private static long pair(byte[] codes, long bytes, int width) {
    int last = codes.length - 1; // As a mask, it spares the bounds checks.
    return codes[(int) bytes & last] | codes[(int) (bytes >>> 8) & last] << width;
  }

  /** Returns the buffer's array, which starts with the text. */
  static byte[] unpack(ByteSource in, int length, ByteSink buffer) {
    int width = in.getCount(MAX_WIDTH);
    if (width < 4) {
      throw new MalformedException("text cannot be " + width + " bits wide");
    }
    int groups = (length + 7) / 8;
    int start = in.take(groups * width);
    int size = in.getCount(1 << width);
    int symbolsAt = in.take(size);
    byte[] packed = in.array();
    byte[] symbols = new byte[1 << width];
    System.arraycopy(packed, symbolsAt, symbols, 0, size);
    char[] pairs = new char[1 << (2 * width)];
    for (int second = 0; second < size; second++) {
      for (int first = 0; first < size; first++) {
        pairs[second << width | first] =
            (char) (symbols[second] << Byte.SIZE | (symbols[first] & 0xFF));
      }
    }
    byte[] text = buffer.reserve(8 * groups + StringEncoding.PADDING);
    unpackGroups(packed, start, groups, width, pairs, text);
    return text;
  }

  private static void unpackGroups(
      byte[] packed, int at, int groups, int width, char[] pairs, byte[] text) {
    int last = pairs.length - 1;
    int shift = 2 * width;
    for (int group = 0; group < groups; group++, at += width) {
      long bits = LittleEndian.getLong(packed, at); // The symbols and the checksum follow the last.
      long word = pairs[(int) bits & last];
      word |= (long) pairs[(int) (bits >>>= shift) & last] << 16;
      word |= (long) pairs[(int) (bits >>>= shift) & last] << 32;
      word |= (long) pairs[(int) (bits >>> shift) & last] << 48;
      LittleEndian.putLong(text, 8 * group, word);
    }
  }
}
