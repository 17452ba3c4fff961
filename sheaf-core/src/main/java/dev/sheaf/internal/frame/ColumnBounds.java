package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.Text;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.stats.BoundType;
import dev.sheaf.internal.stats.Statistics;
import dev.sheaf.internal.stats.ValueBounds;
import java.util.Arrays;
import java.util.Objects;

/** Finds the nulls and bounds of a field's column, in one pass before it is packed. */
public final class ColumnBounds {
  private ColumnBounds() {}

  /** Takes the column of a field of any kind but {@code CHAR} and {@code REFERENCE}. */
  public static Statistics.Field of(Sink column, Kind kind) {
    if (kind == Kind.STRING) {
      return ofStrings((StringSink) column);
    }
    return new Statistics.Field(
        0,
        switch (kind) {
          case DOUBLE -> ofDoubles(((DoubleSink) column).values, column.size);
          case FLOAT -> ofFloats(((LongSink) column).values, column.size);
          default -> ofLongs(((LongSink) column).values, column.size, kind);
        });
  }

  private static ValueBounds ofLongs(long[] values, int count, Kind kind) {
    long min = values[0];
    long max = min;
    for (int i = 1; i < count; i++) {
      long value = values[i];
      if (value < min) {
        min = value;
      }
      if (value > max) {
        max = value;
      }
    }
    return kind == Kind.BOOLEAN
        ? new ValueBounds(BoundType.BOOLEAN, count, min != 0, max != 0)
        : new ValueBounds(BoundType.INTEGER, count, min, max);
  }

  private static ValueBounds ofFloats(long[] bits, int count) {
    double[] values = new double[count];
    for (int i = 0; i < count; i++) {
      values[i] = Float.intBitsToFloat((int) bits[i]);
    }
    return ofDoubles(values, count);
  }

  private static ValueBounds ofDoubles(double[] values, int count) {
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    int nans = 0;
    for (int i = 0; i < count; i++) {
      double value = values[i];
      if (value < min) {
        min = value;
      }
      if (value > max) {
        max = value;
      }
      if (Double.isNaN(value)) {
        nans++;
      }
    }
    return new ValueBounds(
        BoundType.FLOATING, count, nans == count ? Double.NaN : min, nans > 0 ? Double.NaN : max);
  }

  /**
   * Compares Latin-1 text in place, as bytes. Long strings are in other columns, and are not
   * counted.
   */
  private static Statistics.Field ofStrings(StringSink column) {
    char[] heads = column.heads;
    byte[] bytes = column.bytes;
    Statistics.Field others = new Statistics.Field(0, null);
    int nulls = 0;
    int narrow = 0;
    int minAt = 0;
    int minLength = 0;
    long minKey = Long.MAX_VALUE;
    int maxAt = 0;
    int maxLength = 0;
    long maxKey = Long.MIN_VALUE;
    for (int i = 0, at = 0; i < column.size; i++) {
      int head = heads[i];
      int length = Text.byteCount(head);
      if (head == Text.narrowHead(length)) {
        long key = key(bytes, at, length);
        if (key <= minKey
            && (narrow == 0
                || key < minKey
                || compareTails(bytes, at, length, minAt, minLength) < 0)) {
          minKey = key;
          minAt = at;
          minLength = length;
        }
        if (key >= maxKey
            && (narrow == 0
                || key > maxKey
                || compareTails(bytes, at, length, maxAt, maxLength) > 0)) {
          maxKey = key;
          maxAt = at;
          maxLength = length;
        }
        narrow++;
      } else if (head == Text.NULL_HEAD) {
        nulls++;
      } else if (head != Text.LONG_HEAD) {
        String text = text(head, bytes, at);
        others =
            others.plus(new Statistics.Field(0, new ValueBounds(BoundType.STRING, 1, text, text)));
      }
      at += length;
    }
    String min = text(Text.narrowHead(minLength), bytes, minAt);
    String max = text(Text.narrowHead(maxLength), bytes, maxAt);
    return others.plus(
        new Statistics.Field(
            nulls, narrow == 0 ? null : new ValueBounds(BoundType.STRING, narrow, min, max)));
  }

  /** The first eight bytes, padded with zeros, as a number in the order of the strings. */
  private static long key(byte[] bytes, int at, int length) {
    long word = Long.reverseBytes(LittleEndian.getLong(bytes, at));
    return (length >= Long.BYTES ? word : word & ~(-1L >>> (Byte.SIZE * length))) ^ Long.MIN_VALUE;
  }

  /** Compares two strings whose keys are equal. */
  private static int compareTails(byte[] bytes, int at, int length, int otherAt, int otherLength) {
    if (length <= Long.BYTES || otherLength <= Long.BYTES) {
      return length - otherLength;
    }
    return Arrays.compareUnsigned(
        bytes, at + Long.BYTES, at + length, bytes, otherAt + Long.BYTES, otherAt + otherLength);
  }

  private static String text(int head, byte[] bytes, int at) {
    ByteSource in = new ByteSource();
    in.point(bytes, at, Text.byteCount(head));
    return Objects.requireNonNull(Text.get(head, in));
  }
}
