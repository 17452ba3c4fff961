package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.encoding.Scratch;
import java.util.Arrays;

/**
 * Bytes as a dictionary of eight-byte words and a two-byte code for each word. It suits the
 * structs, arrays and maps of Spark's rows, whose headers, offsets and small values recur. A value
 * can be expanded alone, straight into a row, in less time than copying it from main memory takes.
 */
public final class WordDictionary {
  private static final int MAX_ENTRIES = 1 << Character.SIZE;
  private static final int TABLE_BITS = 16;
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  /** The words that are expanded at a time, which may reach past a value's end. */
  private static final int STEP = ByteStrings.PADDING / Long.BYTES;

  /** Its length is a power of two, so that a mask keeps any code in range. */
  private long[] entries = {0};

  private byte[] packed = {};
  private int firstCode;
  private int length;

  /** Packs whole words. Writes nothing and returns false unless that saves a third of them. */
  static boolean pack(
      byte[] bytes, int start, int length, ByteSink out, Scratch scratch, IntArrays ints) {
    int count = length / Long.BYTES;
    int limit = Math.min(MAX_ENTRIES, (length - length / 3 - count * Character.BYTES) / Long.BYTES);
    long[] entries = scratch.borrow(limit + 2);
    byte[] codes = out.reserve((count + STEP) * Character.BYTES);
    int size = findCodes(bytes, start, count, limit, entries, codes, out.size(), ints);
    if (size <= limit) {
      int end = out.size() + (count + STEP) * Character.BYTES;
      Arrays.fill(codes, end - STEP * Character.BYTES, end, (byte) 0);
      out.setSize(end);
      out.putUnsigned(size);
      for (int i = 0; i < size; i++) {
        out.putLong(entries[i]);
      }
    }
    scratch.giveBack();
    return size <= limit;
  }

  /**
   * Returns the number of entries, or stops as soon as that is over the limit. A word that collides
   * with another takes over its slot in the hash table, so now and then one is entered twice.
   */
  private static int findCodes(
      byte[] bytes,
      int start,
      int count,
      int limit,
      long[] entries,
      byte[] codes,
      int at,
      IntArrays ints) {
    int bits = Math.min(TABLE_BITS, Integer.SIZE + 1 - Integer.numberOfLeadingZeros(count));
    int[] table = ints.borrow(1 << bits);
    Arrays.fill(table, 0, 1 << bits, 0);
    entries[0] = 0;
    int size = 1;
    for (int i = 0; i < count && size <= limit; i++) {
      long word = LittleEndian.getLong(bytes, start + i * Long.BYTES);
      int slot = (int) (((word ^ word >>> 29) * MIXER) >>> -bits);
      int code = table[slot];
      long difference = entries[code] ^ word;
      int missing = (int) ((difference | -difference) >> 63);
      entries[size] = word; // Every word is entered, but only a missing one is kept.
      code += (size - code) & missing;
      size -= missing;
      table[slot] = code;
      LittleEndian.putInt(codes, at + i * Character.BYTES, code); // The next overwrites its top.
    }
    return size;
  }

  /** Takes what {@link #pack} wrote for this many bytes. The codes stay in the source's array. */
  void read(ByteSource in, int length) {
    if (length % Long.BYTES != 0) {
      throw new MalformedException("values do not fill whole words");
    }
    this.length = length;
    packed = in.array();
    firstCode = in.take((length / Long.BYTES + STEP) * Character.BYTES);
    int size = in.getCount(MAX_ENTRIES);
    if (entries.length < size) {
      entries = new long[Integer.highestOneBit(2 * size - 1)];
    }
    int bytes = size * Long.BYTES;
    LittleEndian.wrap(packed, in.take(bytes), bytes).asLongBuffer().get(entries, 0, size);
  }

  /** Expands all of the bytes into an empty sink, and returns its array. */
  public byte[] expandAll(ByteSink bytes) {
    byte[] target = bytes.reserve(length + ByteStrings.PADDING);
    expand(0, length, target, 0);
    return target;
  }

  /** Expands a stretch of whole words. It may overwrite {@link ByteStrings#PADDING} bytes more. */
  public void expand(int start, int length, byte[] target, int at) {
    long[] words = entries;
    byte[] codes = packed;
    long code = firstCode + start / Long.BYTES * (long) Character.BYTES;
    long end = code + length / (Long.BYTES / Character.BYTES);
    do {
      expandFour(LittleEndian.getLong(codes, (int) code), words, target, at);
      expandFour(LittleEndian.getLong(codes, (int) code + Long.BYTES), words, target, at + 32);
      at += STEP * Long.BYTES;
      code += STEP * Character.BYTES;
    } while (code < end);
  }

  private static void expandFour(long codes, long[] words, byte[] target, int at) {
    int mask = words.length - 1;
    LittleEndian.putLong(target, at, words[(int) codes & mask]);
    LittleEndian.putLong(target, at + 8, words[(int) (codes >>> 16) & mask]);
    LittleEndian.putLong(target, at + 16, words[(int) (codes >>> 32) & mask]);
    LittleEndian.putLong(target, at + 24, words[(int) (codes >>> 48) & mask]);
  }
}
