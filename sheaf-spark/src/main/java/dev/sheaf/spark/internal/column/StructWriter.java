package dev.sheaf.spark.internal.column;

import static dev.sheaf.spark.internal.column.UnsafeLayout.RESERVED;
import static dev.sheaf.spark.internal.column.UnsafeLayout.putWord;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.packing.WordDictionary;
import java.util.Arrays;
import java.util.List;

/**
 * Writes many unsafe rows or structs at once, a field at a time, with the very bytes that Spark's
 * writer gives them: grouping and joining compare those.
 */
final class StructWriter {
  private final UnsafeValues[] fields;
  private final int nullBytes;
  private final int fixedSize;

  /** The bytes after each struct that copying a value may overwrite. */
  private final int gap;

  private final ByteSink sink = new ByteSink();
  private long[] sizes = {};

  // For each struct that is being written: where it starts, how far it is filled, and null bits.
  private int[] starts = {};
  private int[] filled = {};
  private long[] bits = {};

  StructWriter(List<UnsafeValues> fields) {
    this.fields = fields.toArray(UnsafeValues[]::new);
    nullBytes = UnsafeLayout.nullBytes(fields.size());
    fixedSize = nullBytes + fields.size() * Long.BYTES;
    gap = fields.stream().anyMatch(field -> field.isVariable) ? Column.PADDING : 0;
  }

  /** Follows what the columns now hold, and finds the size of each struct. */
  void measure(int count) {
    if (sizes.length < count) {
      sizes = new long[count];
    }
    Arrays.fill(sizes, 0, count, fixedSize);
    for (UnsafeValues field : fields) {
      field.build();
      if (field.isVariable) {
        addSizes(field.words, field.isReserved ? RESERVED : 0, sizes, count);
      }
    }
  }

  private static void addSizes(long[] spans, int reserved, long[] sizes, int count) {
    long lengthBits = reserved > 0 ? 0 : 0xFFFF_FFF8L;
    for (int i = 0; i < count; i++) {
      sizes[i] += ((spans[i] + Long.BYTES - 1) & lengthBits) + reserved;
    }
  }

  /** The index at which the structs from a given one on have filled this many bytes. */
  int endAfter(int from, int limit, int bytes) {
    int end = from;
    for (long total = 0; end < limit && total < bytes; end++) {
      total += sizes[end] + gap;
    }
    return end;
  }

  /**
   * Writes the structs from one index up to another, and puts their spans at the start of an array.
   * Returns their bytes, which are good until the next call.
   */
  byte[] write(int from, int to, long[] spans) {
    int count = to - from;
    if (starts.length < count) {
      starts = new int[count];
      filled = new int[count];
      bits = new long[count];
    }
    long total = 0;
    for (int i = 0; i < count; i++) {
      starts[i] = (int) total;
      spans[i] = Column.span((int) total, (int) sizes[from + i]);
      total += sizes[from + i] + gap;
    }
    byte[] target = sink.reserve(UnsafeLayout.checkSize(total) + Column.PADDING);
    Arrays.fill(filled, 0, count, fixedSize);
    for (int first = 0; first < fields.length; first += Long.SIZE) {
      writeNullBits(first, from, count, target);
    }
    for (int index = 0; index < fields.length; index++) {
      UnsafeValues field = fields[index];
      int slot = nullBytes + index * Long.BYTES;
      WordDictionary dictionary = field.column.bytes().dictionary();
      if (!field.isVariable) {
        long mask = -1L >>> (Long.SIZE - Byte.SIZE * field.column.kind().width());
        writeWords(field.words, from, mask, count, target, slot);
      } else if (field.isReserved) {
        writeReserved(field, from, count, target, slot);
      } else if (dictionary != null) {
        writeCoded(field, dictionary, from, count, target, slot);
      } else {
        writeVariable(field, from, count, target, slot);
      }
    }
    return target;
  }

  private void writeNullBits(int firstField, int from, int count, byte[] target) {
    long[] words = bits;
    Arrays.fill(words, 0, count, 0);
    for (int index = firstField; index < Math.min(fields.length, firstField + Long.SIZE); index++) {
      Column column = fields[index].column;
      byte[] nulls = column.nulls();
      for (int i = 0, end = column.nullCount() > 0 ? count : 0; i < end; i++) {
        words[i] |= (long) nulls[from + i] << index;
      }
    }
    writeWords(words, 0, -1, count, target, firstField / Byte.SIZE);
  }

  private void writeWords(long[] words, int from, long mask, int count, byte[] target, int slot) {
    int[] structs = starts;
    for (int i = 0; i < count; i++) {
      putWord(target, structs[i] + slot, words[from + i] & mask);
    }
  }

  private void writeVariable(UnsafeValues field, int from, int count, byte[] target, int slot) {
    int[] structs = starts;
    int[] offsets = filled;
    long[] spans = field.words;
    byte[] nulls = field.column.nulls();
    byte[] source = field.bytes();
    int union = field.lengthUnion;
    for (int i = 0; i < count; i++) {
      long span = spans[from + i];
      int start = structs[i];
      int offset = offsets[i];
      int length = Column.length(span);
      putWord(target, start + slot, Column.span(offset, length) & (nulls[from + i] - 1L));
      UnsafeLayout.copy(source, span, target, start + offset, union);
      offsets[i] = offset + UnsafeLayout.roundUp(length);
    }
  }

  private void writeCoded(
      UnsafeValues field, WordDictionary dictionary, int from, int count, byte[] target, int slot) {
    long[] spans = field.words;
    byte[] nulls = field.column.nulls();
    for (int i = 0; i < count; i++) {
      long span = spans[from + i];
      int offset = filled[i];
      int length = Column.length(span);
      putWord(target, starts[i] + slot, Column.span(offset, length) & (nulls[from + i] - 1L));
      dictionary.expand(Column.start(span), length, target, starts[i] + offset);
      filled[i] = offset + UnsafeLayout.roundUp(length);
    }
  }

  private void writeReserved(UnsafeValues field, int from, int count, byte[] target, int slot) {
    for (int i = 0; i < count; i++) {
      long span = field.words[from + i];
      putWord(target, starts[i] + slot, Column.span(filled[i], Column.length(span)));
      UnsafeLayout.copyTwoWords(field.bytes(), Column.start(span), target, starts[i] + filled[i]);
      filled[i] += RESERVED;
    }
  }
}
