package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.DoubleEncoding;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.Scratch;

/**
 * Packs a column of eight-byte words as whatever they seem to be. A wrong guess only costs bytes.
 */
final class Numbers {
  private static final int LONGS = 0;

  /** A row stores an int in the low half of its word, so a negative one looks huge. */
  private static final int INTS = 1;

  private static final int DOUBLES = 2;

  private final Scratch scratch;
  private double[] doubles = {};

  Numbers(Scratch scratch) {
    this.scratch = scratch;
  }

  /** Packs one word or more, and may overwrite them. */
  void pack(long[] words, int count, ByteSink out) {
    long sampled = 0;
    int likeDoubles = 0;
    int nonZero = 0;
    for (int i = 0, stride = (count >> 4) | 1; i < count; i += stride) {
      sampled |= words[i];
      int exponent = (int) (words[i] >>> 52) & 0x7FF;
      likeDoubles += exponent > 0x3C0 && exponent < 0x440 ? 1 : 0;
      nonZero += words[i] != 0 ? 1 : 0;
    }
    if (2 * likeDoubles > nonZero) {
      double[] values = doubles(count);
      for (int i = 0; i < count; i++) {
        values[i] = Double.longBitsToDouble(words[i]);
      }
      out.putByte(DOUBLES);
      DoubleEncoding.pack(values, count, out, scratch);
      return;
    }
    boolean ints = sampled >>> 31 == 1 && fitInts(words, count);
    for (int i = 0; ints && i < count; i++) {
      words[i] = (int) words[i];
    }
    out.putByte(ints ? INTS : LONGS);
    LongEncoding.pack(words, count, out, scratch);
  }

  private static boolean fitInts(long[] words, int count) {
    long union = 0;
    for (int i = 0; i < count; i++) {
      union |= words[i];
    }
    return union >>> Integer.SIZE == 0;
  }

  void unpack(ByteSource in, long[] words, int count) {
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
