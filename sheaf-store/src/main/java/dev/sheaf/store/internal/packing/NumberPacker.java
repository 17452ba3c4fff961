package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.DoubleEncoding;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.Scratch;

/**
 * Packs a column of eight-byte words as the type of number that they seem to hold. A wrong guess
 * costs only bytes.
 */
final class NumberPacker {
  private static final int LONGS = 0;

  /** A row stores an int in the low half of its word, so a negative one looks huge. */
  private static final int INTS = 1;

  private static final int DOUBLES = 2;

  private final ByteSink out;
  private final Scratch scratch;
  private final Segments segments;
  private final IntArrays ints;
  private double[] doubles = {};

  NumberPacker(BlockContext context) {
    out = context.body;
    scratch = context.scratch;
    segments = context.segments;
    ints = context.ints;
  }

  /**
   * Packs words into the block's body, and may overwrite them.
   *
   * @param union has every bit that any of the words has
   */
  void pack(long[] words, int count, long union) {
    if (count == 0) {
      return;
    }
    int start = out.size();
    if (union >>> Integer.SIZE != 0 && seemDoubles(words, count)) {
      double[] values = doubles(count);
      for (int i = 0; i < count; i++) {
        values[i] = Double.longBitsToDouble(words[i]);
      }
      out.putByte(DOUBLES);
      DoubleEncoding.pack(values, count, out, scratch);
    } else if (union >>> 31 == 1) {
      for (int i = 0; i < count; i++) {
        words[i] = (int) words[i];
      }
      out.putByte(INTS);
      LongEncoding.pack(words, count, out, scratch);
    } else {
      out.putByte(LONGS);
      LongEncoding.pack(words, count, out, scratch);
    }
    int size = out.size() - start;
    if (out.array()[start] == DOUBLES
        ? DoubleEncoding.isLoose(out.array()[start + 1], count, size)
        : LongEncoding.isLoose(count, size)) {
      segments.markText(start, out.size());
    }
  }

  private static boolean seemDoubles(long[] words, int count) {
    int likeDoubles = 0;
    int nonZero = 0;
    for (int i = 0, stride = (count >> 4) | 1; i < count; i += stride) {
      int exponent = (int) (words[i] >>> 52) & 0x7FF;
      likeDoubles += exponent > 0x3C0 && exponent < 0x440 ? 1 : 0;
      nonZero += words[i] != 0 ? 1 : 0;
    }
    return 2 * likeDoubles > nonZero;
  }

  /** Packs the lengths of one span or more. */
  void packLengths(Spans spans) {
    long[] lengths = scratch.borrow(spans.count);
    for (int i = 0; i < spans.count; i++) {
      lengths[i] = spans.lengths[i];
    }
    LongEncoding.pack(lengths, spans.count, out, scratch);
    scratch.giveBack();
  }

  /** Reads lengths into borrowed spans, whose starts the caller must set. */
  Spans unpackLengths(ByteSource in, int count) {
    long[] lengths = scratch.borrow(count);
    LongEncoding.unpack(in, lengths, count, scratch);
    Spans spans = ints.spans(count);
    for (int i = 0; i < count; i++) {
      spans.lengths[i] = ByteSource.checkCount(lengths[i], BlockType.MAX_CONTENT);
    }
    scratch.giveBack();
    return spans;
  }

  void unpack(ByteSource in, long[] words, int count) {
    if (count == 0) {
      return;
    }
    int kind = in.getCount(DOUBLES);
    if (kind == DOUBLES) {
      double[] values = doubles(count);
      DoubleEncoding.unpack(in, values, count, scratch);
      for (int i = 0; i < count; i++) {
        words[i] = Double.doubleToRawLongBits(values[i]);
      }
      return;
    }
    LongEncoding.unpack(in, words, count, scratch);
    for (int i = 0; kind == INTS && i < count; i++) {
      words[i] &= 0xFFFFFFFFL;
    }
  }

  private double[] doubles(int count) {
    if (doubles.length < count) {
      doubles = new double[count + count / 4];
    }
    return doubles;
  }
}
