package dev.sheaf.internal.encoding;

import java.util.Arrays;
import java.util.List;

/**
 * Packs a column of integers. A sample of the column suggests a transformation, whose output is
 * packed in turn; what no transformation helps is bit-packed.
 */
public final class LongEncoding {
  static final int CONSTANT = 0;
  static final int PACKED = 1;
  private static final int DELTA = 2;
  private static final int RUNS = 3;
  static final int SCALED = 4;
  private static final int PATCHED = 5;
  private static final int DICTIONARY = 6;
  private static final int REPEATS = 7;

  /** The display name of each encoding, by its code. */
  public static final List<String> NAMES =
      List.of(
          "constant", "bit-packed", "delta", "runs", "scaled", "patched", "dictionary", "repeats");

  static final int MAX_NESTING = 3;

  /** In a shorter column a transformation saves less than its header costs. */
  private static final int MIN_TRANSFORMED = 8;

  private static final int MIN_DICTIONARY_WIDTH = 24;

  static final int MIN_LOOSE_BYTES = 2048;
  private static final int LOOSE_WIDTH = 5;

  private LongEncoding() {}

  /** Packs one value or more. */
  public static void pack(long[] values, int count, ByteSink out, Scratch scratch) {
    pack(values, count, out, scratch, 0);
  }

  /** Like {@link #pack}, but also looks for stretches of values that repeat. */
  public static void packWithRepeats(long[] values, int count, ByteSink out, Scratch scratch) {
    int first = out.size();
    pack(values, count, out, scratch);
    int second = out.size();
    BackReferences references = scratch.backReferences();
    if (references.seemLikely(index -> values[index], count, second - first)) {
      long[] literals = scratch.borrow(count);
      out.putByte(REPEATS);
      pack(literals, references.pack(values, count, literals, out, scratch), out, scratch);
      scratch.giveBack();
      BackReferences.keepSmaller(out, first, second);
    }
  }

  /**
   * Whether numbers that packed into {@code size} bytes are still so wide, and so many, that a
   * compressor should look for zeros and single values that recur.
   */
  public static boolean isLoose(int count, int size) {
    return size >= MIN_LOOSE_BYTES && size >= LOOSE_WIDTH * count;
  }

  /** Packs a column in which every value is this one. */
  public static void packConstant(long value, ByteSink out) {
    out.putByte(CONSTANT);
    out.putSigned(value);
  }

  /** Packs numbers that are known to run from zero to just below a bound. */
  public static void packCodes(long[] codes, int count, int bound, ByteSink out, Scratch scratch) {
    int width = BitPacking.width(bound - 1L);
    ColumnSample sample = scratch.sample.ofChanges(codes, count);
    if (width == 0 || runsPay(sample.changes, sample.size, width)) {
      pack(codes, count, out, scratch);
    } else {
      out.putByte(PACKED);
      BitPacking.pack(codes, count, 0, width, out);
    }
  }

  /** Packs one value or more. */
  public static void pack(char[] values, int count, ByteSink out, Scratch scratch) {
    long[] wide = scratch.borrow(count);
    for (int i = 0; i < count; i++) {
      wide[i] = values[i];
    }
    pack(wide, count, out, scratch);
    scratch.giveBack();
  }

  static void pack(long[] values, int count, ByteSink out, Scratch scratch, int nesting) {
    ColumnSample sample = scratch.sample.of(values, count);
    long range = sample.max - sample.min;
    long base = sample.exact ? sample.min : baseBelow(sample.min, range);
    long offsets = sample.exact ? range : unionOfOffsets(values, count, base);
    if (offsets == 0) {
      packConstant(base, out);
      return;
    }
    if (offsets < 0) {
      base = least(values, count);
      offsets = unionOfOffsets(values, count, base);
    }
    int width = BitPacking.width(offsets);
    if (count >= MIN_TRANSFORMED && nesting < MAX_NESTING) {
      int inner = nesting + 1;
      boolean runs = runsPay(sample.changes, sample.size, width);
      boolean deltas =
          BitPacking.width(sample.maxDelta - sample.minDelta) + 3 <= BitPacking.width(range);
      // Short runs cost more time than deltas, and in a sorted column save little more.
      if ((runs
              && (!deltas || 8 * sample.changes <= sample.size)
              && packRuns(values, count, width, out, scratch, inner))
          || (width >= Byte.SIZE
              && packScaled(values, count, sample.min, range, out, scratch, inner))) {
        return;
      }
      if (deltas) {
        packDeltas(values, count, out, scratch, inner);
        return;
      }
      if (BitPacking.width(range) + 4 <= width
          && packPatched(values, count, sample.min, range, out, scratch, inner)) {
        return;
      }
      if (width >= MIN_DICTIONARY_WIDTH && packDictionary(values, count, out, scratch)) {
        return;
      }
    }
    out.putByte(PACKED);
    BitPacking.pack(values, count, base, width, out);
  }

  /**
   * Returns a base a little below the sample's minimum, in case the sample missed the least value.
   */
  private static long baseBelow(long min, long range) {
    long slack = (-1L >>> Long.numberOfLeadingZeros(range | 1)) - range;
    long base = min - (range == 0 ? 0 : Math.min(slack >>> 1, range >>> 2));
    return min >= 0 && base < 0 ? 0 : base;
  }

  /**
   * The OR of all offsets. It is as wide as the largest one, and unlike a maximum needs no branch.
   */
  private static long unionOfOffsets(long[] values, int count, long base) {
    long union = 0;
    int i = 0;
    for (; i < count - 3; i += 4) {
      union |=
          ((values[i] - base) | (values[i + 1] - base))
              | ((values[i + 2] - base) | (values[i + 3] - base));
    }
    for (; i < count; i++) {
      union |= values[i] - base;
    }
    return union;
  }

  private static long least(long[] values, int count) {
    long least = values[0];
    for (int i = 1; i < count; i++) {
      if (values[i] < least) {
        least = values[i];
      }
    }
    return least;
  }

  private static boolean packRuns(
      long[] values, int count, int width, ByteSink out, Scratch scratch, int nesting) {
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
    for (int i = 0, stride = ColumnSample.stride(count); i < count && factor > 3; i += stride) {
      long offset = Math.abs(values[i] - min);
      factor = factor == range || offset % factor != 0 ? gcd(offset, factor) : factor;
    }
    if (factor <= 3 || factor == range) {
      return false;
    }
    // Multiplying by the inverse modulo 2^64 divides a multiple exactly, and scatters any other.
    int twos = Long.numberOfTrailingZeros(factor);
    long odd = factor >>> twos;
    long inverse = odd;
    for (int step = 0; step < 5; step++) {
      inverse *= 2 - odd * inverse;
    }
    long[] quotients = scratch.borrow(count);
    long magnitudes = 0;
    long lowBits = 0;
    for (int i = 0; i < count; i++) {
      long offset = values[i] - min;
      long quotient = (offset >> twos) * inverse;
      quotients[i] = quotient;
      magnitudes |= quotient ^ (quotient >> 63);
      lowBits |= offset;
    }
    // Whatever the quotients are, multiplying restores the offsets, provided no low bit was lost.
    boolean exact = Long.numberOfTrailingZeros(lowBits) >= twos && magnitudes / 2 < range;
    if (exact) {
      out.putByte(SCALED);
      out.putSigned(min);
      out.putUnsigned(factor);
      pack(quotients, count, out, scratch, nesting);
    }
    scratch.giveBack();
    return exact;
  }

  /**
   * The greatest common divisor, by the binary method: divisions take longer than packing a short
   * column.
   */
  private static long gcd(long a, long b) {
    if (a <= 0) {
      return b;
    }
    int twos = Long.numberOfTrailingZeros(a | b);
    a >>>= Long.numberOfTrailingZeros(a);
    while (b != 0) {
      long difference = (b >>> Long.numberOfTrailingZeros(b)) - a;
      long sign = difference >> 63;
      a += difference & sign;
      b = (difference ^ sign) - sign;
    }
    return a << twos;
  }

  private static void packDeltas(
      long[] values, int count, ByteSink out, Scratch scratch, int nesting) {
    out.putByte(DELTA);
    out.putSigned(values[0]);
    long[] deltas = scratch.borrow(count);
    for (int i = 0; i < count - 1; i++) {
      deltas[i] = values[i + 1] - values[i];
    }
    pack(deltas, count - 1, out, scratch, nesting);
    scratch.giveBack();
  }

  private static boolean packDictionary(long[] values, int count, ByteSink out, Scratch scratch) {
    IntegerDictionary dictionary = scratch.integerDictionary();
    long[] codes = scratch.borrow(count);
    boolean pays = dictionary.build(values, count, codes);
    if (pays) {
      out.putByte(DICTIONARY);
      out.putUnsigned(dictionary.size);
      pack(dictionary.entries, dictionary.size, out, scratch, MAX_NESTING);
      pack(codes, count, out, scratch, MAX_NESTING);
    }
    scratch.giveBack();
    return pays;
  }

  /** Sets a few outliers aside, so that they do not widen every value. */
  private static boolean packPatched(
      long[] values, int count, long min, long range, ByteSink out, Scratch scratch, int nesting) {
    long margin = range / 4;
    long low = min - margin;
    long usualRange = range + 2 * margin;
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
      Patches.pack(positions, patches, outliers, out, scratch);
      for (int i = 0; i < outliers; i++) {
        values[(int) positions[i]] = patches[i];
      }
      scratch.giveBack();
    }
    scratch.giveBack();
    return pays;
  }

  public static void unpack(ByteSource in, long[] values, int count, Scratch scratch) {
    if (in.takeIf((byte) REPEATS)) {
      BackReferences.unpack(
          in, values, count, scratch, literals -> unpack(in, values, literals, scratch, 0));
    } else {
      unpack(in, values, count, scratch, 0);
    }
  }

  static void unpack(ByteSource in, long[] values, int count, Scratch scratch, int nesting) {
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
        Patches.unpack(in, count, scratch, (position, value) -> values[position] = value);
      }
      case DICTIONARY -> {
        int size = in.getCount(count);
        long[] entries = scratch.borrow(size);
        unpack(in, entries, size, scratch, MAX_NESTING);
        unpack(in, values, count, scratch, MAX_NESTING);
        for (int i = 0; i < count; i++) {
          values[i] = entries[ByteSource.checkCount(values[i], size - 1)];
        }
        scratch.giveBack();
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
    // Where runs are short, a loop for each would mispredict: changes are marked and then summed.
    boolean shortRuns = runs > count / 16;
    if (shortRuns) {
      Arrays.fill(values, 0, count, 0);
    }
    int start = 0;
    long previous = 0;
    for (int i = 0; i < runs; i++) {
      int length = 1 + ByteSource.checkCount(lengths[i] - 1, count - start - 1);
      if (shortRuns) {
        values[start] = heads[i] - previous;
      } else {
        Arrays.fill(values, start, start + length, heads[i]);
      }
      previous = heads[i];
      start += length;
    }
    if (start != count) {
      throw new MalformedException("runs do not fill their column");
    }
    long value = 0;
    for (int i = 0; shortRuns && i < count; i++) {
      values[i] = value += values[i];
    }
    scratch.giveBack();
    scratch.giveBack();
  }
}
