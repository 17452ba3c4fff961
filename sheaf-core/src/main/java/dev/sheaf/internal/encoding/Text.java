package dev.sheaf.internal.encoding;

import org.jspecify.annotations.Nullable;

/**
 * A short string as a head, which gives its length and width, and bytes. Text is Latin-1 or raw
 * UTF-16 units: a charset would replace lone surrogates.
 */
public final class Text {
  /** The length from which a string is stored apart from its column. */
  public static final int LONG_LENGTH = 1024;

  public static final int NULL_HEAD = 0;
  public static final int LONG_HEAD = 1;
  private static final int NARROW_HEADS = 2;
  private static final int WIDE_HEADS = NARROW_HEADS + LONG_LENGTH;
  public static final int MAX_HEAD = WIDE_HEADS + LONG_LENGTH - 1;

  /** Every narrow string of one character. */
  private static final String[] FLAGS = new String[1 << Byte.SIZE];

  static {
    for (char c = 0; c < FLAGS.length; c++) {
      FLAGS[c] = String.valueOf(c);
    }
  }

  private Text() {}

  /** Costs next to nothing for a compact string, which the JIT knows cannot fail the test. */
  public static boolean isNarrow(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xFF) {
        return false;
      }
    }
    return true;
  }

  public static int narrowHead(int length) {
    return NARROW_HEADS + length;
  }

  public static int headOf(@Nullable String text) {
    if (text == null) {
      return NULL_HEAD;
    }
    if (text.length() >= LONG_LENGTH) {
      return LONG_HEAD;
    }
    return (isNarrow(text) ? NARROW_HEADS : WIDE_HEADS) + text.length();
  }

  static int narrowByteCount(int head) {
    int length = head - NARROW_HEADS;
    return length & ~(length >> 31);
  }

  public static int byteCount(int head) {
    return head < WIDE_HEADS ? narrowByteCount(head) : 2 * (head - WIDE_HEADS);
  }

  @SuppressWarnings("deprecation") // The one copy that needs no array in between.
  public static void putNarrow(String text, byte[] bytes, int offset) {
    if (text.length() == 1) { // Flags are common, and a copy costs a call.
      bytes[offset] = (byte) text.charAt(0);
    } else {
      text.getBytes(0, text.length(), bytes, offset);
    }
  }

  /** Writes the {@link #byteCount} bytes that follow the head. */
  public static void put(@Nullable String text, int head, byte[] bytes, int offset) {
    if (text == null || head == LONG_HEAD) {
      return;
    }
    if (head < WIDE_HEADS) {
      putNarrow(text, bytes, offset);
    } else {
      for (int i = 0; i < text.length(); i++) {
        LittleEndian.putChar(bytes, offset + 2 * i, text.charAt(i));
      }
    }
  }

  /** Reads the string for any head but {@link #LONG_HEAD}. */
  @SuppressWarnings("deprecation") // Small enough to inline, which the charset form is not.
  public static @Nullable String get(int head, ByteSource in) {
    if (head >= NARROW_HEADS && head < WIDE_HEADS) {
      int length = head - NARROW_HEADS;
      int start = in.take(length);
      return length == 1
          ? FLAGS[in.array()[start] & 0xFF]
          : new String(in.array(), 0, start, length);
    }
    return head == NULL_HEAD ? null : getWide(head, in);
  }

  private static String getWide(int head, ByteSource in) {
    char[] chars = new char[ByteSource.checkCount((long) head - WIDE_HEADS, LONG_LENGTH - 1)];
    int offset = in.take(2 * chars.length);
    byte[] bytes = in.array();
    for (int i = 0; i < chars.length; i++) {
      chars[i] = LittleEndian.getChar(bytes, offset + 2 * i);
    }
    return new String(chars);
  }
}
