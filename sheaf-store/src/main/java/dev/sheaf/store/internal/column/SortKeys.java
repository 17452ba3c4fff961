package dev.sheaf.store.internal.column;

import dev.sheaf.internal.encoding.LittleEndian;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives values keys: strings of unsigned bytes that sort as SQL sorts the values. A string or
 * binary value is its own key, and a number's key has eight bytes. Loops use a key's <em>head</em>,
 * which is its first eight bytes as a long that sorts in the same way.
 */
public final class SortKeys {
  private static final long INFINITY = Double.doubleToLongBits(Double.POSITIVE_INFINITY);

  private SortKeys() {}

  static boolean exist(TypeKind kind) {
    return kind == TypeKind.WIDE_DECIMAL
        || areBytes(kind)
        || kind.storage() == TypeKind.Storage.WORD;
  }

  static boolean areBytes(TypeKind kind) {
    return kind.storage() == TypeKind.Storage.BYTES;
  }

  /**
   * The key of an integer, or of a decimal's unscaled value. Wide decimals beyond the range of a
   * long share the keys of its two ends.
   */
  public static byte[] of(long value) {
    byte[] key = new byte[Long.BYTES];
    LittleEndian.putLong(key, 0, Long.reverseBytes(value ^ Long.MIN_VALUE));
    return key;
  }

  /** The key of a double or float. Both zeros have one key, and all NaNs have the greatest. */
  public static byte[] ofFraction(double value) {
    return of(fractionHead(Double.doubleToRawLongBits(value)));
  }

  /** The least key above all that start with a prefix, if there is one. */
  public static byte @Nullable [] afterPrefix(byte[] prefix) {
    for (int last = prefix.length - 1; last >= 0; last--) {
      if (prefix[last] != -1) {
        byte[] key = Arrays.copyOf(prefix, last + 1);
        key[last]++;
        return key;
      }
    }
    return null;
  }

  /** The least key above a given one in a column of this kind, if there is one. */
  public static byte @Nullable [] after(byte[] key, TypeKind kind) {
    return areBytes(kind) ? Arrays.copyOf(key, key.length + 1) : afterPrefix(key);
  }

  static long head(byte[] key) {
    return head(Arrays.copyOf(key, Long.BYTES), 0, Long.BYTES);
  }

  private static long head(byte[] bytes, int start, int length) {
    // Two shifts, as one by all 64 bits would do nothing.
    int half = Byte.SIZE / 2 * Math.min(length, Long.BYTES);
    long word = Long.reverseBytes(LittleEndian.getLong(bytes, start));
    return (word & ~(-1L >>> half >>> half)) ^ Long.MIN_VALUE;
  }

  private static long fractionHead(long bits) {
    long magnitude = bits & Long.MAX_VALUE;
    long sign = bits >> 63;
    return magnitude > INFINITY ? Long.MAX_VALUE : (magnitude ^ sign) - sign;
  }

  /** Returns the heads of a column's values, in its own array or the spare one. */
  static long[] heads(Column column, long[] spare) {
    long[] words = column.words();
    int count = column.size();
    switch (column.kind()) {
      case STRING, BINARY -> headsFrom(0, column, spare);
      case DOUBLE -> {
        for (int i = 0; i < count; i++) {
          spare[i] = fractionHead(words[i]);
        }
      }
      case FLOAT -> {
        for (int i = 0; i < count; i++) {
          spare[i] = fractionHead(Double.doubleToRawLongBits(Float.intBitsToFloat((int) words[i])));
        }
      }
      case WIDE_DECIMAL -> {
        long[] low = column.child(0).words();
        long[] high = column.child(1).words();
        for (int i = 0; i < count; i++) {
          spare[i] = high[i] == 0 ? low[i] : (high[i] ^ (low[i] >> 63)) >> 63 ^ Long.MAX_VALUE;
        }
      }
      default -> {
        return words;
      }
    }
    return spare;
  }

  /** Finds the heads of what strings hold from an offset on. */
  static void headsFrom(int offset, Column strings, long[] heads) {
    long[] spans = strings.words();
    byte[] bytes = strings.bytes().array();
    for (int i = 0, count = strings.size(); i < count; i++) {
      int length = Column.length(spans[i]);
      int skipped = Math.min(offset, length);
      heads[i] = head(bytes, Column.start(spans[i]) + skipped, length - skipped);
    }
  }
}
