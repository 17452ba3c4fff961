package dev.sheaf.internal.encoding;

import org.jspecify.annotations.Nullable;

/**
 * Random access to packed integers, for a reader that needs too few of them to unpack the column.
 */
public final class PackedView {
  private final byte[] bytes;
  private final long base;
  private final long factor;
  private final int width;
  private final int start;

  private PackedView(ByteSource in, int count, boolean constant, long offset, long factor) {
    this.factor = factor;
    bytes = in.array();
    base = offset + factor * in.getSigned();
    width = constant ? 0 : BitPacking.getWidth(in);
    start = in.take(BitPacking.byteCount(count, width));
  }

  /**
   * Passes over encoded integers. Returns null, with the source left anywhere, if their encoding
   * has no fixed position for each.
   */
  public static @Nullable PackedView of(ByteSource in, int count) {
    int encoding = in.getByte();
    long offset = 0;
    long factor = 1;
    if (encoding == LongEncoding.SCALED) {
      offset = in.getSigned();
      factor = in.getUnsigned();
      encoding = in.getByte();
    }
    return encoding == LongEncoding.CONSTANT || encoding == LongEncoding.PACKED
        ? new PackedView(in, count, encoding == LongEncoding.CONSTANT, offset, factor)
        : null;
  }

  public boolean isConstant() {
    return width == 0;
  }

  public long get(int index) {
    return width == 0 ? base : base + factor * BitPacking.get(bytes, start, width, index);
  }
}
