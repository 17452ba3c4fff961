package dev.sheaf.internal.encoding;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;

/**
 * Replaces stretches of a column of numbers with references to equal earlier ones, as when records
 * repeat an array. A compressor cannot do that afterwards: bit-packing shifts equal values into
 * unequal bytes. The values that no reference covers are the <i>literals</i>.
 */
final class BackReferences {
  /** A column that packs smaller than this is not worth a search. */
  private static final int MIN_COLUMN_BYTES = 256;

  /** A stretch must save about twice what its reference costs. */
  private static final int MIN_STRETCH_BITS = 64;

  /** A key is as many values as pack into this many bits, so that few keys are equal by chance. */
  private static final int KEY_BITS = 20;

  private static final int MAX_KEY_LENGTH = 16;
  private static final int PROBES = 3;
  private static final int MAX_TABLE_BITS = 14;
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  /** For each hash of a key, one more than the position where it last stood. */
  private final int[] table = new int[1 << MAX_TABLE_BITS];

  private int hashShift;
  private int keyLength;
  private int minLength;

  /**
   * Whether a column that packed into {@code size} bytes seems to repeat itself. One key is indexed
   * in every stride, so a probe one stride long finds any long repeat that covers it. The work thus
   * grows only as the square root of the count.
   */
  boolean seemLikely(IntToLongFunction values, int count, int size) {
    if (size < MIN_COLUMN_BYTES) {
      return false;
    }
    long bits = (long) Byte.SIZE * size;
    keyLength = (int) Math.min(MAX_KEY_LENGTH, 1 + (long) KEY_BITS * count / bits);
    minLength = (int) Math.max(keyLength, 1 + (long) MIN_STRETCH_BITS * count / bits);
    minLength = Math.max(minLength, 2);
    int stride = (int) Math.sqrt((double) count / PROBES) | 1;
    clear(2 * count / stride);
    for (int probe = 1, noted = 0; probe <= PROBES; probe++) {
      int to = (count - minLength) / PROBES * probe;
      int from = Math.max(to - stride, 0);
      for (; noted < from; noted += stride) {
        table[slotOf(values, noted)] = noted + 1;
      }
      for (int at = from; at < to; at++) {
        int earlier = table[slotOf(values, at)] - 1;
        if (earlier >= 0 && startsRepeat(values, earlier, at)) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Whether two positions start equal stretches. A stretch of one repeated value does not count, as
   * run-length encoding already handles it.
   */
  private boolean startsRepeat(IntToLongFunction values, int earlier, int at) {
    long first = values.applyAsLong(at);
    int unlikeFirst = 0;
    for (int i = 0; i < minLength; i++) {
      long value = values.applyAsLong(at + i);
      if (value != values.applyAsLong(earlier + i)) {
        return false;
      }
      unlikeFirst += value != first ? 1 : 0;
    }
    return unlikeFirst > 0;
  }

  private void clear(int keys) {
    int bits = Math.min(MAX_TABLE_BITS, BitPacking.width(keys) + 1);
    hashShift = Long.SIZE - bits;
    Arrays.fill(table, 0, 1 << bits, 0);
  }

  private int slotOf(IntToLongFunction values, int at) {
    long hash = values.applyAsLong(at);
    for (int i = 1; i < keyLength; i++) {
      hash = Long.rotateLeft(hash, 13) + values.applyAsLong(at + i);
    }
    return (int) (((hash ^ hash >>> 32) * MIXER) >>> hashShift);
  }

  /**
   * Writes the references of the column that was last found {@linkplain #seemLikely likely}, and
   * returns how many literals it has put in {@code literals}.
   */
  int pack(long[] values, int count, long[] literals, ByteSink out, Scratch scratch) {
    int most = count / minLength + 1;
    long[] gaps = scratch.borrow(most);
    long[] lengths = scratch.borrow(most);
    long[] distances = scratch.borrow(most);
    IntToLongFunction column = index -> values[index];
    clear(count);
    int references = 0;
    int literalCount = 0;
    int done = 0;
    for (int at = 0; at <= count - minLength; at++) {
      int slot = slotOf(column, at);
      int earlier = table[slot] - 1;
      if (earlier < 0 || values[earlier] != values[at]) {
        table[slot] = at + 1;
        continue;
      }
      int distance = at - earlier;
      int equal = Arrays.mismatch(values, at, count, values, earlier, count - distance);
      int end = equal < 0 ? count : at + equal;
      int start = at;
      while (start > Math.max(done, distance)
          && values[start - 1] == values[start - 1 - distance]) {
        start--;
      }
      table[slot] = at + 1;
      if (end - start >= minLength) {
        System.arraycopy(values, done, literals, literalCount, start - done);
        literalCount += start - done;
        gaps[references] = (long) start - done;
        lengths[references] = (long) end - start;
        distances[references++] = distance;
        done = end;
      }
      at = end - start >= minLength ? end - 1 : at + equal / 2;
    }
    System.arraycopy(values, done, literals, literalCount, count - done);
    out.putUnsigned(references);
    if (references > 0) {
      LongEncoding.pack(gaps, references, out, scratch);
      LongEncoding.pack(lengths, references, out, scratch);
      LongEncoding.pack(distances, references, out, scratch);
    }
    scratch.giveBack();
    scratch.giveBack();
    scratch.giveBack();
    return literalCount + count - done;
  }

  /**
   * Given two encodings of a column, written one after the other, keeps the second only if it saves
   * enough.
   */
  static void keepSmaller(ByteSink out, int first, int second) {
    int firstSize = second - first;
    int secondSize = out.size() - second;
    if (secondSize < firstSize - firstSize / 16) {
      System.arraycopy(out.array(), second, out.array(), first, secondSize);
      out.setSize(first + secondSize);
    } else {
      out.setSize(second);
    }
  }

  /**
   * Restores a column.
   *
   * @param values a {@code long[]} or a {@code double[]}
   * @param unpackLiterals puts the given number of literals at the start of {@code values}
   */
  static void unpack(
      ByteSource in, Object values, int count, Scratch scratch, IntConsumer unpackLiterals) {
    int references = in.getCount(count - 1);
    long[] gaps = scratch.borrow(references);
    long[] lengths = scratch.borrow(references);
    long[] distances = scratch.borrow(references);
    LongEncoding.unpack(in, gaps, references, scratch, 0);
    LongEncoding.unpack(in, lengths, references, scratch, 0);
    LongEncoding.unpack(in, distances, references, scratch, 0);
    int covered = 0;
    for (int i = 0; i < references; i++) {
      covered += ByteSource.checkCount(lengths[i], count - 1 - covered);
    }
    unpackLiterals.accept(count - covered);
    // Move the literals to the array's end, so that the column, which is rebuilt from the start,
    // cannot overwrite unread ones.
    System.arraycopy(values, 0, values, covered, count - covered);
    for (int i = 0, at = 0, literal = covered; i < references; i++) {
      int gap = ByteSource.checkCount(gaps[i], count - literal);
      System.arraycopy(values, literal, values, at, gap);
      literal += gap;
      at += gap;
      int from = at - 1 - ByteSource.checkCount(distances[i] - 1, at - 1);
      for (int end = at + (int) lengths[i]; at < end; ) { // A stretch may overlap its source.
        int length = Math.min(end - at, at - from);
        System.arraycopy(values, from, values, at, length);
        at += length;
      }
    }
    scratch.giveBack();
    scratch.giveBack();
    scratch.giveBack();
  }
}
