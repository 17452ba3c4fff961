package dev.sheaf.internal.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Stores a short string as a <i>head</i>, a number that gives its length and form, followed by its
 * bytes. The form is Latin-1 (<i>narrow</i>) if possible, UTF-8 if the text is mostly ASCII, and
 * otherwise raw UTF-16 units, which keep lone surrogates.
 */
public final class Text {
  /** The length from which a string is stored apart from its column. */
  public static final int LONG_LENGTH = 1024;

  public static final int NULL_HEAD = 0;
  public static final int LONG_HEAD = 1;
  private static final int NARROW_HEADS = 2;
  private static final int WIDE_HEADS = NARROW_HEADS + LONG_LENGTH;
  private static final int UTF8_HEADS = WIDE_HEADS + LONG_LENGTH;
  public static final int MAX_HEAD = UTF8_HEADS + LONG_LENGTH - 1;

  /**
   * The field that is zero in a compact string. Null unless {@code java.lang} is open, as in Spark.
   */
  private static final @Nullable VarHandle CODER = coder();

  /** Every narrow string of one character. */
  private static final String[] FLAGS = new String[1 << Byte.SIZE];

  static {
    for (char c = 0; c < FLAGS.length; c++) {
      FLAGS[c] = String.valueOf(c);
    }
  }

  private Text() {}

  private static @Nullable VarHandle coder() {
    try {
      return MethodHandles.privateLookupIn(String.class, MethodHandles.lookup())
          .findVarHandle(String.class, "coder", byte.class);
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }

  /** Whether the text is all Latin-1. */
  public static boolean isNarrow(String text) {
    return (CODER != null && (byte) CODER.get(text) == 0) || hasNoWideChar(text);
  }

  /** For a compact string the JIT mostly removes this loop, but not in every large method. */
  private static boolean hasNoWideChar(String text) {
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
    return isNarrow(text) ? narrowHead(text.length()) : headOfWide(text);
  }

  private static int headOfWide(String text) {
    int length = text.length();
    if (Math.min(text.charAt(length / 4), text.charAt(length / 2)) > 0xFF) {
      return WIDE_HEADS + length; // Most likely all in another script, so spare the count.
    }
    int mostBytes = Math.min(length + length / 3, LONG_LENGTH - 1);
    int bytes = length;
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      if (c >= 0x80) {
        bytes += c < 0x800 || Character.isSurrogate(c) ? 1 : 2;
        if (bytes > mostBytes || isLoneSurrogate(text, i)) {
          return WIDE_HEADS + length;
        }
      }
    }
    return UTF8_HEADS + bytes;
  }

  /** Whether a char is an unpaired surrogate, which UTF-8 would silently replace. */
  public static boolean isLoneSurrogate(String text, int index) {
    char c = text.charAt(index);
    return Character.isHighSurrogate(c)
        ? index + 1 == text.length() || !Character.isLowSurrogate(text.charAt(index + 1))
        : Character.isLowSurrogate(c)
            && (index == 0 || !Character.isHighSurrogate(text.charAt(index - 1)));
  }

  static int narrowByteCount(int head) {
    int length = head - NARROW_HEADS;
    return length & ~(length >> 31);
  }

  public static int byteCount(int head) {
    if (head < WIDE_HEADS) {
      return narrowByteCount(head);
    }
    return head < UTF8_HEADS ? 2 * (head - WIDE_HEADS) : head - UTF8_HEADS;
  }

  /** The bytes that follow a range of heads. */
  public static int byteCount(long[] heads, int from, int to) {
    int total = 0;
    int union = 0;
    for (int i = from; i < to; i++) {
      int length = (int) heads[i] - NARROW_HEADS;
      total += length;
      union |= length;
    }
    if (union >= 0 && union < LONG_LENGTH) { // All are narrow, and none is null.
      return total;
    }
    total = 0;
    for (int i = from; i < to; i++) {
      total += byteCount((int) heads[i]);
    }
    return total;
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
    } else if (head >= UTF8_HEADS) {
      System.arraycopy(text.getBytes(UTF_8), 0, bytes, offset, head - UTF8_HEADS);
    } else {
      LittleEndian.wrap(bytes, offset, 2 * text.length()).asCharBuffer().put(text.toCharArray());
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
    if (head >= UTF8_HEADS) {
      int length = ByteSource.checkCount(head - UTF8_HEADS, LONG_LENGTH - 1);
      return new String(in.array(), in.take(length), length, UTF_8);
    }
    char[] chars = new char[ByteSource.checkCount((long) head - WIDE_HEADS, LONG_LENGTH - 1)];
    LittleEndian.wrap(in.array(), in.take(2 * chars.length), 2 * chars.length)
        .asCharBuffer()
        .get(chars);
    return new String(chars);
  }
}
