package dev.sheaf.internal.encoding;

import java.util.Arrays;

/**
 * Packs a column of integers. A sample of the column suggests a transformation, whose output is
 * packed in turn; what no transformation helps is bit-packed.
 */
public final class LongEncoding {
  private static final int CONSTANT = 0;
  private static final int PACKED = 1;
  private static final int DELTA = 2;
  private static final int RUNS = 3;
  private static final int SCALED = 4;
  private static final int PATCHED = 5;

  private static final int MAX_NESTING = 3;
  private static final int SAMPLES = 32;

  /** In a shorter column a transformation cannot earn its header. */
  private static final int MIN_TRANSFORMED = 8;

  private LongEncoding() {}

  /** Packs one value or more, and may overwrite them. */
  public static void pack(long[] values, int count, ByteSink out, Scratch scratch) {
    pack(values, count, out, scratch, 0);
  }

  private static void pack(long[] values, int count, ByteSink out, Scratch scratch, int nesting) {
    long min = values[0];
    long max = min;
    for (int i = 1; i < count; i++) {
      long value = values[i];
      if (value < min) {
        min = value;
      }
      if (value > max) {
        max = value;
      }
    }
    if (min == max) {
      out.putByte(CONSTANT);
      out.putSigned(min);
      return;
    }
    int width = BitPacking.width(max - min);
    if (count >= MIN_TRANSFORMED && nesting < MAX_NESTING) {
      int inner = nesting + 1;
      if (packRuns(values, count, width, out, scratch, inner)
          || packScaled(values, count, min, max - min, out, scratch, inner)
          || packDeltas(values, count, width, out, scratch, inner)
          || packPatched(values, count, width, out, scratch, inner)) {
        return;
      }
    }
    out.putByte(PACKED);
    BitPacking.pack(values, count, min, width, out);
  }

  /** The step between sampled positions. It is odd, to keep out of phase with periodic data. */
  static int sampleStride(int count) {
    return (count / SAMPLES) | 1;
  }

  private static boolean packRuns(
      long[] values, int count, int width, ByteSink out, Scratch scratch, int nesting) {
    int samples = 0;
    int changes = 0;
    for (int i = 1, stride = sampleStride(count); i < count; i += stride, samples++) {
      changes += values[i] != values[i - 1] ? 1 : 0;
    }
    if (!runsPay(changes, samples, width)) {
      return false;
    }
    long[] lengths = scratch.borrow(count);
    long[] heads = scratch.borrow(count);
    int last = 0;
    long previous = values[0];
    for (int i = 0; i < count; i++) { // No branch: where a run ends cannot be predicted.
      long value = values[i];
      long difference = value ^ previous;
      last += (int) ((difference | -difference) >>> 63);
      heads[last] = value;
      lengths[last] = i + 1L;
      previous = value;
    }
    int runs = last + 1;
    boolean pays = runsPay(runs, count, width);
    if (pays) {
      for (int i = last; i > 0; i--) {
        lengths[i] -= lengths[i - 1];
      }
      out.putByte(RUNS);
      out.putUnsigned(runs);
      pack(heads, runs, out, scratch, nesting);
      pack(lengths, runs, out, scratch, nesting);
    }
    scratch.giveBack();
    scratch.giveBack();
    return pays;
  }

  private static boolean runsPay(int runs, int count, int width) {
    int lengthWidth = BitPacking.width(count / Math.max(runs, 1)) + 2;
    return 3L * runs * (width + lengthWidth) < 2L * count * width;
  }

  /** Divides out a common factor, as in times that are whole seconds or days. */
  private static boolean packScaled(
      long[] values, int count, long min, long range, ByteSink out, Scratch scratch, int nesting) {
    long factor = range;
    for (int i = 0, stride = sampleStride(count); i < count && factor > 3; i += stride) {
      factor = gcd(values[i] - min, factor);
    }
    if (factor <= 3) {
      return false;
    }
    // Multiplying by the inverse modulo 2^64 divides a multiple exactly, and sends any other
    // number past the largest quotient.
    int twos = Long.numberOfTrailingZeros(factor);
    long odd = factor >>> twos;
    long inverse = odd;
    for (int step = 0; step < 5; step++) {
      inverse *= 2 - odd * inverse;
    }
    long largest = range / factor;
    long[] quotients = scratch.borrow(count);
    long outside = 0;
    for (int i = 0; i < count; i++) {
      long quotient = Long.rotateRight((values[i] - min) * inverse, twos);
      quotients[i] = quotient;
      outside |= quotient | (largest - quotient);
    }
    boolean exact = outside >= 0;
    if (exact) {
      out.putByte(SCALED);
      out.putSigned(min);
      out.putUnsigned(factor);
      pack(quotients, count, out, scratch, nesting);
    }
    scratch.giveBack();
    return exact;
  }

  private static long gcd(long a, long b) {
    while (b != 0) {
      long rest = a % b;
      a = b;
      b = rest;
    }
    return a;
  }

  private static boolean packDeltas(
      long[] values, int count, int width, ByteSink out, Scratch scratch, int nesting) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = 1, stride = sampleStride(count); i < count; i += stride) {
      long delta = values[i] - values[i - 1];
      min = Math.min(min, delta);
      max = Math.max(max, delta);
    }
    if (BitPacking.width(max - min) + 3 > width) {
      return false;
    }
    out.putByte(DELTA);
    out.putSigned(values[0]);
    for (int i = 0; i < count - 1; i++) {
      values[i] = values[i + 1] - values[i];
    }
    pack(values, count - 1, out, scratch, nesting);
    return true;
  }

  /** Sets a few outliers aside, so that they do not widen every value. */
  private static boolean packPatched(
      long[] values, int count, int width, ByteSink out, Scratch scratch, int nesting) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = 0, stride = sampleStride(count); i < count; i += stride) {
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
    int usualWidth = BitPacking.width(max - min);
    if (usualWidth + 4 > width) {
      return false;
    }
    long margin = (max - min) / 4;
    long low = min - margin;
    long usualRange = max - min + 2 * margin;
    long[] positions = scratch.borrow(count);
    int outliers = 0;
    for (int i = 0; i < count; i++) {
      if (Long.compareUnsigned(values[i] - low, usualRange) > 0) {
        positions[outliers++] = i;
      }
    }
    boolean pays = outliers > 0 && outliers <= count / 8;
    if (pays) {
      long[] patches = scratch.borrow(outliers);
      for (int i = 0; i < outliers; i++) {
        patches[i] = values[(int) positions[i]];
        values[(int) positions[i]] = min;
      }
      out.putByte(PATCHED);
      pack(values, count, out, scratch, nesting);
      packPatches(positions, patches, outliers, out, scratch);
      scratch.giveBack();
    }
    scratch.giveBack();
    return pays;
  }

  /** Writes values that replace those at some positions of a column. */
  static void packPatches(
      long[] positions, long[] patches, int count, ByteSink out, Scratch scratch) {
    out.putUnsigned(count);
    if (count > 0) {
      pack(positions, count, out, scratch, MAX_NESTING);
      pack(patches, count, out, scratch, MAX_NESTING);
    }
  }

  /** Receives one patch. */
  interface PatchTarget {
    void patch(int position, long value);
  }

  static void unpackPatches(ByteSource in, int columnSize, Scratch scratch, PatchTarget target) {
    int count = in.getCount(columnSize);
    if (count > 0) {
      long[] positions = scratch.borrow(count);
      long[] patches = scratch.borrow(count);
      unpack(in, positions, count, scratch, MAX_NESTING);
      unpack(in, patches, count, scratch, MAX_NESTING);
      for (int i = 0; i < count; i++) {
        target.patch(ByteSource.checkCount(positions[i], columnSize - 1), patches[i]);
      }
      scratch.giveBack();
      scratch.giveBack();
    }
  }

  public static void unpack(ByteSource in, long[] values, int count, Scratch scratch) {
    unpack(in, values, count, scratch, 0);
  }

  private static void unpack(
      ByteSource in, long[] values, int count, Scratch scratch, int nesting) {
    int encoding = in.getByte();
    if (count < 1 || (encoding > PACKED && nesting == MAX_NESTING)) {
      throw new MalformedException("an integer column is empty or nested too deeply");
    }
    switch (encoding) {
      case CONSTANT -> Arrays.fill(values, 0, count, in.getSigned());
      case PACKED -> BitPacking.unpack(in, values, count);
      case DELTA -> {
        long value = in.getSigned();
        unpack(in, values, count - 1, scratch, nesting + 1);
        for (int i = 0; i < count; i++) {
          long delta = values[i];
          values[i] = value;
          value += delta;
        }
      }
      case RUNS -> unpackRuns(in, values, count, scratch, nesting + 1);
      case SCALED -> {
        long base = in.getSigned();
        long factor = in.getUnsigned();
        unpack(in, values, count, scratch, nesting + 1);
        for (int i = 0; i < count; i++) {
          values[i] = base + values[i] * factor;
        }
      }
      case PATCHED -> {
        unpack(in, values, count, scratch, nesting + 1);
        unpackPatches(in, count, scratch, (position, value) -> values[position] = value);
      }
      default -> throw new MalformedException("unknown integer encoding " + encoding);
    }
  }

  private static void unpackRuns(
      ByteSource in, long[] values, int count, Scratch scratch, int nesting) {
    int runs = in.getCount(count);
    long[] heads = scratch.borrow(runs);
    long[] lengths = scratch.borrow(runs);
    unpack(in, heads, runs, scratch, nesting);
    unpack(in, lengths, runs, scratch, nesting);
    // Marks each change and then sums, since a loop per run would mispredict at every end.
    Arrays.fill(values, 0, count, 0);
    int start = 0;
    long previous = 0;
    for (int i = 0; i < runs; i++) {
      int length = 1 + ByteSource.checkCount(lengths[i] - 1, count - start - 1);
      values[start] = heads[i] - previous;
      previous = heads[i];
      start += length;
    }
    if (start != count) {
      throw new MalformedException("runs do not fill their column");
    }
    long value = 0;
    for (int i = 0; i < count; i++) {
      values[i] = value += values[i];
    }
    scratch.giveBack();
    scratch.giveBack();
  }
}
