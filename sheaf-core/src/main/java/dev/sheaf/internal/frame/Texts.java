package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.Text;
import org.jspecify.annotations.Nullable;

/** The strings that stand end to end in a column, each built only when it is asked for. */
public final class Texts {
  private final long[] heads;
  private final byte[] bytes;
  private final int[] offsets;
  private final ByteSource window = new ByteSource();
  private boolean hasLong;

  Texts(long[] heads, int count, ByteSource in) {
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

  public boolean isLong(int index) {
    return heads[index] == Text.LONG_HEAD;
  }

  /** Whether some string is too long to stand here, so that {@link #get} cannot give it. */
  public boolean hasLong() {
    return hasLong;
  }

  public @Nullable String get(int index) {
    window.point(bytes, offsets[index], offsets[index + 1] - offsets[index]);
    return Text.get((int) heads[index], window);
  }
}
