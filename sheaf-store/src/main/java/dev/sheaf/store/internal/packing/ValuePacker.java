package dev.sheaf.store.internal.packing;

import static dev.sheaf.internal.encoding.LittleEndian.getLong;
import static dev.sheaf.store.internal.packing.ValueForm.ARRAYS;
import static dev.sheaf.store.internal.packing.ValueForm.BYTES;
import static dev.sheaf.store.internal.packing.ValueForm.DISTINCT;
import static dev.sheaf.store.internal.packing.ValueForm.MAPS;
import static dev.sheaf.store.internal.packing.ValueForm.MAX_NESTING;
import static dev.sheaf.store.internal.packing.ValueForm.STRUCTS;
import static dev.sheaf.store.internal.packing.ValueForm.TEXT;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.encoding.Text;

/** Packs the values that a column of pointers leads to: texts, structs, arrays and maps. */
final class ValuePacker {
  /** Where values are shorter on average, their columns' own dictionaries find the repeats. */
  private static final int MIN_DISTINCT_SIZE = 64;

  /** Arrays of fewer bytes in all are not worth a trial on a sample of their elements. */
  private static final int MIN_SAMPLED_BYTES = 2048;

  private static final int MIN_SAMPLE = 16;
  private static final int MAX_SAMPLE = 64;

  private final byte[] bytes;
  private final BlockContext context;
  private final RowPacker rows;
  private final ByteSink out;
  private final Scratch scratch;
  private final IntArrays ints;

  ValuePacker(byte[] bytes, BlockContext context, RowPacker rows) {
    this.bytes = bytes;
    this.context = context;
    this.rows = rows;
    out = context.body;
    scratch = context.scratch;
    ints = context.ints;
  }

  /** Packs pointers with their values, and overwrites them. Returns false if they are none. */
  boolean tryPointers(
      VariableRegions regions, long[] pointers, int[] owners, int count, int nesting) {
    if (count == 0) {
      return true;
    }
    Spans values = ints.spans(count);
    if (!regions.follow(bytes, pointers, owners, values)) {
      return false;
    }
    if (regions.hasGaps) {
      LongEncoding.pack(pointers, count, out, scratch);
    } else {
      LongEncoding.packConstant(0, out);
    }
    pack(values, nesting);
    return true;
  }

  private void pack(Spans values, int nesting) {
    int lengthUnion = 0;
    int total = 0;
    for (int i = 0; i < values.count; i++) {
      lengthUnion |= values.lengths[i];
      total += values.lengths[i];
    }
    if (context.framePacker.tryValues(bytes, values, total)) {
      return;
    }
    // A struct starts with null bits, and an array or map with a count. Text looks like neither.
    boolean mayNest =
        nesting < MAX_NESTING
            && lengthUnion % Long.BYTES == 0
            && bytes[values.starts[0] + Long.BYTES - 1] == 0
            && values.shortest() > 0;
    boolean mayBeText = lengthUnion < Text.LONG_LENGTH;
    int start = out.size();
    out.putByte(TEXT);
    if (mayNest || !mayBeText) {
      context.numbers.packLengths(values);
      int form =
          total / values.count >= MIN_DISTINCT_SIZE && tryDistinct(values, total, mayNest, nesting)
              ? DISTINCT
              : packContents(values, mayNest, mayBeText, nesting);
      out.array()[start] = (byte) form;
      if (form != TEXT) {
        return;
      }
      context.rollBack(start + 1);
    }
    context.texts.packValues(bytes, values, lengthUnion, total);
  }

  /** Packs values of known sizes and returns their form, or leaves them to be packed as text. */
  private int packContents(Spans values, boolean mayNest, boolean mayBeText, int nesting) {
    if (mayNest) {
      if (tryMaps(values, nesting + 1)) {
        return MAPS;
      }
      long[] counts = scratch.borrow(values.count);
      int width = ArrayLayout.guessWidth(bytes, values, counts);
      boolean incompressible =
          width != ArrayLayout.NO_WIDTH && areIncompressible(values, counts, width);
      boolean arrays = !incompressible && tryArrays(values, counts, width, nesting + 1);
      scratch.giveBack();
      if (arrays) {
        return ARRAYS;
      }
      if (!incompressible && rows.tryRows(values, nesting + 1)) {
        return STRUCTS;
      }
      mayBeText &= !incompressible;
    }
    if (mayBeText) {
      return TEXT;
    }
    context.texts.packJoined(bytes, values);
    return BYTES;
  }

  /** Packs each value only once, if that leaves out an eighth of their bytes. */
  private boolean tryDistinct(Spans values, int total, boolean mayNest, int nesting) {
    long[] codes = scratch.borrow(values.count);
    Spans distinct = ints.spans(values.count);
    boolean pays = DistinctValues.find(bytes, values, distinct, codes, ints) >= total / 8;
    if (pays) {
      LongEncoding.pack(codes, values.count, out, scratch);
    }
    scratch.giveBack();
    if (pays) {
      int start = out.size();
      out.putByte(BYTES);
      int form = packContents(distinct, mayNest, /* mayBeText= */ false, nesting);
      out.array()[start] = (byte) form;
    }
    return pays;
  }

  /** A map is the size of its array of keys, that array, and an array of as many values. */
  private boolean tryMaps(Spans maps, int nesting) {
    Spans keys = ints.spans(maps.count);
    for (int i = 0; i < maps.count; i++) {
      int start = maps.starts[i];
      long size = getLong(bytes, start);
      if (size <= 0
          || size % Long.BYTES != 0
          || size > maps.lengths[i] - 2 * Long.BYTES
          || getLong(bytes, start + Long.BYTES)
              != getLong(bytes, start + Long.BYTES + (int) size)) {
        return false;
      }
      keys.starts[i] = start + Long.BYTES;
      keys.lengths[i] = (int) size;
    }
    int start = out.size();
    context.numbers.packLengths(keys);
    return (tryArrays(keys, nesting) && tryArrays(maps.after(keys, ints), nesting))
        || context.rollBack(start);
  }

  /**
   * Whether long arrays hold numbers that hardly pack, as embeddings do. As bytes they are copied
   * many times faster, and a compressor sees what they repeat.
   */
  private boolean areIncompressible(Spans arrays, long[] counts, int width) {
    int array = arrays.count / 2;
    int count = (int) counts[array];
    if (count < MIN_SAMPLE
        || (long) count * width * arrays.count < MIN_SAMPLED_BYTES
        || ArrayLayout.fixedSize(count, width) != arrays.lengths[array]) {
      return false;
    }
    int first = arrays.starts[array] + ArrayLayout.headerSize(count);
    int size = Math.min(count, MAX_SAMPLE);
    long[] sample = scratch.borrow(size);
    for (int i = 0; i < size; i++) {
      sample[i] = ArrayLayout.get(bytes, first + i * width, width);
    }
    int start = out.size();
    context.numbers.pack(sample, size, -1);
    scratch.giveBack();
    boolean incompressible = out.size() - start > size * width * 7 / 8;
    context.rollBack(start);
    return incompressible;
  }

  private boolean tryArrays(Spans arrays, int nesting) {
    long[] counts = scratch.borrow(arrays.count);
    int width = ArrayLayout.guessWidth(bytes, arrays, counts);
    boolean packed = tryArrays(arrays, counts, width, nesting);
    scratch.giveBack();
    return packed;
  }

  private boolean tryArrays(Spans arrays, long[] counts, int width, int nesting) {
    if (width == ArrayLayout.NO_WIDTH) {
      return false;
    }
    int start = out.size();
    int mark = ints.mark();
    ArrayLayout layout = new ArrayLayout(arrays, counts, width, ints);
    out.putByte(width);
    LongEncoding.pack(counts, arrays.count, out, scratch);
    long[] words = scratch.borrow(Math.max(layout.nullWords.count, layout.elements.count));
    long nulls = gather(layout.nullWords, Long.BYTES, words);
    context.numbers.pack(words, layout.nullWords.count, nulls);
    boolean packed = nulls == 0 || layout.dropNulls(bytes);
    if (packed) {
      out.array()[start] = (byte) (width | (nulls == 0 ? 0 : ValueForm.SKIPS_NULLS));
      Spans elements = layout.elements;
      long union = gather(elements, width, words);
      if (layout.hasPointers) {
        packed =
            tryPointers(layout.regions, words, elements.lengths, elements.count, nesting)
                && layout.regions.areFull(bytes);
      } else {
        context.numbers.pack(words, elements.count, union);
      }
    }
    scratch.giveBack();
    ints.giveBackTo(mark);
    return packed || context.rollBack(start);
  }

  /** Returns the bits that any of the words has. */
  private long gather(Spans positions, int width, long[] words) {
    byte[] source = bytes;
    int[] starts = positions.starts;
    long union = 0;
    for (int i = 0, count = positions.count; i < count; i++) {
      long word = ArrayLayout.get(source, starts[i], width);
      words[i] = word;
      union |= word;
    }
    return union;
  }
}
