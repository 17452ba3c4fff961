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

  static int byteCount(int count, int width) {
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

    int done = width <= Byte.SIZE ? packEights(values, count, base, width, bytes, at) : 0;
    at += done / Byte.SIZE * width;
    int group = width <= MAX_PARTIAL_WIDTH / 4 ? 4 : width <= MAX_PARTIAL_WIDTH / 2 ? 2 : 1;
    long pending = 0;
    int pendingBits = 0;
    for (int i = done; i < count; ) {
      long word = values[i] - base;
      int taken = count - i >= group ? group : 1;
      if (taken > 1) {
        word |= (values[i + 1] - base) << width;
        if (taken > 2) {
          word |= ((values[i + 2] - base) | (values[i + 3] - base) << width) << (2 * width);
        }
      }
      i += taken;
      pending |= word << pendingBits;
      pendingBits += taken * width;
      LittleEndian.putLong(bytes, at, pending);
      at += pendingBits >>> 3;
      pending >>>= pendingBits & ~7;
      pendingBits &= 7;
    }
  }

  /** Eight narrow values fill whole bytes of one word. Returns how many values were packed. */
  private static int packEights(
      long[] values, int count, long base, int width, byte[] bytes, int at) {
    long bases = 0;
    for (int i = 0; i < 8; i++) {
      bases = (bases << width) + base;
    }
    int i = 0;
    for (; i < count - 7; i += 8, at += width) {
      long low = four(values, i, width);
      long high = four(values, i + 4, width);
      LittleEndian.putLong(bytes, at, low + (high << (4 * width)) - bases);
    }
    return i;
  }

  private static long four(long[] values, int i, int width) {
    return ((((((values[i + 3] << width) + values[i + 2]) << width) + values[i + 1]) << width)
        + values[i]);
  }

  static void unpack(ByteSource in, long[] values, int count) {
    long base = in.getSigned();
    int width = getWidth(in);
    byte[] bytes = in.array();
    int start = in.take(byteCount(count, width));

    // Values are cut from eight-byte loads, which must stay inside the array.
    long loadableBits = (bytes.length - start - 7L) * Byte.SIZE;
    int loadable = (int) Math.max(0, Math.min(count, loadableBits / width));
    int i =
        width <= Byte.SIZE
            ? unpackEights(bytes, start, values, loadable, base, width)
            : width <= MAX_PARTIAL_WIDTH / 4
                ? unpackFours(bytes, start, values, loadable, base, width)
                : 0;
    unpackOnes(bytes, start, values, i, loadable, base, width);
    for (i = loadable; i < count; i++) {
      values[i] = base + get(bytes, start, width, i);
    }
  }

  static void skip(ByteSource in, int count) {
    in.getSigned();
    in.take(byteCount(count, getWidth(in)));
  }

  static int getWidth(ByteSource in) {
    int width = in.getByte();
    if (width == 0 || (width > MAX_PARTIAL_WIDTH && width != Long.SIZE)) {
      throw new MalformedException("numbers cannot be " + width + " bits wide");
    }
    return width;
  }

  /** One value's offset from the base. */
  static long get(byte[] bytes, int start, int width, int index) {
    int bit = index * width;
    return (wordAt(bytes, start + (bit >>> 3)) >>> (bit & 7)) & (-1L >>> (Long.SIZE - width));
  }

  /** Eight bytes, with zeros for any past the array's end. */
  static long wordAt(byte[] bytes, int at) {
    return at <= bytes.length - Long.BYTES ? LittleEndian.getLong(bytes, at) : lastBytes(bytes, at);
  }

  /** Returns how many values were unpacked. */
  private static int unpackEights(
      byte[] bytes, int at, long[] values, int count, long base, int width) {
    long mask = (1L << width) - 1;
    int i = 0;
    for (; i < count - 7; i += 8, at += width) {
      long low = LittleEndian.getLong(bytes, at);
      long high = low >>> (4 * width);
      values[i] = base + (low & mask);
      values[i + 4] = base + (high & mask);
      values[i + 1] = base + ((low >>>= width) & mask);
      values[i + 5] = base + ((high >>>= width) & mask);
      values[i + 2] = base + ((low >>>= width) & mask);
      values[i + 6] = base + ((high >>>= width) & mask);
      values[i + 3] = base + ((low >>> width) & mask);
      values[i + 7] = base + ((high >>> width) & mask);
    }
    return i;
  }

  /** Returns how many values were unpacked. */
  private static int unpackFours(
      byte[] bytes, int start, long[] values, int count, long base, int width) {
    long mask = (1L << width) - 1;
    int i = 0;
    for (int bit = 0; i < count - 3; i += 4, bit += 4 * width) {
      long word = LittleEndian.getLong(bytes, start + (bit >>> 3)) >>> (bit & 7);
      values[i] = base + (word & mask);
      values[i + 1] = base + ((word >>>= width) & mask);
      values[i + 2] = base + ((word >>>= width) & mask);
      values[i + 3] = base + ((word >>> width) & mask);
    }
    return i;
  }

  private static void unpackOnes(
      byte[] bytes, int start, long[] values, int from, int to, long base, int width) {
    long mask = -1L >>> (Long.SIZE - width);
    for (int i = from, bit = from * width; i < to; i++, bit += width) {
      values[i] = base + ((LittleEndian.getLong(bytes, start + (bit >>> 3)) >>> (bit & 7)) & mask);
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
