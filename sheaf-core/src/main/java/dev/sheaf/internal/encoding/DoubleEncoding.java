package dev.sheaf.internal.encoding;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Packs doubles, bit for bit. Short decimals, such as prices, become integers. */
public final class DoubleEncoding {
  private static final int RAW = 0;
  private static final int BITS = 1;
  private static final int DECIMAL = 2;
  private static final int REPEATS = 3;

  /** The display name of each encoding, by its code. */
  public static final List<String> NAMES = List.of("plain", "integer bits", "decimal", "repeats");

  private static final double[] POWERS = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
  private static final int NO_SCALE = -1;

  /**
   * The largest integer that a decimal may become. Larger ones save too little, and may match a
   * non-decimal by chance.
   */
  private static final double MAX_DIGITS = 0x1p46;

  /** Adding this rounds to an integer, and leaves it in the low bits. */
  private static final double ROUNDER = 0x1.8p52;

  private static final long ROUNDER_BITS = doubleToRawLongBits(ROUNDER);

  /** A single value is tried as hundredths only: a search would cost more than it saves. */
  private static final double SINGLE_POWER = 100;

  private static final long SINGLE_ESCAPE = (long) MAX_DIGITS;

  private DoubleEncoding() {}

  private static boolean restores(double digits, double power, double value) {
    // Adding zero turns -0.0 into 0.0, as storing the digits in an integer will.
    return Math.abs(digits) < MAX_DIGITS
        && doubleToRawLongBits((digits + 0.0) / power) == doubleToRawLongBits(value);
  }

  /** The fewest decimal places, from {@code least} up, that hold the value. */
  private static int scaleOf(double value, int least) {
    for (int scale = least; scale < POWERS.length; scale++) {
      if (restores(Math.rint(value * POWERS[scale]), POWERS[scale], value)) {
        return scale;
      }
    }
    return NO_SCALE;
  }

  /**
   * Writes one value of a row frame, as one number or two: hundredths where they are exact, and
   * otherwise its bits. Returns where it ends.
   */
  public static int putSingle(double value, byte[] bytes, int at) {
    double shifted = value * SINGLE_POWER + ROUNDER;
    long number = doubleToRawLongBits(value);
    if (restores(shifted - ROUNDER, SINGLE_POWER, value)) {
      number = doubleToRawLongBits(shifted) - ROUNDER_BITS;
    } else if (number >= -SINGLE_ESCAPE && number <= SINGLE_ESCAPE) { // Would pass for hundredths.
      at = RowNumber.put(bytes, at, SINGLE_ESCAPE);
    }
    return RowNumber.put(bytes, at, number);
  }

  public static double getSingle(ByteSource in) {
    long number = RowNumber.get(in);
    if (number > -SINGLE_ESCAPE && number < SINGLE_ESCAPE) {
      return (double) number / SINGLE_POWER;
    }
    return longBitsToDouble(number == SINGLE_ESCAPE ? RowNumber.get(in) : number);
  }

  /** Like {@link #pack}, but also looks for stretches of values that repeat. */
  public static void packWithRepeats(double[] values, int count, ByteSink out, Scratch scratch) {
    int first = out.size();
    pack(values, count, out, scratch);
    int second = out.size();
    BackReferences references = scratch.backReferences();
    if (references.seemLikely(index -> doubleToRawLongBits(values[index]), count, second - first)) {
      long[] bits = bitsOf(values, count, scratch);
      long[] literalBits = scratch.borrow(count);
      out.putByte(REPEATS);
      double[] literals = new double[references.pack(bits, count, literalBits, out, scratch)];
      Arrays.setAll(literals, index -> longBitsToDouble(literalBits[index]));
      scratch.giveBack();
      scratch.giveBack();
      pack(literals, literals.length, out, scratch);
      BackReferences.keepSmaller(out, first, second);
    }
  }

  /** Like {@link LongEncoding#isLoose}, for a column that starts with this encoding byte. */
  public static boolean isLoose(int encoding, int count, int size) {
    return encoding == DECIMAL
        ? LongEncoding.isLoose(count, size)
        : size >= LongEncoding.MIN_LOOSE_BYTES;
  }

  /** Returns a borrowed array. */
  private static long[] bitsOf(double[] values, int count, Scratch scratch) {
    long[] bits = scratch.borrow(count);
    for (int i = 0; i < count; i++) {
      bits[i] = doubleToRawLongBits(values[i]);
    }
    return bits;
  }

  /** Packs one value or more. */
  public static void pack(double[] values, int count, ByteSink out, Scratch scratch) {
    int scale = 0;
    int samples = 0;
    int misses = 0;
    int repeats = 0;
    int stride = ColumnSample.stride(count) * 2 + 1;
    int mostMisses = (count + stride - 1) / stride / 3;
    for (int i = 0; i < count; i += stride, samples++) {
      int needed = misses > mostMisses ? NO_SCALE : scaleOf(values[i], scale);
      misses += needed == NO_SCALE ? 1 : 0;
      scale = Math.max(scale, needed);
      repeats += i > 0 && Double.compare(values[i], values[i - 1]) == 0 ? 1 : 0;
    }
    if (misses <= mostMisses && packDecimals(values, count, scale, out, scratch)) {
      return;
    }
    if (2 * repeats >= samples || recursEarly(values, count)) {
      out.putByte(BITS);
      LongEncoding.pack(bitsOf(values, count, scratch), count, out, scratch);
      scratch.giveBack();
    } else {
      out.putByte(RAW);
      int length = count * Double.BYTES;
      LittleEndian.putDoubles(values, 0, count, out.reserve(length), out.size());
      out.setSize(out.size() + length);
    }
  }

  /** Whether one of the first values comes again soon, as in a column of few distinct ones. */
  private static boolean recursEarly(double[] values, int count) {
    for (int i = 2; i < Math.min(count, 128); i++) {
      if (values[i] == values[0] || values[i] == values[1]) {
        return true;
      }
    }
    return false;
  }

  private static boolean packDecimals(
      double[] values, int count, int scale, ByteSink out, Scratch scratch) {
    long[] digits = scratch.borrow(count);
    long[] positions = scratch.borrow(count);
    int misses = toDigits(values, count, POWERS[scale], digits, positions);
    if (misses > count / 16) { // The sample may have met no value that uses the last place.
      int finer = scaleOf(values[(int) positions[misses / 2]], scale);
      if (finer != NO_SCALE) {
        scale = finer;
        misses = toDigits(values, count, POWERS[scale], digits, positions);
      }
    }
    boolean pays = misses <= count / 3;
    if (pays) {
      int firstHit = 0;
      while (firstHit < misses && positions[firstHit] == firstHit) {
        firstHit++;
      }
      long[] patches = scratch.borrow(misses);
      for (int i = 0; i < misses; i++) {
        patches[i] = doubleToRawLongBits(values[(int) positions[i]]);
        digits[(int) positions[i]] = digits[firstHit];
      }
      out.putByte(DECIMAL);
      out.putByte(scale);
      LongEncoding.pack(digits, count, out, scratch);
      Patches.pack(positions, patches, misses, out, scratch);
      scratch.giveBack();
    }
    scratch.giveBack();
    scratch.giveBack();
    return pays;
  }

  /** Returns how many values the power does not restore, and lists their positions. */
  private static int toDigits(
      double[] values, int count, double power, long[] digits, long[] positions) {
    int misses = 0;
    for (int i = 0; i < count; i++) {
      double value = values[i];
      double shifted = value * power + ROUNDER;
      digits[i] = doubleToRawLongBits(shifted) - ROUNDER_BITS;
      if (!restores(shifted - ROUNDER, power, value)) {
        positions[misses++] = i;
      }
    }
    return misses;
  }

  public static void unpack(ByteSource in, double[] values, int count, Scratch scratch) {
    if (in.takeIf((byte) REPEATS)) {
      BackReferences.unpack(
          in, values, count, scratch, literals -> unpackLiterals(in, values, literals, scratch));
    } else {
      unpackLiterals(in, values, count, scratch);
    }
  }

  private static void unpackLiterals(ByteSource in, double[] values, int count, Scratch scratch) {
    int encoding = in.getByte();
    if (encoding == RAW) {
      LittleEndian.getDoubles(in.array(), in.take(count * Double.BYTES), values, 0, count);
      return;
    }
    long[] integers = scratch.borrow(count);
    if (encoding == BITS) {
      LongEncoding.unpack(in, integers, count, scratch);
      for (int i = 0; i < count; i++) {
        values[i] = longBitsToDouble(integers[i]);
      }
    } else if (encoding == DECIMAL) {
      double power = POWERS[in.getCount(POWERS.length - 1)];
      LongEncoding.unpack(in, integers, count, scratch);
      for (int i = 0; i < count; i++) {
        values[i] = longBitsToDouble(integers[i] + ROUNDER_BITS);
      }
      for (int i = 0; i < count; i++) { // Apart, so that it compiles to vector instructions.
        values[i] = (values[i] - ROUNDER) / power;
      }
      Patches.unpack(
          in, count, scratch, (position, bits) -> values[position] = longBitsToDouble(bits));
    } else {
      throw new MalformedException("unknown double encoding " + encoding);
    }
    scratch.giveBack();
  }

  /** Returns random access to the packed values, or null if the encoding does not allow that. */
  public static @Nullable IntToDoubleFunction view(ByteSource in, int count) {
    int encoding = in.getByte();
    if (encoding == RAW) {
      byte[] bytes = in.array();
      int start = in.take(count * Double.BYTES);
      return index -> longBitsToDouble(LittleEndian.getLong(bytes, start + index * Double.BYTES));
    }
    if (encoding != DECIMAL) {
      return null;
    }
    double power = POWERS[in.getCount(POWERS.length - 1)];
    PackedView digits = PackedView.of(in, count);
    boolean plain = digits != null && in.getUnsigned() == 0; // No patches.
    return digits == null || !plain ? null : index -> digits.get(index) / power;
  }
}
