package dev.sheaf.internal.encoding;

/** Numbers as fixed-width offsets from a base, least significant bit first. */
final class BitPacking {
  /** A wider value could straddle nine bytes, so it is stored whole. */
  private static final int MAX_PARTIAL_WIDTH = 56;

  private BitPacking() {}

  /** The width that holds every offset up to the unsigned {@code range}. */
  static int width(long range) {
    int width = Long.SIZE - Long.numberOfLeadingZeros(range);
    return width > MAX_PARTIAL_WIDTH ? Long.SIZE : width;
  }

  private static int byteCount(int count, int width) {
    return (int) (((long) count * width + 7) >>> 3);
  }

  static void pack(long[] values, int count, long base, int width, ByteSink out) {
    out.putSigned(base);
    out.putByte(width);
    int length = byteCount(count, width);
    byte[] bytes = out.reserve(length + Long.BYTES);
    int at = out.size();
    out.setSize(at + length);
    if (width == Long.SIZE) {
      for (int i = 0; i < count; i++) {
        LittleEndian.putLong(bytes, at + i * Long.BYTES, values[i] - base);
      }
      return;
    }

    long pending = 0;
    int pendingBits = 0;
    int i = 0;
    if (width <= MAX_PARTIAL_WIDTH / 4) {
      for (; i < count - 3; i += 4) {
        long low = (values[i] - base) | (values[i + 1] - base) << width;
        long high = (values[i + 2] - base) | (values[i + 3] - base) << width;
        pending |= (low | high << (2 * width)) << pendingBits;
        pendingBits += 4 * width;
        LittleEndian.putLong(bytes, at, pending);
        at += pendingBits >>> 3;
        pending >>>= pendingBits & ~7;
        pendingBits &= 7;
      }
    }
    for (; i < count; i++) {
      pending |= (values[i] - base) << pendingBits;
      pendingBits += width;
      LittleEndian.putLong(bytes, at, pending);
      at += pendingBits >>> 3;
      pending >>>= pendingBits & ~7;
      pendingBits &= 7;
    }
  }

  static void unpack(ByteSource in, long[] values, int count) {
    long base = in.getSigned();
    int width = in.getByte();
    if (width == 0 || (width > MAX_PARTIAL_WIDTH && width != Long.SIZE)) {
      throw new MalformedException("numbers cannot be " + width + " bits wide");
    }
    byte[] bytes = in.array();
    int start = in.take(byteCount(count, width));
    long mask = -1L >>> (Long.SIZE - width);

    // Values are cut from eight-byte loads, which must stay inside the array.
    long loadableBits = (bytes.length - start - 7L) * Byte.SIZE;
    int loadable = (int) Math.max(0, Math.min(count, loadableBits / width));
    int i = 0;
    int bit = 0;
    if (width <= MAX_PARTIAL_WIDTH / 4) {
      for (; i < loadable - 3; i += 4, bit += 4 * width) {
        long word = LittleEndian.getLong(bytes, start + (bit >>> 3)) >>> (bit & 7);
        values[i] = base + (word & mask);
        values[i + 1] = base + ((word >>>= width) & mask);
        values[i + 2] = base + ((word >>>= width) & mask);
        values[i + 3] = base + ((word >>> width) & mask);
      }
    }
    for (; i < loadable; i++, bit += width) {
      values[i] = base + ((LittleEndian.getLong(bytes, start + (bit >>> 3)) >>> (bit & 7)) & mask);
    }
    for (; i < count; i++, bit += width) {
      values[i] = base + ((lastBytes(bytes, start + (bit >>> 3)) >>> (bit & 7)) & mask);
    }
  }

  private static long lastBytes(byte[] bytes, int offset) {
    long word = 0;
    for (int i = 0; i < Long.BYTES && offset + i < bytes.length; i++) {
      word |= (bytes[offset + i] & 0xFFL) << (Byte.SIZE * i);
    }
    return word;
  }
}
