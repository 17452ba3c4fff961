package dev.sheaf.internal.encoding;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Packs a column of {@link Text}: as it stands, or as a dictionary and codes. Either way the bytes
 * of the strings come last, in a {@link ByteEncoding}.
 */
public final class StringEncoding {
  /** The code of a column with neither a dictionary nor packed bytes. */
  public static final int PLAIN = 0;

  /** In the encoding's code, the bit below the code of the bytes' encoding. */
  private static final int DICTIONARY = 1;

  /** The display name of each encoding, by its code. */
  public static final List<String> NAMES =
      List.of(
          "plain",
          "dictionary",
          "small alphabet",
          "dictionary in a small alphabet",
          "words",
          "dictionary in words");

  private StringEncoding() {}

  /**
   * Packs one string or more, whose {@code length} bytes stand end to end, before {@link
   * ByteEncoding#PADDING}. Returns how many of the last bytes written are text, which a compressor
   * may shrink.
   */
  public static int pack(
      char[] heads, int count, byte[] bytes, int length, ByteSink out, Scratch scratch) {
    int start = out.size();
    out.putByte(0);
    long[] codes = scratch.borrow(count);
    StringDictionary dictionary = scratch.dictionary();
    boolean repeats = count > 3 && dictionary.build(heads, bytes, length, count, codes);
    if (repeats) {
      LongEncoding.packCodes(codes, count, dictionary.size(), out, scratch);
      // From here on, the entries stand in for the strings.
      count = dictionary.size();
      out.putUnsigned(count);
      heads = new char[count];
      ByteSink entries = scratch.entryText;
      entries.setSize(0);
      for (int code = 0; code < count; code++) {
        heads[code] = (char) dictionary.head(code);
        entries.putBytes(bytes, dictionary.offset(code), Text.byteCount(heads[code]));
      }
      bytes = entries.reserve(ByteEncoding.PADDING);
      length = entries.size();
    }
    scratch.giveBack();
    LongEncoding.pack(heads, count, out, scratch);
    int encoding = ByteEncoding.pack(bytes, length, heads, count, out, scratch);
    out.array()[start] = (byte) (encoding << 1 | (repeats ? DICTIONARY : 0));
    return encoding == ByteEncoding.PLAIN ? length : 0;
  }

  /** Like {@link #pack}, but with no dictionary and no packing of the bytes. */
  public static void packPlain(
      char[] heads, int count, byte[] bytes, int length, ByteSink out, Scratch scratch) {
    out.putByte(PLAIN);
    LongEncoding.pack(heads, count, out, scratch);
    out.putBytes(bytes, 0, length);
  }

  /**
   * Points {@code text} at the strings' bytes. Returns the heads of the dictionary's entries, with
   * their codes in {@code numbers}; or null, with the heads of all strings in {@code numbers}.
   *
   * @param buffer holds those bytes if they do not stand in the column as they are
   */
  public static long @Nullable [] unpack(
      ByteSource in, long[] numbers, int count, ByteSource text, ByteSink buffer, Scratch scratch) {
    int encoding = in.getByte();
    LongEncoding.unpack(in, numbers, count, scratch);
    long[] entryHeads = isDictionary(encoding) ? unpackEntryHeads(in, count, scratch) : null;
    ByteEncoding.unpack(byteEncoding(encoding), in, text, buffer, scratch);
    return entryHeads;
  }

  /** Reads what stands between a dictionary's codes and its bytes. */
  public static long[] unpackEntryHeads(ByteSource in, int count, Scratch scratch) {
    long[] entryHeads = new long[in.getCount(count)];
    LongEncoding.unpack(in, entryHeads, entryHeads.length, scratch);
    return entryHeads;
  }

  /** The code of the {@link ByteEncoding} in a column with this encoding byte. */
  public static int byteEncoding(int encoding) {
    return encoding >> 1;
  }

  public static boolean isDictionary(int encoding) {
    return (encoding & DICTIONARY) != 0;
  }
}
