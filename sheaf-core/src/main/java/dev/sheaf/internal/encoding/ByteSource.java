package dev.sheaf.internal.encoding;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A window on a byte array that reads the format's numbers and never passes its own end. */
public final class ByteSource {
  private static final byte[] EMPTY = {};

  private byte[] array = EMPTY;
  private int position;
  private int limit;

  public ByteSource() {}

  public ByteSource(byte[] array) {
    point(array, 0, array.length);
  }

  public void point(byte[] array, int offset, int length) {
    if (this.array != array) { // Storing a reference costs a collector barrier.
      this.array = array;
    }
    position = offset;
    limit = offset + length;
  }

  /** Another window on what is unread. */
  public ByteSource copy() {
    ByteSource copy = new ByteSource();
    copy.point(array, position, remaining());
    return copy;
  }

  public void clear() {
    point(EMPTY, 0, 0);
  }

  public byte[] array() {
    return array;
  }

  /** Where in {@link #array} the unread bytes start. */
  public int position() {
    return position;
  }

  public int remaining() {
    return limit - position;
  }

  /** Passes over {@code count} bytes and returns where in {@link #array} they start. */
  public int take(int count) {
    int start = position;
    if (count < 0 || count > limit - start) {
      throw new MalformedException("a value runs past the end of its section");
    }
    position = start + count;
    return start;
  }

  /** Passes over the next byte if there is one, and it is this one. */
  public boolean takeIf(byte expected) {
    int at = position;
    if (at < limit && array[at] == expected) {
      position = at + 1;
      return true;
    }
    return false;
  }

  /** Passes over the next bytes if they are these. */
  public boolean takeIf(byte[] expected) {
    int end = position + expected.length;
    if (expected.length > remaining()
        || !Arrays.equals(array, position, end, expected, 0, expected.length)) {
      return false;
    }
    position = end;
    return true;
  }

  /** Passes over the next number if it is this one, and takes one or two bytes. */
  public boolean takeIfUnsigned(int expected) {
    if (expected < 0x80) {
      return takeIf((byte) expected);
    }
    int at = position;
    boolean found =
        at + 1 < limit && array[at] == (byte) (expected | 0x80) && array[at + 1] == expected >> 7;
    position = found ? at + 2 : at;
    return found;
  }

  public int getByte() {
    return array[take(1)] & 0xFF;
  }

  public int getInt() {
    return LittleEndian.getInt(array, take(Integer.BYTES));
  }

  public long getLong() {
    return LittleEndian.getLong(array, take(Long.BYTES));
  }

  public long getUnsigned() {
    byte first = array[take(1)];
    return first >= 0 ? first : getUnsignedAfter(first);
  }

  private long getUnsignedAfter(byte first) {
    long value = first & 0x7F;
    for (int shift = 7, at = position; shift < Long.SIZE && at < limit; shift += 7) {
      byte next = array[at++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        if (next == 0 || (shift == 63 && next > 1)) {
          break; // Each number has one form.
        }
        position = at;
        return value;
      }
    }
    throw new MalformedException("a number is malformed");
  }

  public long getSigned() {
    return Zigzag.decode(getUnsigned());
  }

  /** Reads an unsigned number that may not exceed {@code max}. */
  public int getCount(int max) {
    return checkCount(getUnsigned(), max);
  }

  /** Returns a length or index that came from the data, once it is known to be in range. */
  public static int checkCount(long count, int max) {
    if (count < 0 || count > max) {
      throw new MalformedException("the number " + count + " is outside 0 to " + max);
    }
    return (int) count;
  }

  /** Reads a length, and points {@code section} at that many following bytes. */
  public void getSection(ByteSource section) {
    int length = getCount(remaining());
    section.point(array, take(length), length);
  }

  /** Reads a length, and returns a copy of that many following bytes. */
  public byte[] getSection() {
    int length = getCount(remaining());
    int start = take(length);
    return Arrays.copyOfRange(array, start, start + length);
  }

  /** Reads what {@link ByteSink#putName} wrote. */
  public String getName() {
    return new String(getSection(), StandardCharsets.UTF_8);
  }

  /** Points {@code rest} at all that is unread. */
  public void getRest(ByteSource rest) {
    rest.point(array, position, remaining());
    position = limit;
  }
}
