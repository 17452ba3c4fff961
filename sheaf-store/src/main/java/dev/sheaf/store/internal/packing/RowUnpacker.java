package dev.sheaf.store.internal.packing;

import static dev.sheaf.internal.encoding.LittleEndian.getLong;
import static dev.sheaf.internal.encoding.LittleEndian.putLong;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.encoding.Text;
import java.util.Arrays;

/** Puts back what a {@link RowPacker} packed, into bytes that start out as zeros. */
final class RowUnpacker {
  private final ByteSource in;
  private final byte[] bytes;
  private final Workshop workshop;
  private final Scratch scratch;

  RowUnpacker(ByteSource in, byte[] bytes, Workshop workshop) {
    this.in = in;
    this.bytes = bytes;
    this.workshop = workshop;
    scratch = workshop.scratch;
  }

  void unpackRows(Spans rows, int nesting) {
    int head = in.getCount(2 * (rows.shortest() / Long.BYTES) + 1);
    int words = head / 2;
    int nullWords = in.getCount(words);
    Holders holders = new Holders(rows);
    Arrays.fill(holders.filled, words * Long.BYTES);
    int[] everyRow = RowPacker.identity(rows.count);
    for (int word = nullWords; word < words; word++) {
      unpackField(holders, everyRow, word, word - nullWords, nesting);
    }
    if (head % 2 == 1) {
      unpackBytes(in, RowPacker.tailsOf(rows, words));
    }
  }

  private void unpackField(Holders holders, int[] everyRow, int word, int field, int nesting) {
    int flags = in.getByte();
    int[] starts = holders.spans.starts;
    int rows = holders.spans.count;
    int[] owners = everyRow;
    int count = rows;
    long[] words = scratch.borrow(rows);
    if ((flags & RowPacker.NULL_BITS) != 0) {
      LongEncoding.unpack(in, words, rows, scratch);
      for (int i = 0; i < rows; i++) {
        int at = starts[i] + field / Long.SIZE * Long.BYTES;
        putLong(bytes, at, getLong(bytes, at) | (words[i] & 1) << field);
      }
      if ((flags & RowPacker.SKIPS_NULLS) != 0) {
        owners = new int[rows];
        count = 0;
        for (int i = 0; i < rows; i++) {
          owners[count] = i;
          count += 1 - (int) (words[i] & 1);
        }
      }
    }
    unpackWords(holders, words, owners, count, (flags & RowPacker.POINTER) != 0, nesting);
    scatter(words, count, starts, owners, word * Long.BYTES);
    scratch.giveBack();
  }

  private void scatter(long[] words, int count, int[] starts, int[] owners, int offset) {
    byte[] target = bytes;
    for (int i = 0; i < count; i++) {
      putLong(target, starts[owners[i]] + offset, words[i]);
    }
  }

  private void unpackWords(
      Holders holders, long[] words, int[] owners, int count, boolean pointers, int nesting) {
    if (count == 0) {
      return;
    }
    if (!pointers) {
      workshop.numbers.unpack(in, words, count);
      return;
    }
    LongEncoding.unpack(in, words, count, scratch);
    int form = in.getCount(nesting < RowPacker.MAX_NESTING ? RowPacker.ARRAYS : RowPacker.BYTES);
    if (form == RowPacker.TEXT) {
      unpackText(holders, words, owners, count);
      return;
    }
    Spans values = unpackLengths(count);
    holders.place(values, owners, words);
    switch (form) {
      case RowPacker.BYTES -> unpackBytes(workshop.texts.unpackJoined(in), values);
      case RowPacker.STRUCTS -> unpackRows(values, nesting + 1);
      default -> unpackArrays(values, nesting + 1);
    }
  }

  private void unpackText(Holders holders, long[] gaps, int[] owners, int count) {
    Texts.Column column = workshop.texts.unpack(in, count);
    Spans values = Spans.filled(count);
    int union = 0;
    for (int i = 0; i < count; i++) {
      values.lengths[i] = Text.byteCount(column.heads()[i]);
      union |= values.lengths[i] - 1;
    }
    holders.place(values, owners, gaps);
    if (union >= 0 && union < Long.BYTES) {
      copyWords(column.bytes(), column.starts(), values);
    } else {
      copyBytes(column.bytes(), column.starts(), values);
    }
  }

  /** Copies values of one word each, with zeros for the padding. */
  private void copyWords(byte[] source, int[] from, Spans values) {
    for (int i = 0; i < values.count; i++) {
      long mask = -1L >>> (-values.lengths[i] * Byte.SIZE);
      putLong(bytes, values.starts[i], getLong(source, from[i]) & mask);
    }
  }

  private void copyBytes(byte[] source, int[] from, Spans values) {
    for (int i = 0; i < values.count; i++) {
      System.arraycopy(source, from[i], bytes, values.starts[i], values.lengths[i]);
    }
  }

  private void unpackArrays(Spans arrays, int nesting) {
    int width = in.getByte();
    if (width != Integer.BYTES && width != Long.BYTES) {
      throw new MalformedException("elements cannot be " + width + " bytes wide");
    }
    long[] counts = scratch.borrow(arrays.count);
    LongEncoding.unpack(in, counts, arrays.count, scratch);
    ArrayLayout layout = new ArrayLayout(arrays, counts, width);
    for (int i = 0; i < arrays.count; i++) {
      putLong(bytes, arrays.starts[i], counts[i]);
    }
    scratch.giveBack();
    boolean pointers = layout.hasPointers();
    unpackElements(layout, layout.nullWords, Long.BYTES, false, nesting);
    unpackElements(layout, layout.elements, width, pointers, nesting);
  }

  private void unpackElements(
      ArrayLayout layout, Spans positions, int width, boolean pointers, int nesting) {
    long[] words = scratch.borrow(positions.count);
    unpackWords(layout.holders, words, positions.lengths, positions.count, pointers, nesting);
    for (int i = 0; i < positions.count; i++) {
      if (width == Long.BYTES) {
        putLong(bytes, positions.starts[i], words[i]);
      } else {
        LittleEndian.putInt(bytes, positions.starts[i], (int) words[i]);
      }
    }
    scratch.giveBack();
  }

  /** Returns spans that have yet to be given their starts. */
  Spans unpackLengths(int count) {
    long[] lengths = scratch.borrow(count);
    LongEncoding.unpack(in, lengths, count, scratch);
    Spans spans = Spans.filled(count);
    for (int i = 0; i < count; i++) {
      spans.lengths[i] = ByteSource.checkCount(lengths[i], BlockType.MAX_CONTENT);
    }
    scratch.giveBack();
    return spans;
  }

  private void unpackBytes(ByteSource from, Spans spans) {
    for (int i = 0; i < spans.count; i++) {
      System.arraycopy(
          from.array(), from.take(spans.lengths[i]), bytes, spans.starts[i], spans.lengths[i]);
    }
  }
}
