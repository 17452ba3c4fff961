package dev.sheaf.store.internal.packing;

import static dev.sheaf.internal.encoding.LittleEndian.getLong;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.encoding.Text;
import java.util.Arrays;

/**
 * Turns rows into columns. Every guess about them is checked against every byte that it would leave
 * out, and a guess that fails is taken back in favour of a plainer one.
 */
final class RowPacker {
  // What is known of a word in a row.
  static final int POINTER = 1;
  static final int NULL_BITS = 2;
  static final int SKIPS_NULLS = 4;

  // How a column of values of variable length is stored.
  static final int TEXT = 0;
  static final int BYTES = 1;
  static final int STRUCTS = 2;
  static final int ARRAYS = 3;

  static final int MAX_NESTING = 4;

  private final byte[] bytes;
  private final Workshop workshop;
  private final ByteSink out;
  private final Scratch scratch;

  /** The array must reach {@link Texts#SLACK} bytes past the rows. */
  RowPacker(byte[] bytes, Workshop workshop) {
    this.bytes = bytes;
    this.workshop = workshop;
    out = workshop.body;
    scratch = workshop.scratch;
  }

  /** Packs rows of whole words, whose lengths the reader has already. */
  void packRows(Spans rows) {
    if (!tryRows(rows, RowLayout.guess(bytes, rows), false, 0)) {
      tryRows(rows, RowLayout.plain(rows), true, 0);
    }
  }

  private boolean tryRows(Spans rows, RowLayout layout, boolean withTails, int nesting) {
    int start = out.size();
    out.putUnsigned(2L * layout.words() + (withTails ? 1 : 0));
    out.putUnsigned(layout.nullWords());
    Holders holders = new Holders(rows);
    Arrays.fill(holders.filled, layout.words() * Long.BYTES);
    int[] everyRow = identity(rows.count);
    long nullUnion = 0;
    for (int word = layout.nullWords(); word < layout.words(); word++) {
      int field = word - layout.nullWords();
      if (layout.nullWords() > 0 && field % Long.SIZE == 0) {
        nullUnion = RowLayout.union(bytes, rows, field / Long.SIZE);
      }
      int nullBit = (nullUnion >>> field & 1) == 0 ? -1 : field;
      if (!tryField(holders, everyRow, word, nullBit, layout.pointers()[word], nesting)) {
        return takeBack(start);
      }
    }
    if (withTails) {
      packBytes(tailsOf(rows, layout.words()));
    }
    return withTails || holders.areFull(bytes) || takeBack(start);
  }

  static Spans tailsOf(Spans rows, int words) {
    Spans tails = new Spans(rows.count);
    for (int i = 0; i < rows.count; i++) {
      tails.add(rows.starts[i] + words * Long.BYTES, rows.lengths[i] - words * Long.BYTES);
    }
    return tails;
  }

  static int[] identity(int count) {
    int[] indexes = new int[count];
    for (int i = 0; i < count; i++) {
      indexes[i] = i;
    }
    return indexes;
  }

  private boolean takeBack(int start) {
    out.setSize(start);
    workshop.segments.cutAt(start);
    return false;
  }

  private boolean tryField(
      Holders holders, int[] everyRow, int word, int nullBit, boolean pointer, int nesting) {
    int count = holders.spans.count;
    long[] words = scratch.borrow(count);
    gather(holders.spans.starts, word * Long.BYTES, words, count);
    int[] owners = everyRow;
    if (nullBit < 0) {
      out.putByte(pointer ? POINTER : 0);
    } else {
      long[] nulls = scratch.borrow(count);
      gather(holders.spans.starts, nullBit / Long.SIZE * Long.BYTES, nulls, count);
      long underNulls = 0;
      for (int i = 0; i < count; i++) {
        nulls[i] = nulls[i] >>> nullBit & 1;
        underNulls |= words[i] & -nulls[i];
      }
      out.putByte((pointer ? POINTER : 0) | NULL_BITS | (underNulls == 0 ? SKIPS_NULLS : 0));
      int rows = count;
      if (underNulls == 0) {
        owners = new int[rows];
        count = 0;
        for (int i = 0; i < rows; i++) {
          owners[count] = i;
          words[count] = words[i];
          count += 1 - (int) nulls[i];
        }
      }
      LongEncoding.pack(nulls, rows, out, scratch);
      scratch.giveBack();
    }
    boolean packed = tryWords(holders, words, owners, count, pointer, nesting);
    scratch.giveBack();
    return packed;
  }

  private void gather(int[] starts, int offset, long[] words, int count) {
    byte[] source = bytes;
    for (int i = 0; i < count; i++) {
      words[i] = getLong(source, starts[i] + offset);
    }
  }

  private boolean tryWords(
      Holders holders, long[] words, int[] owners, int count, boolean pointers, int nesting) {
    if (count == 0) {
      return true;
    }
    if (!pointers) {
      workshop.numbers.pack(words, count, out);
      return true;
    }
    Spans values = holders.follow(bytes, words, owners, count, words);
    if (values != null) {
      LongEncoding.pack(words, count, out, scratch);
      packValues(values, nesting);
    }
    return values != null;
  }

  private void packValues(Spans values, int nesting) {
    int lengthUnion = 0;
    int total = 0;
    for (int i = 0; i < values.count; i++) {
      lengthUnion |= values.lengths[i];
      total += values.lengths[i];
    }
    // A struct starts with null bits and an array with its count, and text does not look like
    // either.
    boolean mayNest =
        nesting < MAX_NESTING
            && lengthUnion % Long.BYTES == 0
            && values.shortest() > 0
            && bytes[values.starts[0] + Long.BYTES - 1] == 0;
    if (mayNest && (tryArrays(values, nesting + 1) || tryStructs(values, nesting + 1))) {
      return;
    }
    if (lengthUnion < Text.LONG_LENGTH) {
      char[] heads = new char[values.count];
      for (int i = 0; i < heads.length; i++) {
        heads[i] = (char) Text.narrowHead(values.lengths[i]);
      }
      out.putByte(TEXT);
      workshop.texts.pack(bytes, values.starts, heads, values.count, total);
    } else {
      out.putByte(BYTES);
      packLengths(values);
      workshop.texts.packJoined(bytes, values, total);
    }
  }

  private boolean tryStructs(Spans structs, int nesting) {
    int start = out.size();
    out.putByte(STRUCTS);
    packLengths(structs);
    return tryRows(structs, RowLayout.guess(bytes, structs), false, nesting) || takeBack(start);
  }

  private boolean tryArrays(Spans arrays, int nesting) {
    int start = out.size();
    long[] counts = scratch.borrow(arrays.count);
    ArrayLayout layout = ArrayLayout.guess(bytes, arrays, counts);
    if (layout != null) {
      out.putByte(ARRAYS);
      packLengths(arrays);
      out.putByte(layout.width);
      LongEncoding.pack(counts, arrays.count, out, scratch);
    }
    scratch.giveBack();
    if (layout == null) {
      return false;
    }
    boolean pointers = layout.hasPointers();
    return (tryElements(layout, layout.nullWords, Long.BYTES, false, nesting)
            && tryElements(layout, layout.elements, layout.width, pointers, nesting)
            && layout.holders.areFull(bytes))
        || takeBack(start);
  }

  private boolean tryElements(
      ArrayLayout layout, Spans positions, int width, boolean pointers, int nesting) {
    long[] words = scratch.borrow(positions.count);
    if (width == Long.BYTES) {
      gather(positions.starts, 0, words, positions.count);
    } else {
      for (int i = 0; i < positions.count; i++) {
        words[i] = LittleEndian.getInt(bytes, positions.starts[i]);
      }
    }
    boolean packed =
        tryWords(layout.holders, words, positions.lengths, positions.count, pointers, nesting);
    scratch.giveBack();
    return packed;
  }

  void packLengths(Spans spans) {
    long[] lengths = scratch.borrow(spans.count);
    for (int i = 0; i < spans.count; i++) {
      lengths[i] = spans.lengths[i];
    }
    LongEncoding.pack(lengths, spans.count, out, scratch);
    scratch.giveBack();
  }

  private void packBytes(Spans spans) {
    int start = out.size();
    for (int i = 0; i < spans.count; i++) {
      out.putBytes(bytes, spans.starts[i], spans.lengths[i]);
    }
    workshop.segments.markText(start, out.size());
  }
}
