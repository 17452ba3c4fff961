package dev.sheaf.internal.encoding;

import java.util.Arrays;

/** Reads what {@link Words} wrote, any stretch alone, so that a scan expands only what it uses. */
final class WordReader implements PackedText {
  private static final int LENGTH_BITS = Words.LENGTH_BITS + 1;
  private static final int LENGTH_MASK = (1 << LENGTH_BITS) - 1;

  /** A block that is asked for this often is expanded whole, as more requests will follow. */
  private static final byte WHOLE = 4;

  /**
   * For each entry: its start in {@link #entryText} in the high bits, and its length in the low
   * bits.
   */
  private final int[] entries;

  private final byte[] entryText;
  private final long[] codes = new long[Words.BLOCK];
  private final ByteSource blocks = new ByteSource();
  private final ByteSource window = new ByteSource();
  private final byte[] text;
  private final int length;

  private int blockCount;

  /** Where each block's words start in the text, and then where the text ends. */
  private int[] textStarts = new int[64];

  /** Where each block starts in the array of {@link #blocks}. */
  private int[] blockStarts = new int[textStarts.length];

  /** How often each block has been asked for, up to {@link #WHOLE}. */
  private final byte[] requests;

  private int lastBlock;

  /** Points {@code target} at where the text will stand, which is the start of the buffer. */
  WordReader(ByteSource in, ByteSource target, ByteSink buffer, Scratch scratch) {
    length = in.getCount(Math.min(ByteSink.MAX_SECTION, Words.MAX_EXPANSION * in.remaining()));
    in.getSection(blocks);
    findBlocks();
    requests = new byte[blockCount];
    int size = in.getCount(Math.min(Words.MAX_ENTRIES, 2 * in.remaining()));
    long[] lengths = scratch.borrow(size);
    LongEncoding.unpack(in, lengths, size, scratch);
    int encoding = in.getCount(ByteEncoding.SMALL_ALPHABET);
    ByteEncoding.unpack(encoding, in, target, new ByteSink(), scratch);
    byte[] bytes = target.array();
    int first = target.position();
    int end = first + Math.min(target.remaining(), size * Words.MAX_LENGTH) + Words.MAX_LENGTH;
    boolean inPlace = end <= Math.min(bytes.length, 1 << (Integer.SIZE - LENGTH_BITS));
    entryText = inPlace ? bytes : Arrays.copyOfRange(bytes, first, end);
    entries = new int[size];
    target.take(locate(lengths, inPlace ? first : 0, entries));
    scratch.giveBack();
    // A block's length is checked only after it is expanded.
    text = buffer.reserve(length + Words.BLOCK * Words.MAX_LENGTH);
    target.point(text, 0, length);
  }

  /** Returns the length of all the entries. */
  private static int locate(long[] lengths, int first, int[] entries) {
    int total = 0;
    long union = 0;
    for (int code = 0; code < entries.length; code++) {
      long length = lengths[code];
      entries[code] = (first + total) << LENGTH_BITS | (int) length;
      total += (int) length;
      union |= length - 1;
    }
    ByteSource.checkCount(union, Words.MAX_LENGTH - 1);
    return total;
  }

  private void findBlocks() {
    ByteSource in = blocks.copy();
    for (int end = 0; end < length; textStarts[++blockCount] = end) {
      if (blockCount + 1 == textStarts.length) {
        textStarts = Arrays.copyOf(textStarts, 4 * blockCount);
        blockStarts = Arrays.copyOf(blockStarts, 4 * blockCount);
      }
      blockStarts[blockCount] = in.position();
      int count = in.getByte() + 1;
      int size = in.getCount(length - end);
      if (size < count) {
        throw wrongLength();
      }
      BitPacking.skip(in, count);
      end += size;
    }
    if (in.remaining() > 0) {
      throw new MalformedException("words run past the end of their text");
    }
  }

  @Override
  public void expandAll() {
    expand(0, length);
  }

  @Override
  public void expand(int from, int to) {
    ByteSource.checkCount(to, length);
    while (from < to) {
      int block = blockOf(from);
      int end = Math.min(to, textStarts[block + 1]);
      if (requests[block] != WHOLE) {
        expand(block, from, end);
      }
      from = end;
    }
  }

  private int blockOf(int offset) {
    int block = lastBlock;
    if (offset < textStarts[block]) {
      int found = Arrays.binarySearch(textStarts, 0, block, offset);
      block = found >= 0 ? found : -found - 2;
    }
    while (offset >= textStarts[block + 1]) {
      block++;
    }
    lastBlock = block;
    return block;
  }

  private void expand(int block, int from, int to) {
    int start = textStarts[block];
    int end = textStarts[block + 1];
    int blocksEnd = blocks.position() + blocks.remaining();
    window.point(blocks.array(), blockStarts[block], blocksEnd - blockStarts[block]);
    int count = window.getByte() + 1;
    window.getUnsigned();
    boolean whole = ++requests[block] == WHOLE || 2 * (to - from) > end - start;
    int last = whole ? end : to;
    long following = LittleEndian.getLong(text, last); // The last word's spare bytes cover these.
    if (whole) {
      requests[block] = WHOLE;
      BitPacking.unpack(window, codes, count);
      if (copy(codes, count, entries, entryText, text, start) != end) {
        throw wrongLength();
      }
    } else {
      copyPart(count, start, end, from, to);
    }
    LittleEndian.putLong(text, last, following);
  }

  /** Finds a stretch by adding up the words' lengths from the nearer end of their block. */
  private void copyPart(int count, int start, int end, int from, int to) {
    long base = window.getSigned();
    int width = BitPacking.getWidth(window);
    byte[] bytes = window.array();
    int first = window.position();
    int word = 0;
    int at = start;
    if (end - from < from - start) {
      for (word = count, at = end; at > from && word > 0; ) {
        at -= entry(entries, base + BitPacking.get(bytes, first, width, --word)) & LENGTH_MASK;
      }
    } else {
      while (at <= from - Words.MAX_LENGTH && word < count) {
        at += entry(entries, base + BitPacking.get(bytes, first, width, word++)) & LENGTH_MASK;
      }
    }
    if (at < start || at > from) {
      throw wrongLength();
    }
    while (at < to && word < count) {
      int entry = entry(entries, base + BitPacking.get(bytes, first, width, word++));
      LittleEndian.putLong(text, at, LittleEndian.getLong(entryText, entry >>> LENGTH_BITS));
      at += entry & LENGTH_MASK;
    }
    if (at < to) {
      throw wrongLength();
    }
  }

  private static int entry(int[] entries, long code) {
    int index = (int) code;
    if (index < 0 || index >= entries.length) {
      throw new MalformedException("a word is not in its dictionary");
    }
    return entries[index];
  }

  private static MalformedException wrongLength() {
    return new MalformedException("a block of words has another length than it states");
  }

  /** Copies whole longs, each over the spare bytes of the last. Returns where the words end. */
  private static int copy(
      long[] codes, int count, int[] entries, byte[] entryText, byte[] text, int at) {
    for (int i = 0; i < count; i++) {
      int entry = entry(entries, codes[i]);
      LittleEndian.putLong(text, at, LittleEndian.getLong(entryText, entry >>> LENGTH_BITS));
      at += entry & LENGTH_MASK;
    }
    return at;
  }
}
