package dev.sheaf.internal.encoding;

/** Reads what {@link Words} wrote, a block at a time, so that a scan expands only what it uses. */
public final class WordReader {
  private static final int LENGTH_BITS = Words.LENGTH_BITS + 1;

  /**
   * For each entry: its start in {@link #entryText} in the high bits, and its length in the low
   * bits.
   */
  private final int[] entries;

  private final byte[] entryText;
  private final long[] codes = new long[Words.BLOCK];
  private final ByteSource allBlocks = new ByteSource();
  private final byte[] text;
  private final int length;

  /** The blocks that follow the expanded stretch of the text. */
  private ByteSource blocks;

  private int expandedFrom;
  private int expandedTo;

  /** Points {@code target} at where the text will stand, which is the start of the buffer. */
  WordReader(ByteSource in, ByteSource target, ByteSink buffer, Scratch scratch) {
    length = in.getCount(Math.min(ByteSink.MAX_SECTION, Words.MAX_EXPANSION * in.remaining()));
    in.getSection(allBlocks);
    blocks = allBlocks.copy();
    int size = in.getCount(Math.min(Words.MAX_ENTRIES, 2 * in.remaining()));
    long[] lengths = scratch.borrow(size);
    LongEncoding.unpack(in, lengths, size, scratch);
    entries = new int[size];
    int total = locate(lengths, entries);
    scratch.giveBack();
    ByteEncoding.unpack(in.getCount(ByteEncoding.SMALL_ALPHABET), in, target, buffer, scratch);
    entryText = new byte[total + Words.MAX_LENGTH];
    System.arraycopy(target.array(), target.take(total), entryText, 0, total);
    // A block's length is checked only after it is expanded.
    text = buffer.reserve(length + Words.BLOCK * Words.MAX_LENGTH);
    target.point(text, 0, length);
  }

  /** Returns the length of all the entries. */
  private static int locate(long[] lengths, int[] entries) {
    int total = 0;
    long union = 0;
    for (int code = 0; code < entries.length; code++) {
      long length = lengths[code];
      entries[code] = total << LENGTH_BITS | (int) length;
      total += (int) length;
      union |= length - 1;
    }
    ByteSource.checkCount(union, Words.MAX_LENGTH - 1);
    return total;
  }

  public void expandAll() {
    expand(0, length);
    if (blocks.remaining() > 0) {
      throw new MalformedException("words run past the end of their text");
    }
  }

  /**
   * Expands a range of the text into the buffer. It may overwrite ranges that were expanded before.
   */
  public void expand(int from, int to) {
    if (from < expandedFrom) {
      blocks = allBlocks.copy();
      expandedFrom = 0;
      expandedTo = 0;
    }
    while (expandedTo < to) {
      int count = blocks.getByte() + 1;
      int end = expandedTo + blocks.getCount(length - expandedTo);
      if (end <= from) {
        BitPacking.skip(blocks, count);
        expandedFrom = end;
      } else {
        BitPacking.unpack(blocks, codes, count);
        if (copy(codes, count, entries, entryText, text, expandedTo) != end) {
          throw new MalformedException("a block of words has another length than it states");
        }
      }
      expandedTo = end;
    }
  }

  /** Copies whole longs, each over the spare bytes of the last. Returns where the words end. */
  private static int copy(
      long[] codes, int count, int[] entries, byte[] entryText, byte[] text, int at) {
    for (int i = 0; i < count; i++) {
      int code = (int) codes[i];
      if (code < 0 || code >= entries.length) {
        throw new MalformedException("a word is not in its dictionary");
      }
      int entry = entries[code];
      LittleEndian.putLong(text, at, LittleEndian.getLong(entryText, entry >>> LENGTH_BITS));
      at += entry & ((1 << LENGTH_BITS) - 1);
    }
    return at;
  }
}
