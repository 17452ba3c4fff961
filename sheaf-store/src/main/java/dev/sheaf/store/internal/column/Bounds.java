package dev.sheaf.store.internal.column;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import java.util.Arrays;

/** How many of a column's values are null, and between which {@link SortKeys} the others lie. */
public final class Bounds {
  private static final int MAX_KEY = 64;
  private static final byte[] NONE = {};

  private final int count;
  private final int nulls;
  private final byte[] lower;

  /** The upper bound. A value's key is cut to this length before it is compared with it. */
  private final byte[] upper;

  private Bounds(int count, int nulls, byte[] lower, byte[] upper) {
    this.count = count;
    this.nulls = nulls;
    this.lower = lower;
    this.upper = upper;
  }

  public static Bounds of(Column column) {
    try (SpareWords spare = SpareWords.borrow()) {
      return of(column, spare.atLeast(column.size()));
    }
  }

  private static Bounds of(Column column, long[] spare) {
    TypeKind kind = column.kind();
    int count = column.size();
    if (column.nullCount() == count || !SortKeys.exist(kind)) {
      return new Bounds(count, column.nullCount(), NONE, NONE);
    }
    long[] heads = SortKeys.heads(column, spare);
    Bounds bounds = ofHeads(column, heads, NONE);
    if (!SortKeys.areBytes(kind)) {
      return bounds;
    }
    // Strings are bounded by what they all start with, and up to eight bytes more.
    while (Arrays.equals(bounds.lower, bounds.upper)
        && bounds.upper.length < MAX_KEY
        && bounds.upper[bounds.upper.length - 1] != 0) {
      SortKeys.headsFrom(bounds.upper.length, column, heads);
      bounds = ofHeads(column, heads, bounds.upper);
    }
    int length = bounds.lower.length;
    while (length > 0 && bounds.lower[length - 1] == 0) { // These may only pad a short string.
      length--;
    }
    return new Bounds(count, bounds.nulls, Arrays.copyOf(bounds.lower, length), bounds.upper);
  }

  private static Bounds ofHeads(Column column, long[] heads, byte[] prefix) {
    byte[] nulls = column.nulls();
    int count = column.size();
    int first = 0;
    while (nulls[first] != 0) {
      first++;
    }
    long any = heads[first];
    long min = any;
    long max = any;
    for (int i = first; i < count; i++) {
      long head = any ^ ((heads[i] ^ any) & (nulls[i] - 1L));
      if (head < min) {
        min = head;
      } else if (head > max) {
        max = head;
      }
    }
    return new Bounds(count, column.nullCount(), join(prefix, min), join(prefix, max));
  }

  private static byte[] join(byte[] prefix, long head) {
    byte[] key = Arrays.copyOf(prefix, prefix.length + Long.BYTES);
    System.arraycopy(SortKeys.of(head), 0, key, prefix.length, Long.BYTES);
    return key;
  }

  /** The number of values, with the nulls. */
  public int count() {
    return count;
  }

  public int nulls() {
    return nulls;
  }

  byte[] lower() {
    return lower;
  }

  /** Whether a value may have this key or a greater one. */
  boolean mayReach(byte[] key) {
    int length = Math.min(key.length, upper.length);
    return Arrays.compareUnsigned(key, 0, length, upper, 0, upper.length) <= 0;
  }

  public void write(ByteSink out) {
    out.putUnsigned(count);
    out.putUnsigned(nulls);
    out.putSection(lower);
    int mismatch = Arrays.mismatch(lower, upper);
    int shared = mismatch < 0 ? lower.length : mismatch;
    out.putUnsigned(shared);
    out.putSection(Arrays.copyOfRange(upper, shared, upper.length));
  }

  public static Bounds read(ByteSource in) {
    int count = in.getCount(Column.MAX_SIZE);
    int nulls = in.getCount(count);
    byte[] lower = in.getSection();
    int shared = in.getCount(lower.length);
    byte[] rest = in.getSection();
    byte[] upper = Arrays.copyOf(lower, shared + rest.length);
    System.arraycopy(rest, 0, upper, shared, rest.length);
    return new Bounds(count, nulls, lower, upper);
  }
}
