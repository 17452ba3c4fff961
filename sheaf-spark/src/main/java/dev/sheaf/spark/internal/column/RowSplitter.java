package dev.sheaf.spark.internal.column;

import static dev.sheaf.spark.internal.column.UnsafeLayout.getBit;
import static dev.sheaf.spark.internal.column.UnsafeLayout.getWord;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.TypeKind;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/**
 * Appends the fields of unsafe rows to columns. It copies rows until they fill the processor's
 * cache, and then takes them apart a column at a time, so that no loop depends on the schema.
 *
 * <p>A value of variable length first gets its span in the copied rows as its word. {@link #split}
 * then replaces that with what the column's kind stores.
 */
final class RowSplitter {
  private static final int MAX_ROWS = 512;
  private static final int MAX_BYTES = 128 << 10;
  private static final long START_BITS = -1L << Integer.SIZE;
  private static final byte[] NO_NULLS = new byte[MAX_ROWS];

  private final List<Column> columns;
  private final ByteSink rows = new ByteSink();
  private final long[] rowSpans = new long[MAX_ROWS];
  private int rowCount;

  RowSplitter(List<Column> columns) {
    this.columns = columns;
  }

  void add(UnsafeRow row) {
    int at = rows.size();
    int size = row.getSizeInBytes();
    byte[] bytes = rows.reserve(size + Column.PADDING);
    Platform.copyMemory(
        row.getBaseObject(),
        row.getBaseOffset(),
        bytes,
        Platform.BYTE_ARRAY_OFFSET + (long) at,
        size);
    rows.setSize(at + size);
    rowSpans[rowCount++] = Column.span(at, size);
    if (rowCount == MAX_ROWS || rows.size() >= MAX_BYTES) {
      flush();
    }
  }

  /** Moves the buffered rows into the columns. */
  void flush() {
    for (int field = 0; rowCount > 0 && field < columns.size(); field++) {
      Column column = columns.get(field);
      int first = readField(column, field, columns.size(), rowSpans, NO_NULLS, 0, rowCount);
      split(column, first);
    }
    rowCount = 0;
    rows.setSize(0);
  }

  void clear() {
    rowCount = 0;
    rows.setSize(0);
  }

  private static long totalLength(Column column, int first) {
    long[] spans = column.words();
    long total = 0;
    for (int i = first, end = column.size(); i < end; i++) {
      total += Column.length(spans[i]);
    }
    return total;
  }

  /** Appends one field of some rows or structs. Returns the index of the first value. */
  private int readField(
      Column column, int field, int fields, long[] structs, byte[] absent, int from, int count) {
    int slot = UnsafeLayout.nullBytes(fields) + field * Long.BYTES;
    // A null struct starts at zero, and what is read there is dropped.
    byte[] bytes = rows.reserve(Math.max(0, slot + Long.BYTES - rows.size()));
    int first = column.extend(count);
    long[] words = column.words();
    byte[] nulls = column.nulls();
    int unused = Long.SIZE - Byte.SIZE * column.kind().width();
    long relative = UnsafeLayout.isVariable(column.kind()) ? START_BITS : 0;
    int nullCount = 0;
    for (int i = 0; i < count; i++) {
      long struct = structs[from + i];
      int start = Column.start(struct);
      int isNull = absent[from + i] | getBit(bytes, start, field);
      long word = (getWord(bytes, start + slot) << unused >> unused) + (struct & relative);
      words[first + i] = word & (isNull - 1L);
      nulls[first + i] = (byte) isNull;
      nullCount += isNull;
    }
    column.addNullCount(nullCount);
    return first;
  }

  private void split(Column column, int first) {
    switch (column.kind()) {
      case STRING, BINARY -> copyBytes(rows.array(), column, first);
      case ARRAY, MAP -> splitElements(column, first);
      case STRUCT -> {
        int fields = column.childCount();
        int count = column.size() - first;
        for (int field = 0; field < fields; field++) {
          readField(
              column.child(field), field, fields, column.words(), column.nulls(), first, count);
          split(column.child(field), first);
        }
      }
      case WIDE_DECIMAL -> splitWideDecimals(column, first);
      case VARIANT -> splitVariants(column, first);
      case CALENDAR_INTERVAL, TIMESTAMP_NANOS, TIMESTAMP_NTZ_NANOS -> splitParts(column, first);
      default -> {}
    }
  }

  /** Gives the column the bytes that its spans from an index on refer to in the source. */
  static void copyBytes(byte[] source, Column column, int first) {
    long[] spans = column.words();
    byte[] nulls = column.nulls();
    int end = column.size();
    int union = UnsafeLayout.lengthUnion(spans, first, end);
    ByteSink sink = column.bytes().sink();
    int at = sink.size();
    int total = UnsafeLayout.checkSize(at + totalLength(column, first)) - at;
    byte[] target = sink.reserve(total + Column.PADDING);
    for (int i = first; i < end; i++) {
      long span = spans[i];
      UnsafeLayout.copy(source, span, target, at, union);
      spans[i] = Column.span(at, Column.length(span)) & (nulls[i] - 1L);
      at += Column.length(span);
    }
    sink.setSize(at);
  }

  private void splitElements(Column column, int first) {
    byte[] bytes = rows.array();
    long[] spans = column.words();
    Column elements = column.child(0);
    int firstElement = elements.size();
    boolean isMap = column.kind() == TypeKind.MAP;
    for (int i = first; i < column.size(); i++) {
      if (!column.isNull(i)) {
        int start = Column.start(spans[i]);
        int known = elements.size();
        if (isMap) {
          readArray(column.child(1), start + Long.BYTES + (int) getWord(bytes, start));
          start += Long.BYTES;
        }
        spans[i] = Column.span(known, readArray(elements, start));
      }
    }
    for (int child = 0; child < column.childCount(); child++) {
      split(column.child(child), firstElement);
    }
  }

  /** Appends an array's elements, and returns their number. */
  private int readArray(Column elements, int start) {
    byte[] bytes = rows.array();
    int count = (int) getWord(bytes, start);
    int first = elements.extend(count);
    long[] words = elements.words();
    byte[] nulls = elements.nulls();
    int width = elements.kind().width();
    int unused = Long.SIZE - Byte.SIZE * width;
    long base = UnsafeLayout.isVariable(elements.kind()) ? Column.span(start, 0) : 0;
    int at = start + Long.BYTES + UnsafeLayout.nullBytes(count);
    int nullCount = 0;
    for (int i = 0; i < count; i++, at += width) {
      int isNull = getBit(bytes, start + Long.BYTES, i);
      words[first + i] = ((getWord(bytes, at) << unused >> unused) + base) & (isNull - 1L);
      nulls[first + i] = (byte) isNull;
      nullCount += isNull;
    }
    elements.addNullCount(nullCount);
    return count;
  }

  /** Gives a part as many values as its column has, null where those are. Returns its words. */
  private static long[] extendPart(Column column, int part, int first) {
    Column child = column.child(part);
    int count = column.size() - first;
    child.extend(count);
    System.arraycopy(column.nulls(), first, child.nulls(), first, count);
    child.addNullCount(column.nullCount() - child.nullCount());
    return child.words();
  }

  /** Splits calendar intervals or nanosecond times, whose parts stand end to end. */
  private void splitParts(Column column, int first) {
    byte[] bytes = rows.array();
    for (int part = 0, offset = 0; part < column.childCount(); part++) {
      long[] words = extendPart(column, part, first);
      int width = column.child(part).kind().width();
      int unused = Long.SIZE - Byte.SIZE * width;
      for (int i = first; i < column.size(); i++) {
        int at = Column.start(column.words()[i]) + offset;
        words[i] = column.isNull(i) ? 0 : getWord(bytes, at) << unused >> unused;
      }
      offset += width;
    }
  }

  /** A wide decimal is as few big-endian bytes as its unscaled value needs. */
  private void splitWideDecimals(Column column, int first) {
    byte[] bytes = rows.array();
    long[] lows = extendPart(column, 0, first);
    long[] highs = extendPart(column, 1, first);
    for (int i = first; i < column.size(); i++) {
      int start = Column.start(column.words()[i]);
      int length = Column.length(column.words()[i]);
      // A shift counts modulo 64, so this is the first word or the part of one that is odd.
      long leading = Long.reverseBytes(getWord(bytes, start)) >> (-length * Byte.SIZE);
      if (length <= Long.BYTES) {
        lows[i] = length == 0 ? 0 : leading;
        highs[i] = 0;
      } else {
        lows[i] = Long.reverseBytes(getWord(bytes, start + length - Long.BYTES));
        highs[i] = leading ^ (lows[i] >> 63);
      }
    }
  }

  /** A variant is the length of its value in four bytes, the value, and the metadata. */
  private void splitVariants(Column column, int first) {
    long[] values = extendPart(column, 0, first);
    long[] metadata = extendPart(column, 1, first);
    for (int i = first; i < column.size(); i++) {
      values[i] = 0;
      metadata[i] = 0;
      if (!column.isNull(i)) {
        long span = column.words()[i];
        int length = (int) getWord(rows.array(), Column.start(span));
        int start = Column.start(span) + Integer.BYTES;
        values[i] = Column.span(start, length);
        metadata[i] = Column.span(start + length, Column.length(span) - Integer.BYTES - length);
      }
    }
    copyBytes(rows.array(), column.child(0), first);
    copyBytes(rows.array(), column.child(1), first);
  }
}
