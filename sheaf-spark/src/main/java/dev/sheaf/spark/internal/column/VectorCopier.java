package dev.sheaf.spark.internal.column;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.TypeKind;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Appends the values of one of Spark's vectors to a column. */
final class VectorCopier {
  /** Dictionary codes up to this many times the number of rows are worth a table. */
  private static final int CODES_PER_ROW = 4;

  private VectorCopier() {}

  /** Nested values are copied only from Spark's own vectors, which show where elements stand. */
  static boolean canCopy(ColumnVector vector, DataType type, Column column) {
    return (column.childCount() == 0 || vector instanceof WritableColumnVector)
        && canCopy(type, column);
  }

  private static boolean canCopy(DataType type, Column column) {
    return switch (column.kind()) {
      case ARRAY, MAP, STRUCT ->
          column.childCount() > 0
              && IntStream.range(0, column.childCount())
                  .allMatch(i -> canCopy(ColumnTypes.childType(type, column, i), column.child(i)));
      default -> column.childCount() == 0 && ColumnTypes.isKnownLeaf(ColumnTypes.stored(type));
    };
  }

  /**
   * Appends the rows from one index up to another.
   *
   * @param struct the column of which this one is a field, which has these rows already
   */
  static void copy(ColumnVector vector, int from, int to, Column column, @Nullable Column struct) {
    int first = column.extend(to - from);
    int shift = first - from;
    boolean hasNull = copyNulls(vector, from, column, first, struct);
    switch (column.kind()) {
      case STRUCT -> {
        for (int field = 0; field < column.childCount(); field++) {
          copy(vector.getChild(field), from, to, column.child(field), column);
        }
      }
      case ARRAY, MAP -> copyElements((WritableColumnVector) vector, from, to, column, shift);
      default -> {
        if (!(column.kind() == TypeKind.STRING && tryDictionary(vector, from, to, column, shift))) {
          copyRuns(vector, from, to, column, shift, hasNull);
        }
      }
    }
  }

  /** Returns whether any is null. The words of those are then zero. */
  private static boolean copyNulls(
      ColumnVector vector, int from, Column column, int first, @Nullable Column struct) {
    byte[] nulls = column.nulls();
    int end = column.size();
    boolean inherits = struct != null && struct.nullCount() > 0;
    if (struct != null && inherits) {
      System.arraycopy(struct.nulls(), first, nulls, first, end - first);
    } else {
      Arrays.fill(nulls, first, end, (byte) (column.kind() == TypeKind.NULL ? 1 : 0));
    }
    // Spark itself never asks a vector whether it has nulls, so only its own are sure to know.
    boolean full = vector instanceof WritableColumnVector && !vector.hasNull();
    if (full && !inherits && column.kind() != TypeKind.NULL) {
      return false;
    }
    int nullCount = 0;
    for (int i = first, row = from; i < end; i++, row++) {
      int isNull = nulls[i] != 0 || column.kind() == TypeKind.NULL || vector.isNullAt(row) ? 1 : 0;
      nulls[i] = (byte) isNull;
      nullCount += isNull;
    }
    column.addNullCount(nullCount);
    Arrays.fill(column.words(), first, end, 0);
    return nullCount > 0;
  }

  /** Copies the elements of as many arrays at once as stand end to end. */
  private static void copyElements(
      WritableColumnVector vector, int from, int to, Column column, int shift) {
    long[] spans = column.words();
    int total = column.child(0).size();
    int start = 0;
    int end = 0;
    for (int row = from; row < to; row++) {
      if (!column.isNull(row + shift)) {
        int length = vector.getArrayLength(row);
        if (length > 0 && vector.getArrayOffset(row) != end) {
          copyChildren(vector, start, end, column);
          start = vector.getArrayOffset(row);
          end = start;
        }
        spans[row + shift] = Column.span(total, length);
        total += length;
        end += length;
      }
    }
    copyChildren(vector, start, end, column);
  }

  private static void copyChildren(ColumnVector vector, int from, int to, Column column) {
    for (int child = 0; from < to && child < column.childCount(); child++) {
      copy(vector.getChild(child), from, to, column.child(child), null);
    }
  }

  /** Asks a dictionary for each string only once, as Parquet's makes a copy every time. */
  private static boolean tryDictionary(
      ColumnVector vector, int from, int to, Column column, int shift) {
    if (!(vector instanceof WritableColumnVector coded && coded.hasDictionary())) {
      return false;
    }
    WritableColumnVector ids = coded.getDictionaryIds();
    long[] words = column.words();
    byte[] nulls = column.nulls();
    int codeUnion = 0;
    for (int row = from; row < to; row++) {
      int code = ids.getDictId(row) & (nulls[row + shift] - 1);
      words[row + shift] = code;
      codeUnion |= code;
    }
    if (codeUnion / CODES_PER_ROW >= to - from) {
      return false;
    }
    long[] known = new long[codeUnion + 1];
    ByteSink sink = column.bytes().sink();
    int lengthUnion = 0;
    for (int row = from; row < to; row++) {
      if (nulls[row + shift] == 0) {
        int code = (int) words[row + shift];
        long span = known[code];
        if (span == 0) {
          span = append(vector.getUTF8String(row), sink);
          known[code] = span;
          lengthUnion |= Column.length(span);
        } else {
          span = repeat(span, lengthUnion, sink);
        }
        words[row + shift] = span;
      }
    }
    return true;
  }

  private static long repeat(long span, int lengthUnion, ByteSink sink) {
    int at = sink.size();
    int length = Column.length(span);
    int end = UnsafeLayout.checkSize((long) at + length);
    byte[] bytes = sink.reserve(length + Column.PADDING);
    UnsafeLayout.copy(bytes, span, bytes, at, lengthUnion);
    sink.setSize(end);
    return Column.span(at, length);
  }

  /** Only values that are there may be asked for: a null's dictionary code can be anything. */
  private static void copyRuns(
      ColumnVector vector, int from, int to, Column column, int shift, boolean hasNull) {
    byte[] nulls = column.nulls();
    for (int start = from, end; start < to; start = end + 1) {
      end = hasNull ? start : to;
      while (end < to && nulls[end + shift] == 0) {
        end++;
      }
      if (end > start) {
        copyRun(vector, start, end, column, shift);
      }
    }
  }

  private static void copyRun(ColumnVector vector, int from, int to, Column column, int shift) {
    long[] words = column.words();
    switch (readAs(vector, column)) {
      case BOOLEAN -> {
        for (int row = from; row < to; row++) {
          words[row + shift] = vector.getBoolean(row) ? 1 : 0;
        }
      }
      case BYTE -> {
        for (int row = from; row < to; row++) {
          words[row + shift] = vector.getByte(row);
        }
      }
      case SHORT -> {
        for (int row = from; row < to; row++) {
          words[row + shift] = vector.getShort(row);
        }
      }
      case INT, DATE, YEAR_MONTH_INTERVAL -> {
        for (int row = from; row < to; row++) {
          words[row + shift] = vector.getInt(row);
        }
      }
      case FLOAT -> {
        for (int row = from; row < to; row++) {
          words[row + shift] = Float.floatToRawIntBits(vector.getFloat(row));
        }
      }
      case DOUBLE -> {
        for (int row = from; row < to; row++) {
          words[row + shift] = Double.doubleToRawLongBits(vector.getDouble(row));
        }
      }
      case DECIMAL -> {
        int precision = column.type().precision();
        int scale = column.type().scale();
        for (int row = from; row < to; row++) {
          words[row + shift] = vector.getDecimal(row, precision, scale).toUnscaledLong();
        }
      }
      case STRING -> {
        for (int row = from; row < to; row++) {
          words[row + shift] = append(vector.getUTF8String(row), column.bytes().sink());
        }
      }
      case BINARY -> {
        for (int row = from; row < to; row++) {
          words[row + shift] =
              append(UTF8String.fromBytes(vector.getBinary(row)), column.bytes().sink());
        }
      }
      default -> {
        for (int row = from; row < to; row++) {
          words[row + shift] = vector.getLong(row);
        }
      }
    }
  }

  /** Spark's own vectors hold a decimal as an int or a long, which spares making an object. */
  private static TypeKind readAs(ColumnVector vector, Column column) {
    if (column.kind() == TypeKind.DECIMAL && vector instanceof WritableColumnVector) {
      return column.type().precision() <= Decimal.MAX_INT_DIGITS() ? TypeKind.INT : TypeKind.LONG;
    }
    return column.kind();
  }

  private static long append(UTF8String value, ByteSink sink) {
    int at = sink.size();
    int length = value.numBytes();
    int end = UnsafeLayout.checkSize((long) at + length);
    byte[] target = sink.reserve(length + Column.PADDING);
    if (value.getBaseObject() instanceof byte[] source) {
      int start = (int) (value.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET);
      System.arraycopy(source, start, target, at, length);
    } else {
      value.writeToMemory(target, Platform.BYTE_ARRAY_OFFSET + (long) at);
    }
    sink.setSize(end);
    return Column.span(at, length);
  }
}
