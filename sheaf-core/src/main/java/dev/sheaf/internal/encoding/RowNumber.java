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
    long zigzag = Zigzag.encode(number);
    if (zigzag >>> 56 != 0) {
      bytes[at] = 0;
      LittleEndian.putLong(bytes, at + 1, zigzag);
      return at + MAX_LENGTH;
    }
    int more = bytesAfterFirst(zigzag);
    LittleEndian.putLong(bytes, at, (2 * zigzag + 1) << more);
    return at + more + 1;
  }

  private static int bytesAfterFirst(long zigzag) {
    return ((63 - Long.numberOfLeadingZeros(zigzag | 1)) * 37) >> 8; // Divides by 7.
  }

  /** Reads the word that ends with the number, so seven bytes of the array must precede it. */
  public static long get(ByteSource in) {
    byte[] bytes = in.array();
    int length = lengthAt(bytes, in.position());
    return Zigzag.decode(zigzagBefore(bytes, in.take(length) + length, length));
  }

  /**
   * Reads all that is left into an array from an index on, and returns the index after the last.
   * Refuses a number that {@link #put} would write shorter.
   */
  public static int getAll(ByteSource in, long[] numbers, int index) {
    byte[] bytes = in.array();
    int at = in.take(in.remaining());
    int end = in.position();
    while (at < end) {
      int length = lengthAt(bytes, at);
      at += length;
      long zigzag = zigzagBefore(bytes, Math.min(at, end), length);
      if (at > end || (zigzag | 1) >>> (7 * (length - 1)) == 0) {
        throw new MalformedException("a number is cut off, or longer than it needs to be");
      }
      numbers[index++] = Zigzag.decode(zigzag);
    }
    return index;
  }

  private static int lengthAt(byte[] bytes, int at) {
    return Integer.numberOfTrailingZeros(bytes[at] | 0x100) + 1;
  }

  private static long zigzagBefore(byte[] bytes, int end, int length) {
    long word = LittleEndian.getLong(bytes, end - Long.BYTES);
    return length == MAX_LENGTH ? word : word >>> (Long.SIZE - 7 * length);
  }
}
