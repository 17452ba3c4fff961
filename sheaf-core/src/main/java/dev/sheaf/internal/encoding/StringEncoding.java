package dev.sheaf.internal.encoding;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Packs a column of {@link Text}: as it stands, or as a dictionary and codes. */
public final class StringEncoding {
  /** Bytes that must follow the last string in its array, for whole-word loads. */
  public static final int PADDING = StringDictionary.SPAN;

  private static final int PLAIN = 0;
  private static final int DICTIONARY = 1;
  private static final int SMALL_ALPHABET = 2;

  /** What people are told each encoding is called, by its code. */
  public static final List<String> NAMES = List.of("plain", "dictionary", "small alphabet");

  private StringEncoding() {}

  /**
   * Packs one string or more, whose {@code length} bytes stand end to end. Returns how many of the
   * last bytes written are text, which a compressor may shrink.
   */
  public static int pack(
      char[] heads, int count, byte[] bytes, int length, ByteSink out, Scratch scratch) {
    long[] numbers = scratch.borrow(count);
    int text;
    StringDictionary dictionary = scratch.dictionary();
    if (count > 3 && dictionary.build(heads, bytes, length, count, numbers)) {
      out.putByte(DICTIONARY);
      LongEncoding.packCodes(numbers, count, dictionary.size(), out, scratch);
      out.putUnsigned(dictionary.size());
      for (int code = 0; code < dictionary.size(); code++) {
        numbers[code] = dictionary.head(code);
      }
      LongEncoding.pack(numbers, dictionary.size(), out, scratch);
      text = out.size();
      for (int code = 0; code < dictionary.size(); code++) {
        out.putBytes(bytes, dictionary.offset(code), Text.byteCount(dictionary.head(code)));
      }
    } else {
      int encoding = out.size();
      out.putByte(PLAIN);
      LongEncoding.pack(heads, count, out, scratch);
      text = out.size();
      out.putUnsigned(length);
      if (scratch.alphabet().pack(bytes, length, out)) {
        out.array()[encoding] = SMALL_ALPHABET;
        text = out.size();
      } else {
        out.setSize(text);
        out.putBytes(bytes, 0, length);
      }
    }
    scratch.giveBack();
    return out.size() - text;
  }

  /**
   * Points {@code text} at the strings' bytes. Returns the heads of the dictionary's entries, with
   * their codes in {@code numbers}; or null, with the heads of all strings in {@code numbers}.
   *
   * @param buffer holds those bytes if they do not stand in the column as they are
   */
  public static long @Nullable [] unpack(
      ByteSource in, long[] numbers, int count, ByteSource text, ByteSink buffer, Scratch scratch) {
    int encoding = in.getCount(SMALL_ALPHABET);
    LongEncoding.unpack(in, numbers, count, scratch);
    if (encoding == PLAIN) {
      in.getRest(text);
      return null;
    }
    if (encoding == SMALL_ALPHABET) {
      int length = in.getCount(2 * in.remaining());
      text.point(Alphabet.unpack(in, length, buffer), 0, length);
      return null;
    }
    return unpackEntries(in, count, text, scratch);
  }

  /** Reads what follows a dictionary's codes: it returns the heads, and points at the bytes. */
  public static long[] unpackEntries(ByteSource in, int count, ByteSource text, Scratch scratch) {
    long[] entryHeads = new long[in.getCount(count)];
    LongEncoding.unpack(in, entryHeads, entryHeads.length, scratch);
    in.getRest(text);
    return entryHeads;
  }

  /** Whether a column with this encoding byte holds its text as it was. */
  public static boolean leavesText(int encoding) {
    return encoding != SMALL_ALPHABET;
  }

  public static boolean isDictionary(int encoding) {
    return encoding == DICTIONARY;
  }
}
