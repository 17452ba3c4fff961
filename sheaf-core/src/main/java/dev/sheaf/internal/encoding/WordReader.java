package dev.sheaf.internal.encoding;

/** Reads what {@link Words} wrote, a block at a time, so that a scan expands only what it uses. */
public final class WordReader {
  private final long[] keys;
  private final byte[] lengths;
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
    keys = new long[size];
    lengths = new byte[size];
    // A block's length is checked only after it is expanded.
    text = buffer.reserve(length + Words.BLOCK * Words.MAX_LENGTH);
    long[] numbers = scratch.borrow(size);
    LongEncoding.unpack(in, numbers, size, scratch);
    ByteEncoding.unpack(in.getCount(ByteEncoding.SMALL_ALPHABET), in, target, buffer, scratch);
    readEntries(numbers, target);
    scratch.giveBack();
    target.point(text, 0, length);
  }

  private void readEntries(long[] numbers, ByteSource in) {
    int total = 0;
    for (int code = 0; code < lengths.length; code++) {
      int entryLength = 1 + ByteSource.checkCount(numbers[code] - 1, Words.MAX_LENGTH - 1);
      lengths[code] = (byte) entryLength;
      total += entryLength;
    }
    byte[] bytes = in.array();
    for (int code = 0, at = in.take(total); code < keys.length; at += lengths[code++]) {
      keys[code] = BitPacking.wordAt(bytes, at);
    }
  }

  public void expandAll() {
    expand(0, length);
    if (blocks.remaining() > 0) {
      throw new MalformedException("words run past the end of their text");
    }
  }

  /** Puts a stretch of the text in its place. What was put there before may be overwritten. */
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
        if (copy(codes, count, keys, lengths, text, expandedTo) != end) {
          throw new MalformedException("a block of words has another length than it states");
        }
      }
      expandedTo = end;
    }
  }

  /** Copies whole longs, each over the spare bytes of the last. Returns where the words end. */
  private static int copy(
      long[] codes, int count, long[] keys, byte[] lengths, byte[] text, int at) {
    for (int i = 0; i < count; i++) {
      int code = (int) codes[i];
      if (code < 0 || code >= keys.length) {
        throw new MalformedException("a word is not in its dictionary");
      }
      LittleEndian.putLong(text, at, keys[code]);
      at += lengths[code];
    }
    return at;
  }
}
