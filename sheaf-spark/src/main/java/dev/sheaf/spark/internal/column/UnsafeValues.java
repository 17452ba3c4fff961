package dev.sheaf.spark.internal.column;

import static dev.sheaf.spark.internal.column.UnsafeLayout.RESERVED;
import static dev.sheaf.spark.internal.column.UnsafeLayout.putWord;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.TypeKind;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column's values as the words and bytes that an unsafe row or array holds for them. A nested
 * column is built from its leaves up, so that whatever holds a value only has to copy it.
 */
final class UnsafeValues {
  final Column column;
  final boolean isVariable;
  final boolean isReserved;

  /** Each value's word, or its span of {@link #bytes()}. Good until the column changes. */
  long[] words = {};

  int lengthUnion;

  /** The bytes that were built for values that have children. */
  private byte[] bytes = {};

  private final List<UnsafeValues> children;
  private final @Nullable StructWriter structs;
  private final ByteSink sink = new ByteSink();

  UnsafeValues(Column column) {
    this.column = column;
    isVariable = UnsafeLayout.isVariable(column.kind());
    isReserved = UnsafeLayout.isReserved(column.kind());
    children =
        IntStream.range(0, column.childCount())
            .mapToObj(i -> new UnsafeValues(column.child(i)))
            .toList();
    structs = column.kind() == TypeKind.STRUCT ? new StructWriter(children) : null;
  }

  /** Follows what the column now holds. */
  void build() {
    int count = column.size();
    if (column.kind().storage() == TypeKind.Storage.WORD
        || column.kind().storage() == TypeKind.Storage.BYTES) {
      words = column.words();
    } else {
      if (words.length < count) {
        words = new long[count];
      }
      switch (column.kind()) {
        case STRUCT -> buildStructs(count);
        case ARRAY, MAP -> buildArrays(count);
        case WIDE_DECIMAL -> buildWideDecimals(count);
        case VARIANT -> buildVariants(count);
        default -> buildParts(count);
      }
    }
    lengthUnion = isVariable ? UnsafeLayout.lengthUnion(words, 0, count) : 0;
  }

  byte[] bytes() {
    return column.kind().storage() == TypeKind.Storage.BYTES ? column.bytes().array() : bytes;
  }

  /** Empties the column, whose values are nested, into a binary column. */
  void moveTo(Column binary) {
    build();
    int count = column.size();
    int first = binary.extend(count);
    System.arraycopy(words, 0, binary.words(), first, count);
    System.arraycopy(column.nulls(), 0, binary.nulls(), first, count);
    binary.addNullCount(column.nullCount());
    RowSplitter.copyBytes(bytes, binary, first);
    column.clear();
  }

  private void reserve(long size) {
    bytes = sink.reserve(UnsafeLayout.checkSize(size) + Column.PADDING);
  }

  private void buildStructs(int count) {
    StructWriter writer = Objects.requireNonNull(structs);
    writer.measure(count);
    bytes = writer.write(0, count, words);
    byte[] nulls = column.nulls();
    for (int i = 0; i < count; i++) {
      words[i] &= nulls[i] - 1L;
    }
  }

  private void buildArrays(int count) {
    long most = 0;
    for (UnsafeValues elements : children) {
      elements.build();
      most += 4L * Long.BYTES * count + elements.mostBytesAsElements();
    }
    reserve(most);
    long[] spans = column.words();
    int at = 0;
    for (int i = 0; i < count; i++) {
      int start = at;
      if (column.isNull(i)) {
        words[i] = 0;
        continue;
      }
      if (children.size() == 1) {
        at = children.get(0).writeArray(spans[i], bytes, at);
      } else {
        at = children.get(0).writeArray(spans[i], bytes, start + Long.BYTES);
        putWord(bytes, start, (long) at - start - Long.BYTES);
        at = children.get(1).writeArray(spans[i], bytes, at);
      }
      words[i] = Column.span(start, at - start);
    }
  }

  private long mostBytesAsElements() {
    int count = column.size();
    long size = (long) count * column.kind().width() + count / Byte.SIZE;
    for (int i = 0; isVariable && i < count; i++) {
      size += UnsafeLayout.roundUp(Column.length(words[i]));
    }
    return size;
  }

  /** Writes a span of these values as an array, and returns where it ends. */
  private int writeArray(long span, byte[] target, int start) {
    int first = Column.start(span);
    int count = Column.length(span);
    byte[] nulls = column.nulls();
    putWord(target, start, count);
    int slot = start + Long.BYTES;
    for (int done = 0; done < count; done += Long.SIZE, slot += Long.BYTES) {
      long bits = 0;
      for (int i = done; column.nullCount() > 0 && i < Math.min(count, done + Long.SIZE); i++) {
        bits |= (long) nulls[first + i] << i;
      }
      putWord(target, slot, bits);
    }
    int width = column.kind().width();
    int at = slot + UnsafeLayout.roundUp(count * width);
    long[] values = words;
    if (!isVariable) {
      // Each word overwrites the unused bytes of the one before.
      for (int i = 0; i < count; i++, slot += width) {
        putWord(target, slot, values[first + i]);
      }
      putWord(target, slot, 0);
      return at;
    }
    byte[] source = bytes();
    for (int i = first; i < first + count; i++, slot += Long.BYTES) {
      long present = nulls[i] - 1L;
      long value = values[i] & present;
      putWord(target, slot, Column.span(at - start, Column.length(value)) & present);
      UnsafeLayout.copy(source, value, target, at, lengthUnion);
      at += UnsafeLayout.roundUp(Column.length(value));
    }
    return at;
  }

  private void buildWideDecimals(int count) {
    reserve((long) count * RESERVED);
    long[] lows = column.child(0).words();
    long[] highs = column.child(1).words();
    for (int i = 0, at = 0; i < count; i++, at += RESERVED) {
      long low = lows[i];
      long high = highs[i] ^ (low >> 63);
      int length = highs[i] == 0 ? significantBytes(low) : Long.BYTES + significantBytes(high);
      long leading = highs[i] == 0 ? low : high;
      putWord(bytes, at, Long.reverseBytes(leading << (-length * Byte.SIZE)));
      putWord(bytes, at + Long.BYTES, 0);
      if (length > Long.BYTES) {
        putWord(bytes, at + length - Long.BYTES, Long.reverseBytes(low));
      }
      words[i] = Column.span(at, column.isNull(i) ? 0 : length);
    }
  }

  /** With a bit for the sign. */
  private static int significantBytes(long value) {
    return (Long.SIZE - Long.numberOfLeadingZeros(value ^ (value >> 63))) / Byte.SIZE + 1;
  }

  private void buildParts(int count) {
    reserve((long) count * RESERVED);
    for (int i = 0; i < count; i++) {
      int at = i * RESERVED;
      words[i] = Column.span(at, RESERVED);
      for (int part = 0; part < column.childCount(); part++) {
        putWord(bytes, at, column.child(part).words()[i]);
        at += column.child(part).kind().width();
      }
    }
  }

  private void buildVariants(int count) {
    long size = 0;
    for (UnsafeValues part : children) {
      part.build();
      size += part.mostBytesAsElements();
    }
    reserve(size);
    for (int i = 0, at = 0; i < count; i++) {
      int start = at;
      putWord(bytes, at, Column.length(children.get(0).words[i]));
      at += Integer.BYTES;
      for (UnsafeValues part : children) {
        UnsafeLayout.copy(part.bytes(), part.words[i], bytes, at, part.lengthUnion);
        at += Column.length(part.words[i]);
      }
      words[i] = column.isNull(i) ? 0 : Column.span(start, at - start);
    }
  }
}
