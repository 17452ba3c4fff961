package dev.sheaf.internal.encoding;

import static dev.sheaf.internal.encoding.Alphabet.ASCII_WIDTH;

import org.jspecify.annotations.Nullable;

/** Reads what {@link Alphabet} wrote, in groups of eight bytes. */
final class AlphabetReader implements PackedText {
  /** Once one group in this many has been asked for, the rest cost less if expanded together. */
  private static final int SPARSE_SHARE = 8;

  private final int length;
  private final int width;
  private final int groups;
  private final byte[] packed;
  private final int start;
  private final byte[] symbols;
  private final int symbolCount;
  private final byte[] text;

  /** For each patch, its position in the high bits and its byte in the lowest eight. */
  private final int[] patches;

  private int patchCount;

  /** Which groups are in place. Null until the first is asked for alone. */
  private boolean @Nullable [] expanded;

  private int expandedCount;

  /** Points {@code target} at where the text will stand, which is the start of the buffer. */
  AlphabetReader(ByteSource in, ByteSource target, ByteSink buffer, Scratch scratch) {
    length = in.getCount(2 * in.remaining());
    width = in.getCount(ASCII_WIDTH);
    if (width < Alphabet.MIN_WIDTH) {
      throw new MalformedException("text cannot be " + width + " bits wide");
    }
    groups = (length + 7) / 8;
    packed = in.array();
    start = in.take(groups * width);
    symbolCount = in.getCount(width == ASCII_WIDTH ? 0 : 1 << width);
    symbols = new byte[1 << width];
    System.arraycopy(packed, in.take(symbolCount), symbols, 0, symbolCount);
    text = buffer.reserve(8 * groups + ByteEncoding.PADDING);
    patches = new int[in.copy().getCount(Alphabet.maxPatches(length))];
    Patches.unpack(
        in,
        length,
        scratch,
        (at, value) -> patches[patchCount++] = at << Byte.SIZE | ((int) value & 0xFF));
    target.point(text, 0, length);
  }

  @Override
  public void expandAll() {
    if (expandedCount == groups) {
      return;
    }
    if (width == ASCII_WIDTH || length < 2 << (2 * width)) { // Too short to repay a table of pairs.
      unpack(0, groups);
    } else {
      unpackPairs(packed, start, groups, width, pairs(), text);
    }
    applyPatches();
    expandedCount = groups;
  }

  @Override
  public void expand(int from, int to) {
    ByteSource.checkCount(to, length);
    if (expandedCount == groups) {
      return;
    }
    int first = from / 8;
    int end = (to + 7) / 8;
    if (expandedCount + end - first > groups / SPARSE_SHARE) {
      expandAll();
      return;
    }
    if (expanded == null) {
      expanded = new boolean[groups];
      for (int patch : patches) {
        expandGroup((patch >>> Byte.SIZE) / 8, expanded);
      }
      applyPatches();
    }
    for (int group = first; group < end; group++) {
      expandGroup(group, expanded);
    }
  }

  private void expandGroup(int group, boolean[] done) {
    if (!done[group]) {
      done[group] = true;
      expandedCount++;
      unpack(group, group + 1);
    }
  }

  private void applyPatches() {
    for (int patch : patches) {
      text[patch >>> Byte.SIZE] = (byte) patch;
    }
  }

  private void unpack(int from, int to) {
    if (width == ASCII_WIDTH) {
      unpackAscii(packed, start + from * width, from, to, text);
    } else {
      unpackSingles(packed, start + from * width, from, to, width, symbols, text);
    }
  }

  private static void unpackAscii(byte[] packed, int at, int from, int to, byte[] text) {
    for (int group = from; group < to; group++, at += ASCII_WIDTH) {
      long bits = LittleEndian.getLong(packed, at); // The empty section follows the last.
      bits = (bits & 0x0FFF_FFFFL) | (bits << 4 & 0x0FFF_FFFF_0000_0000L);
      bits = (bits & 0x0000_3FFF_0000_3FFFL) | (bits << 2 & 0x3FFF_0000_3FFF_0000L);
      bits = (bits & 0x007F_007F_007F_007FL) | (bits << 1 & 0x7F00_7F00_7F00_7F00L);
      LittleEndian.putLong(text, 8 * group, bits);
    }
  }

  private static void unpackSingles(
      byte[] packed, int at, int from, int to, int width, byte[] symbols, byte[] text) {
    int last = symbols.length - 1;
    for (int group = from; group < to; group++, at += width) {
      long bits = BitPacking.wordAt(packed, at);
      long word = 0;
      for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE, bits >>>= width) {
        word |= (symbols[(int) bits & last] & 0xFFL) << shift;
      }
      LittleEndian.putLong(text, 8 * group, word);
    }
  }

  private char[] pairs() {
    char[] pairs = new char[1 << (2 * width)];
    for (int second = 0; second < symbolCount; second++) {
      for (int first = 0; first < symbolCount; first++) {
        pairs[second << width | first] =
            (char) (symbols[second] << Byte.SIZE | (symbols[first] & 0xFF));
      }
    }
    return pairs;
  }

  private static void unpackPairs(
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
