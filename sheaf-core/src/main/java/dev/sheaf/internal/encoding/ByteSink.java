package dev.sheaf.internal.encoding;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing byte array that writes the format's numbers. */
public class ByteSink {
  /** The most that {@link #endSection} can describe. */
  public static final int MAX_SECTION = (1 << 21) - 1;

  private static final int SECTION_PREFIX = 3;
  private static final int MAX_VARINT = 10;

  private static final byte[] EMPTY = {};

  private byte[] array = EMPTY;
  private int size;
  private final int usualLimit;

  public ByteSink() {
    this(Integer.MAX_VALUE);
  }

  /** A sink that does not grow its array past {@code usualLimit} unless its content needs that. */
  public ByteSink(int usualLimit) {
    this.usualLimit = usualLimit;
  }

  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  /**
   * Sets the size: to truncate, or to include bytes that were written straight into reserved room.
   */
  public void setSize(int size) {
    this.size = size;
  }

  /** Returns the array, with room for {@code count} bytes after {@link #size}. */
  public byte[] reserve(int count) {
    if (array.length - size < count) {
      grow(size + count);
    }
    return array;
  }

  private void grow(int needed) {
    int roomy = Math.max(needed, 2 * array.length + 64);
    array = Arrays.copyOf(array, needed <= usualLimit ? Math.min(roomy, usualLimit) : roomy);
  }

  /** Drops the array and its content, if the array is longer than {@code capacity}. */
  public void shrinkTo(int capacity) {
    if (array.length > capacity) {
      array = EMPTY;
      size = 0;
    }
  }

  public void putByte(int value) {
    reserve(1)[size++] = (byte) value;
  }

  public void putInt(int value) {
    LittleEndian.putInt(reserve(Integer.BYTES), size, value);
    size += Integer.BYTES;
  }

  public void putLong(long value) {
    LittleEndian.putLong(reserve(Long.BYTES), size, value);
    size += Long.BYTES;
  }

  public void putBytes(byte[] bytes, int offset, int length) {
    System.arraycopy(bytes, offset, reserve(length), size, length);
    size += length;
  }

  public void putUnsigned(long value) {
    size = putUnsigned(reserve(MAX_VARINT), size, value);
  }

  /** Returns where the number ends. */
  public static int putUnsigned(byte[] bytes, int offset, long value) {
    while ((value & ~0x7FL) != 0) {
      bytes[offset++] = (byte) (value | 0x80);
      value >>>= 7;
    }
    bytes[offset] = (byte) value;
    return offset + 1;
  }

  /** Like {@link #putUnsigned}, with no loop for a number that is mostly small. */
  public static int putCount(byte[] bytes, int offset, int count) {
    if (count >>> 7 == 0) {
      bytes[offset] = (byte) count;
      return offset + 1;
    }
    if (count >>> 14 == 0) {
      LittleEndian.putChar(bytes, offset, (char) (count >> 7 << 8 | 0x80 | (count & 0x7F)));
      return offset + 2;
    }
    return putUnsigned(bytes, offset, count);
  }

  public void putSigned(long value) {
    putUnsigned(Zigzag.encode(value));
  }

  /** Writes the bytes after their length. */
  public void putSection(byte[] bytes, int length) {
    putUnsigned(length);
    putBytes(bytes, 0, length);
  }

  public void putSection(byte[] bytes) {
    putSection(bytes, bytes.length);
  }

  /** Writes a name or a path, as a section of UTF-8. */
  public void putName(String name) {
    putSection(name.getBytes(StandardCharsets.UTF_8));
  }

  /** How many bytes a section takes with its length. */
  public static int sectionLength(int content) {
    return content + (content < 1 << 7 ? 1 : content < 1 << 14 ? 2 : SECTION_PREFIX);
  }

  /** Starts bytes whose length is not yet known. Returns the mark for {@link #endSection}. */
  public int beginSection() {
    reserve(SECTION_PREFIX);
    return size += SECTION_PREFIX;
  }

  public void endSection(int mark) {
    int length = size - mark;
    if (length > MAX_SECTION) {
      throw new IllegalStateException("A section of " + length + " bytes is over the limit");
    }
    int start = putUnsigned(array, mark - SECTION_PREFIX, length);
    if (start != mark) {
      System.arraycopy(array, mark, array, start, length);
      size = start + length;
    }
  }

  /** Copies the content to an offset, and returns where it ends. */
  public int copyTo(byte[] target, int offset) {
    return copy(array, size, target, offset);
  }

  /** The same for the start of any array. A bulk copy costs a call, and a row's parts are tiny. */
  public static int copy(byte[] bytes, int length, byte[] target, int offset) {
    if (length > 1) {
      System.arraycopy(bytes, 0, target, offset, length);
    } else if (length == 1) {
      target[offset] = bytes[0];
    }
    return offset + length;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(array, size);
  }
}
