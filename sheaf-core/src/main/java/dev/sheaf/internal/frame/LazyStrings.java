package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.Text;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The strings that stand end to end in a column, each built only when it is asked for. */
public final class LazyStrings {
  private final long[] heads;
  private final byte[] bytes;
  private final int[] offsets;
  private final ByteSource window = new ByteSource();
  private boolean hasLong;

  LazyStrings(long[] heads, int count, ByteSource in) {
    this.heads = heads;
    offsets = new int[count + 1];
    int length = 0;
    for (int i = 0; i < count; i++) {
      int head = ByteSource.checkCount(heads[i], Text.MAX_HEAD);
      hasLong |= head == Text.LONG_HEAD;
      length += Text.byteCount(head);
      offsets[i + 1] = length;
    }
    bytes = in.array();
    int start = in.take(length);
    for (int i = 0; i <= count; i++) {
      offsets[i] += start;
    }
  }

  public int size() {
    return offsets.length - 1;
  }

  public boolean isNull(int index) {
    return heads[index] == Text.NULL_HEAD;
  }

  /** Whether a string is, or with {@code whole} false starts with, some Latin-1 text. */
  public boolean matches(int index, byte[] latin1, boolean whole) {
    int start = offsets[index];
    int length = offsets[index + 1] - start;
    if (heads[index] != Text.narrowHead(length)) {
      String wide = whole ? null : get(index);
      return wide != null && wide.startsWith(new String(latin1, StandardCharsets.ISO_8859_1));
    }
    int last = latin1.length - 1;
    return (whole ? length == latin1.length : length >= latin1.length)
        && (last < 0 || bytes[start + last] == latin1[last]) // Ids mostly differ at their ends.
        && Arrays.equals(bytes, start, start + latin1.length, latin1, 0, latin1.length);
  }

  public boolean isLong(int index) {
    return heads[index] == Text.LONG_HEAD;
  }

  /** Whether some string is too long to stand here, so that {@link #get} cannot give it. */
  public boolean hasLong() {
    return hasLong;
  }

  /** The array in which the strings stand if all are ASCII, and so UTF-8 as well; else null. */
  public byte @Nullable [] ascii() {
    int union = 0;
    for (int i = 0; i < size(); i++) {
      union |= heads[i] >= Text.narrowHead(Text.LONG_LENGTH) ? -1 : 0;
    }
    long words = union;
    int at = offsets[0];
    int end = offsets[size()];
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      words |= LittleEndian.getLong(bytes, at);
    }
    for (; at < end; at++) {
      words |= bytes[at];
    }
    return (words & 0x8080_8080_8080_8080L) == 0 ? bytes : null;
  }

  /** Where a string starts in that array, and the one before it ends. */
  public int start(int index) {
    return offsets[index];
  }

  public @Nullable String get(int index) {
    window.point(bytes, offsets[index], offsets[index + 1] - offsets[index]);
    return Text.get((int) heads[index], window);
  }
}
