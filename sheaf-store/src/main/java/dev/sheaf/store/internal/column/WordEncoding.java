package dev.sheaf.store.internal.column;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.DoubleEncoding;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.Scratch;

/** Packs any number of words that are integers or the bits of doubles or floats, bit for bit. */
final class WordEncoding {
  private static final double[] POWERS = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};

  /** Stands in place of the scale of floats that are not all short decimals. */
  private static final int BITS = POWERS.length;

  /** Longer columns are packed in pieces, as the encodings count bits in an int. */
  private static final int PIECE = 1 << 18;

  private final Scratch scratch;
  private double[] doubles = {};

  WordEncoding(Scratch scratch) {
    this.scratch = scratch;
  }

  void pack(TypeKind kind, long[] words, int count, ByteSink out) {
    long[] piece = count > PIECE ? scratch.borrow(PIECE) : words;
    for (int first = 0, length; first < count; first += length) {
      length = Math.min(PIECE, count - first);
      if (count > PIECE) {
        System.arraycopy(words, first, piece, 0, length);
      }
      switch (kind) {
        case FLOAT -> packFloats(piece, length, out);
        case DOUBLE -> packDoubles(piece, length, out);
        default -> LongEncoding.pack(piece, length, out, scratch);
      }
    }
    if (count > PIECE) {
      scratch.giveBack();
    }
  }

  void unpack(TypeKind kind, ByteSource in, long[] words, int count) {
    long[] piece = count > PIECE ? scratch.borrow(PIECE) : words;
    for (int first = 0, length; first < count; first += length) {
      length = Math.min(PIECE, count - first);
      switch (kind) {
        case FLOAT -> unpackFloats(in, piece, length);
        case DOUBLE -> unpackDoubles(in, piece, length);
        default -> LongEncoding.unpack(in, piece, length, scratch);
      }
      if (count > PIECE) {
        System.arraycopy(piece, 0, words, first, length);
      }
    }
    if (count > PIECE) {
      scratch.giveBack();
    }
  }

  private void packDoubles(long[] words, int count, ByteSink out) {
    double[] values = doubles(count);
    for (int i = 0; i < count; i++) {
      values[i] = Double.longBitsToDouble(words[i]);
    }
    DoubleEncoding.pack(values, count, out, scratch);
  }

  private void unpackDoubles(ByteSource in, long[] words, int count) {
    double[] values = doubles(count);
    DoubleEncoding.unpack(in, values, count, scratch);
    for (int i = 0; i < count; i++) {
      words[i] = Double.doubleToRawLongBits(values[i]);
    }
  }

  private double[] doubles(int count) {
    if (doubles.length < count) {
      doubles = new double[count];
    }
    return doubles;
  }

  private void packFloats(long[] words, int count, ByteSink out) {
    long[] digits = scratch.borrow(count);
    int scale = 0;
    while (scale < BITS && !toDigits(words, count, POWERS[scale], digits)) {
      scale++;
    }
    out.putByte(scale);
    LongEncoding.pack(scale == BITS ? words : digits, count, out, scratch);
    scratch.giveBack();
  }

  /** Returns false at the first float that the power does not restore. */
  private static boolean toDigits(long[] words, int count, double power, long[] digits) {
    for (int i = 0; i < count; i++) {
      int number = (int) Math.rint(Float.intBitsToFloat((int) words[i]) * power);
      if (floatBits(number, power) != words[i]) {
        return false;
      }
      digits[i] = number;
    }
    return true;
  }

  private static int floatBits(int digits, double power) {
    return Float.floatToRawIntBits((float) (digits / power));
  }

  private void unpackFloats(ByteSource in, long[] words, int count) {
    int scale = in.getCount(BITS);
    LongEncoding.unpack(in, words, count, scratch);
    if (scale != BITS) {
      double power = POWERS[scale];
      for (int i = 0; i < count; i++) {
        words[i] = floatBits((int) words[i], power);
      }
    }
  }
}
