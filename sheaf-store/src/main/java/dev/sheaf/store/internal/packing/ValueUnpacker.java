package dev.sheaf.store.internal.packing;

import static dev.sheaf.internal.encoding.LittleEndian.getLong;
import static dev.sheaf.internal.encoding.LittleEndian.putLong;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.encoding.Text;

/** Puts back what a {@link ValuePacker} packed, into bytes that start out as zeros. */
final class ValueUnpacker {
  /** Up to this size a text is copied by whole words, with no branch on its own size. */
  private static final int MAX_WORD_COPY = 8 * Long.BYTES;

  private final ByteSource in;
  private final byte[] bytes;
  private final BlockContext context;
  private final RowUnpacker rows;
  private final Scratch scratch;
  private final IntArrays ints;

  ValueUnpacker(ByteSource in, byte[] bytes, BlockContext context, RowUnpacker rows) {
    this.in = in;
    this.bytes = bytes;
    this.context = context;
    this.rows = rows;
    scratch = context.scratch;
    ints = context.ints;
  }

  /** Puts the values in their holders, and their pointers in {@code pointers}. */
  void unpackPointers(
      VariableRegions regions, long[] pointers, int[] owners, int count, int nesting) {
    if (count == 0) {
      return;
    }
    LongEncoding.unpack(in, pointers, count, scratch);
    int form = in.getCount(ValueForm.FRAMES);
    if (form == ValueForm.FRAMES) {
      unpackFrames(regions, pointers, owners, count);
      return;
    }
    if (form == ValueForm.TEXT) {
      unpackText(regions, pointers, owners, count);
      return;
    }
    Spans values = context.numbers.unpackLengths(in, count);
    regions.place(values, owners, pointers);
    if (form == ValueForm.DISTINCT) {
      unpackDistinct(values, nesting);
    } else {
      unpackContents(form, values, nesting);
    }
  }

  private void unpackContents(int form, Spans values, int nesting) {
    if (form != ValueForm.BYTES && nesting == ValueForm.MAX_NESTING) {
      throw new MalformedException("values are nested too deeply");
    }
    switch (form) {
      case ValueForm.BYTES -> unpackBytes(context.texts.unpackJoined(in), values);
      case ValueForm.STRUCTS -> rows.unpackRows(values, nesting + 1);
      case ValueForm.ARRAYS -> unpackArrays(values, nesting + 1);
      case ValueForm.MAPS -> unpackMaps(values, nesting + 1);
      default -> throw new MalformedException("distinct values cannot have the form " + form);
    }
  }

  private void unpackFrames(VariableRegions regions, long[] gaps, int[] owners, int count) {
    ByteSink joined = context.lz4Block; // Only writers need it otherwise.
    joined.setSize(0);
    Spans frames =
        new FrameUnpacker(in, BlockType.VERSION, context).unpack(BlockType.MAX_CONTENT, joined);
    if (frames.count != count) {
      throw new MalformedException("a column has another number of frames than of pointers");
    }
    regions.place(frames, owners, gaps);
    unpackBytes(new ByteSource(joined.array()), frames);
  }

  private void unpackText(VariableRegions regions, long[] gaps, int[] owners, int count) {
    Spans texts = ints.spans(count);
    byte[] source = context.texts.unpack(in, texts);
    int[] sizes = texts.lengths;
    int union = 0;
    for (int i = 0; i < count; i++) {
      sizes[i] -= Text.narrowHead(0);
      union |= sizes[i];
    }
    ByteSource.checkCount(union, Text.LONG_LENGTH - 1);
    Spans values = new Spans(ints.borrow(count), sizes, count);
    regions.place(values, owners, gaps);
    if (union <= MAX_WORD_COPY) {
      copyWords(source, texts.starts, bytes, values, union);
    } else {
      for (int i = 0; i < count; i++) {
        System.arraycopy(source, texts.starts[i], bytes, values.starts[i], sizes[i]);
      }
    }
  }

  /**
   * Copies as many words for each value as one of size {@code bound} has. What follows a value must
   * not be touched, so a shorter one copies its last word again.
   */
  private static void copyWords(byte[] source, int[] from, byte[] target, Spans values, int bound) {
    int[] starts = values.starts;
    int[] sizes = values.lengths;
    for (int i = 0, count = values.count; i < count; i++) {
      int size = sizes[i];
      if (size == 0) {
        continue;
      }
      int start = from[i];
      int at = starts[i];
      int last = (size - 1) & -Long.BYTES;
      if (bound > 8) {
        copyWord(source, start, target, at, 0);
        if (bound > 16) {
          copyWord(source, start, target, at, Math.min(8, last));
          copyWord(source, start, target, at, Math.min(16, last));
          if (bound > 32) {
            copyWord(source, start, target, at, Math.min(24, last));
            copyWord(source, start, target, at, Math.min(32, last));
            copyWord(source, start, target, at, Math.min(40, last));
            copyWord(source, start, target, at, Math.min(48, last));
          }
        }
      }
      putLong(target, at + last, getLong(source, start + last) & (-1L >>> (-size * Byte.SIZE)));
    }
  }

  private static void copyWord(byte[] source, int start, byte[] target, int at, int offset) {
    putLong(target, at + offset, getLong(source, start + offset));
  }

  private void unpackDistinct(Spans values, int nesting) {
    long[] codes = scratch.borrow(values.count);
    LongEncoding.unpack(in, codes, values.count, scratch);
    Spans distinct = ints.spans(values.count);
    int[] sources = ints.borrow(values.count);
    distinct.count = 0;
    for (int i = 0; i < values.count; i++) {
      int known = distinct.count - ByteSource.checkCount(codes[i], distinct.count);
      if (known == distinct.count) {
        distinct.add(values.starts[i], values.lengths[i]);
      } else if (distinct.lengths[known] != values.lengths[i]) {
        throw new MalformedException("a value repeats one of another size");
      }
      sources[i] = distinct.starts[known];
    }
    scratch.giveBack();
    unpackContents(in.getByte(), distinct, nesting);
    for (int i = 0; i < values.count; i++) {
      if (sources[i] != values.starts[i]) {
        System.arraycopy(bytes, sources[i], bytes, values.starts[i], values.lengths[i]);
      }
    }
  }

  private void unpackMaps(Spans maps, int nesting) {
    Spans keys = context.numbers.unpackLengths(in, maps.count);
    for (int i = 0; i < maps.count; i++) {
      keys.starts[i] = maps.starts[i] + Long.BYTES;
    }
    Spans values = maps.after(keys, ints);
    for (int i = 0; i < maps.count; i++) {
      putLong(bytes, maps.starts[i], keys.lengths[i]);
    }
    unpackArrays(keys, nesting);
    unpackArrays(values, nesting);
  }

  private void unpackArrays(Spans arrays, int nesting) {
    int head = in.getByte();
    int width = head & ~ValueForm.SKIPS_NULLS;
    if (Integer.bitCount(width) != 1 || width > Long.BYTES) {
      throw new MalformedException("elements cannot be " + width + " bytes wide");
    }
    int mark = ints.mark();
    long[] counts = scratch.borrow(arrays.count);
    LongEncoding.unpack(in, counts, arrays.count, scratch);
    ArrayLayout layout = new ArrayLayout(arrays, counts, width, ints);
    scatter(arrays, Long.BYTES, counts);
    scratch.giveBack();
    long[] words = scratch.borrow(Math.max(layout.nullWords.count, layout.elements.count));
    context.numbers.unpack(in, words, layout.nullWords.count);
    scatter(layout.nullWords, Long.BYTES, words);
    if (head != width) {
      layout.dropNulls(bytes);
    }
    Spans elements = layout.elements;
    if (layout.hasPointers) {
      unpackPointers(layout.regions, words, elements.lengths, elements.count, nesting);
    } else {
      context.numbers.unpack(in, words, elements.count);
    }
    scatter(elements, width, words);
    scratch.giveBack();
    ints.giveBackTo(mark);
  }

  private void scatter(Spans positions, int width, long[] words) {
    byte[] target = bytes;
    int[] starts = positions.starts;
    for (int i = 0, count = positions.count; i < count; i++) {
      ArrayLayout.put(target, starts[i], width, words[i]);
    }
  }

  /** Fills the spans with bytes that stand end to end. */
  void unpackBytes(ByteSource from, Spans spans) {
    for (int i = 0; i < spans.count; i++) {
      System.arraycopy(
          from.array(), from.take(spans.lengths[i]), bytes, spans.starts[i], spans.lengths[i]);
    }
  }
}
