package dev.sheaf.internal.encoding;

import java.util.Arrays;

/**
 * Packs text that uses few distinct bytes, such as numbers, hexadecimal ids and random words, into
 * four to seven bits a byte. A general compressor is at its slowest on such text and gains little.
 * Rare bytes that find no room in the alphabet are patched in.
 */
final class Alphabet {
  static final int MIN_WIDTH = 4;

  /** At this width a byte of ASCII is its own code. */
  static final int ASCII_WIDTH = 7;

  private static final long TOP_BITS = 0x8080_8080_8080_8080L;

  /**
   * How much larger than a compressor's output the packed text may be, since packing takes a third
   * of the time.
   */
  private static final double ALLOWANCE = 1.07;

  private static final int UNKNOWN = 0x80;
  private static final int SAMPLED = 384;

  private final byte[] codes = new byte[256];
  private final byte[] symbols = new byte[256];
  private int size;

  /**
   * Whether packing at this width is about as small as a compressor that leaves the given share of
   * the text.
   */
  static boolean rivals(int width, double compressedShare) {
    return width <= ASCII_WIDTH && width <= ALLOWANCE * compressedShare * Byte.SIZE;
  }

  /** Starts a new alphabet from the start of a text, and returns how many bits a byte takes. */
  int sample(byte[] text) {
    Arrays.fill(codes, (byte) UNKNOWN);
    size = 0;
    for (int i = 0; i < SAMPLED; i++) {
      if (learn(text[i], UNKNOWN) < 0) {
        return Byte.SIZE;
      }
    }
    return width();
  }

  /**
   * Packs a text like the sampled one in a width that {@link #rivals} the compressor, or gives up
   * with part of it written. The array must reach seven bytes past the text.
   */
  boolean pack(byte[] text, int length, double compressedShare, ByteSink out, Scratch scratch) {
    int start = out.size();
    for (int width = width(); rivals(width, compressedShare); width++) {
      out.setSize(start);
      out.putUnsigned(length);
      out.putByte(width);
      long[] positions = scratch.borrow(maxPatches(length) + Long.BYTES);
      long[] patches = scratch.borrow(maxPatches(length) + Long.BYTES);
      int count = pack(text, length, width, positions, out);
      if (count >= 0) {
        out.putSection(symbols, width == ASCII_WIDTH ? 0 : size);
        for (int i = 0; i < count; i++) {
          patches[i] = text[(int) positions[i]] & 0xFF;
        }
        Patches.pack(positions, patches, count, out, scratch);
      }
      scratch.giveBack();
      scratch.giveBack();
      if (count >= 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * The most patches worth making: each takes three bytes, and as much time as packing fifty bytes.
   */
  static int maxPatches(int length) {
    return 16 + length / 64;
  }

  private int width() {
    return Math.max(MIN_WIDTH, BitPacking.width(size - 1L));
  }

  /** Returns the symbol's code, which is negative if there is no room for it. */
  private int learn(byte symbol, int capacity) {
    if (codes[symbol & 0xFF] < 0 && size < capacity) {
      symbols[size] = symbol;
      codes[symbol & 0xFF] = (byte) size++;
    }
    return codes[symbol & 0xFF];
  }

  /** Returns how many positions need a patch, or -1 if too many do. */
  private int pack(byte[] text, int length, int width, long[] positions, ByteSink out) {
    int groups = (length + 7) / 8;
    byte[] packed = out.reserve(groups * width + Long.BYTES);
    int start = out.size();
    Arrays.fill(text, length, 8 * groups, width == ASCII_WIDTH ? 0 : symbols[0]);
    int patches = 0;
    for (int group = 0; ; group++) {
      group =
          width == ASCII_WIDTH
              ? packAscii(text, group, groups, packed, start)
              : packKnown(codes, text, group, groups, width, packed, start);
      if (group == groups) {
        break;
      }
      long bits = 0;
      for (int i = 0, at = 8 * group; i < 8; i++, at++) {
        int code = width == ASCII_WIDTH ? text[at] : learn(text[at], 1 << width);
        if (code >= 0) {
          bits |= (long) code << (i * width);
        } else {
          positions[patches++] = at;
        }
      }
      if (patches > maxPatches(8 * group)) {
        return -1;
      }
      LittleEndian.putLong(packed, start + group * width, bits);
    }
    out.setSize(start + groups * width);
    return patches;
  }

  /** Packs groups of eight bytes, and returns the first that has an unknown symbol. */
  private static int packKnown(
      byte[] codes, byte[] text, int from, int groups, int width, byte[] packed, int start) {
    int to = start + from * width;
    for (int at = 8 * from; at < 8 * groups; at += 8, to += width) {
      // An unknown symbol's code is negative, and so turns the whole word negative.
      long bits =
          (long) four(codes, text, at + 4, width) << (4 * width) | four(codes, text, at, width);
      if (bits < 0) {
        return at / 8;
      }
      LittleEndian.putLong(packed, to, bits);
    }
    return groups;
  }

  /** The same for ASCII: it closes the gaps between bytes, then pairs, and then fours. */
  private static int packAscii(byte[] text, int from, int groups, byte[] packed, int start) {
    for (int group = from; group < groups; group++) {
      long bits = LittleEndian.getLong(text, 8 * group);
      if ((bits & TOP_BITS) != 0) {
        return group;
      }
      bits = (bits & 0x007F_007F_007F_007FL) | (bits & 0x7F00_7F00_7F00_7F00L) >>> 1;
      bits = (bits & 0x0000_3FFF_0000_3FFFL) | (bits & 0x3FFF_0000_3FFF_0000L) >>> 2;
      bits = (bits & 0x0FFF_FFFFL) | (bits >>> 32) << 28;
      LittleEndian.putLong(packed, start + group * ASCII_WIDTH, bits);
    }
    return groups;
  }

  private static int four(byte[] codes, byte[] text, int at, int width) {
    int bits = codes[text[at + 3] & 0xFF];
    bits = bits << width | codes[text[at + 2] & 0xFF];
    bits = bits << width | codes[text[at + 1] & 0xFF];
    return bits << width | codes[text[at] & 0xFF];
  }
}
