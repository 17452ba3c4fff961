package dev.sheaf.internal.encoding;

import org.jspecify.annotations.Nullable;

/** Packs a column of {@link Text}: as it stands, or as a dictionary and codes. */
public final class StringEncoding {
  /** Bytes that must follow the last string in its array, for whole-word loads. */
  public static final int PADDING = Long.BYTES;

  private static final int PLAIN = 0;
  private static final int DICTIONARY = 1;

  private StringEncoding() {}

  /** Packs one string or more, whose {@code length} bytes stand end to end. */
  public static void pack(
      char[] heads, int count, byte[] bytes, int length, ByteSink out, Scratch scratch) {
    long[] numbers = scratch.borrow(count);
    StringDictionary dictionary = scratch.dictionary;
    if (count > 3 && dictionary.build(heads, bytes, count, numbers)) {
      out.putByte(DICTIONARY);
      LongEncoding.pack(numbers, count, out, scratch);
      out.putUnsigned(dictionary.size());
      for (int code = 0; code < dictionary.size(); code++) {
        numbers[code] = dictionary.head(code);
      }
      LongEncoding.pack(numbers, dictionary.size(), out, scratch);
      for (int code = 0; code < dictionary.size(); code++) {
        out.putBytes(bytes, dictionary.offset(code), Text.byteCount(dictionary.head(code)));
      }
    } else {
      out.putByte(PLAIN);
      for (int i = 0; i < count; i++) {
        numbers[i] = heads[i];
      }
      LongEncoding.pack(numbers, count, out, scratch);
      out.putBytes(bytes, 0, length);
    }
    scratch.giveBack();
  }

  /**
   * Returns the dictionary, with its codes in {@code numbers}. For a plain column it returns null,
   * with the heads in {@code numbers}, and leaves {@code in} at the strings' bytes.
   */
  public static @Nullable String @Nullable [] unpack(
      ByteSource in, long[] numbers, int count, Scratch scratch) {
    int encoding = in.getCount(DICTIONARY);
    LongEncoding.unpack(in, numbers, count, scratch);
    if (encoding == PLAIN) {
      return null;
    }
    @Nullable String[] entries = new String[in.getCount(count)];
    long[] heads = scratch.borrow(entries.length);
    LongEncoding.unpack(in, heads, entries.length, scratch);
    for (int i = 0; i < entries.length; i++) {
      entries[i] = Text.get((int) heads[i], in);
    }
    scratch.giveBack();
    return entries;
  }
}
