package dev.sheaf.spark.internal.column;

import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.TypeKind;
import org.apache.spark.unsafe.Platform;

/**
 * The layout of Spark's unsafe rows, and unchecked access to their bytes.
 *
 * <p>A row or struct is a bit for each null, a word for each field, and then the values of variable
 * length, each padded with zeros to whole words. The word of such a value is its span, counted from
 * the row's start. An array is the same after a word for its length, but its elements take only
 * their own width. A map is the size of its array of keys, that array, and an array of values.
 */
final class UnsafeLayout {
  /** The room that a row keeps for a wide decimal, a calendar interval or a nanosecond time. */
  static final int RESERVED = 2 * Long.BYTES;

  private UnsafeLayout() {}

  static boolean isVariable(TypeKind kind) {
    return kind.storage() != TypeKind.Storage.WORD;
  }

  /** Whether a row keeps {@link #RESERVED} bytes for the value, even if it is null. */
  static boolean isReserved(TypeKind kind) {
    return kind.storage() == TypeKind.Storage.FIELDS
        && kind != TypeKind.STRUCT
        && kind != TypeKind.VARIANT;
  }

  static int nullBytes(int count) {
    return (count + Long.SIZE - 1) / Long.SIZE * Long.BYTES;
  }

  static int roundUp(int length) {
    return (length + Long.BYTES - 1) & -Long.BYTES;
  }

  static long getWord(byte[] bytes, int at) {
    return Platform.getLong(bytes, Platform.BYTE_ARRAY_OFFSET + (long) at);
  }

  static void putWord(byte[] bytes, int at, long word) {
    Platform.putLong(bytes, Platform.BYTE_ARRAY_OFFSET + (long) at, word);
  }

  /** One bit of the null bits that start at an offset. */
  static int getBit(byte[] bytes, int start, int index) {
    return Platform.getByte(bytes, Platform.BYTE_ARRAY_OFFSET + (long) start + (index >>> 3))
            >> (index & 7)
        & 1;
  }

  /** Has every bit that the length of any of the spans has. */
  static int lengthUnion(long[] spans, int from, int to) {
    long union = 0;
    for (int i = from; i < to; i++) {
      union |= spans[i];
    }
    return Column.length(union);
  }

  /**
   * Copies a value, and zeros up to a whole word. It may read and overwrite {@link Column#PADDING}
   * bytes past the value. It branches on the {@link #lengthUnion}, which can be predicted.
   */
  static void copy(byte[] from, long span, byte[] to, int at, int lengthUnion) {
    int start = Column.start(span);
    int length = Column.length(span);
    int whole = length & -Long.BYTES;
    if (lengthUnion >= Column.PADDING) {
      System.arraycopy(from, start, to, at, whole);
    } else if (lengthUnion >= 8) {
      putWord(to, at, getWord(from, start));
      if (lengthUnion >= 16) {
        copyTwoWords(from, start + 8, to, at + 8);
        if (lengthUnion >= 32) {
          copyTwoWords(from, start + 24, to, at + 24);
          copyTwoWords(from, start + 40, to, at + 40);
        }
      }
    }
    putWord(to, at + whole, getWord(from, start + whole) & ~(-1L << (length * Byte.SIZE)));
  }

  static void copyTwoWords(byte[] from, int start, byte[] to, int at) {
    putWord(to, at, getWord(from, start));
    putWord(to, at + Long.BYTES, getWord(from, start + Long.BYTES));
  }

  /** Returns a size that an array can have with room to spare, or throws. */
  static int checkSize(long size) {
    if (size > Column.MAX_SIZE) {
      throw new IllegalArgumentException("A column of one batch of rows needs over 2 GB");
    }
    return (int) size;
  }
}
