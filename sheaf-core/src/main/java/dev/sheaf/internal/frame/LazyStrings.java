package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.PackedText;
import dev.sheaf.internal.encoding.Text;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The strings that stand end to end in a column, each built only when it is asked for. */
public final class LazyStrings {
  private static final int SPARSE_SHARE = 16;

  private final long[] heads;
  private final byte[] bytes;
  private final int[] offsets;
  private final ByteSource window = new ByteSource();
  private boolean hasLong;

  /** What puts the bytes in place, until they all are. */
  private @Nullable PackedText packed;

  LazyStrings(long[] heads, int count, ByteSource in, @Nullable PackedText packed) {
    this.packed = packed;
    this.heads = heads;
    offsets = new int[count + 1];
    int end = in.position();
    offsets[0] = end;
    for (int i = 0; i < count; i++) {
      int head = ByteSource.checkCount(heads[i], Text.MAX_HEAD);
      hasLong |= head == Text.LONG_HEAD;
      end += Text.byteCount(head);
      offsets[i + 1] = end;
    }
    bytes = in.array();
    in.take(end - in.position());
  }

  /** Says how many strings will be asked for. Many cost less if all are expanded at once. */
  public void expect(int count) {
    if (packed != null && count >= size() / SPARSE_SHARE) {
      packed.expandAll();
      packed = null;
    }
  }

  private void need(int from, int to) {
    if (packed != null) {
      packed.expand(from, to);
    }
  }

  public int size() {
    return offsets.length - 1;
  }

  public boolean isNull(int index) {
    return heads[index] == Text.NULL_HEAD;
  }

  /** Latin-1 text that a string may equal, or with {@code whole} false start with. */
  public static final class Pattern {
    private final String text;
    private final byte[] latin1;
    private final boolean whole;

    // Up to eight of the first bytes, and their bits.
    private final long first;
    private final long mask;

    public Pattern(String text, boolean whole) {
      this.text = text;
      this.whole = whole;
      latin1 = text.getBytes(StandardCharsets.ISO_8859_1);
      first = LittleEndian.getLong(Arrays.copyOf(latin1, Long.BYTES), 0);
      mask = latin1.length >= Long.BYTES ? -1 : (1L << (Byte.SIZE * latin1.length)) - 1;
    }
  }

  /** False for null. Most strings are ruled out by one comparison, whose result is predictable. */
  public boolean matches(int index, Pattern pattern) {
    int start = offsets[index];
    boolean differs =
        packed == null
            && heads[index] < Text.narrowHead(Text.LONG_LENGTH)
            && start <= bytes.length - Long.BYTES
            && (LittleEndian.getLong(bytes, start) & pattern.mask) != pattern.first;
    return !differs && matchesFully(index, pattern);
  }

  private boolean matchesFully(int index, Pattern pattern) {
    int start = offsets[index];
    int length = offsets[index + 1] - start;
    if (heads[index] != Text.narrowHead(length)) {
      String wide = pattern.whole ? null : get(index);
      return wide != null && wide.startsWith(pattern.text);
    }
    byte[] latin1 = pattern.latin1;
    if (pattern.whole ? length != latin1.length : length < latin1.length) {
      return false;
    }
    need(start, start + latin1.length);
    int last = latin1.length - 1;
    return (last < 0 || bytes[start + last] == latin1[last]) // Ids mostly differ at their ends.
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
    expect(size());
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
    need(offsets[index], offsets[index + 1]);
    window.point(bytes, offsets[index], offsets[index + 1] - offsets[index]);
    return Text.get((int) heads[index], window);
  }
}
