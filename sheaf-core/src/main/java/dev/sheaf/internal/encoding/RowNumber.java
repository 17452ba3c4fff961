package dev.sheaf.internal.encoding;

/**
 * The form of an integer in a row frame. It is as short as a varint, but its first byte gives its
 * length, so that it moves as one word and no branch depends on that length.
 */
public final class RowNumber {
  /** The room that {@link #put} needs, whatever the number. */
  public static final int MAX_LENGTH = 1 + Long.BYTES;

  private RowNumber() {}

  /** Returns where the number ends. */
  public static int put(byte[] bytes, int at, long number) {
    long zigzag = zigzag(number);
    if (zigzag >>> 56 != 0) {
      bytes[at] = 0;
      LittleEndian.putLong(bytes, at + 1, zigzag);
      return at + MAX_LENGTH;
    }
    int more = bytesAfterFirst(zigzag);
    LittleEndian.putLong(bytes, at, (2 * zigzag + 1) << more);
    return at + more + 1;
  }

  /** The length that {@link #put} gives a number. */
  public static int lengthOf(long number) {
    return Math.min(1 + bytesAfterFirst(zigzag(number)), MAX_LENGTH);
  }

  private static long zigzag(long number) {
    return (number << 1) ^ (number >> 63);
  }

  private static int bytesAfterFirst(long zigzag) {
    return ((63 - Long.numberOfLeadingZeros(zigzag | 1)) * 37) >> 8; // Divides by 7.
  }

  /** Reads the word that ends with the number, so seven bytes of the array must precede it. */
  public static long get(ByteSource in) {
    byte[] bytes = in.array();
    int length = Integer.numberOfTrailingZeros(bytes[in.position()] | 0x100) + 1;
    long word = LittleEndian.getLong(bytes, in.take(length) + length - Long.BYTES);
    long zigzag = length == MAX_LENGTH ? word : word >>> (Long.SIZE - 7 * length);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }
}
