package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteEncoding;
import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.StringEncoding;
import dev.sheaf.internal.encoding.Text;

/**
 * Packs variable-length values: short ones as a column of strings, and longer ones concatenated.
 */
final class TextPacker {
  /** Arrays that {@link #copy} touches must reach this far past their content. */
  static final int SLACK = 4 * Long.BYTES;

  /** The fewest strings that show anything about repeats. Fewer may all differ by chance. */
  private static final int MIN_CONCLUSIVE = 12;

  private final BlockContext context;
  private final ByteSink gathered = new ByteSink();
  private final ByteSource section = new ByteSource();
  private final ByteSource text = new ByteSource();
  private char[] narrowHeads = {};

  TextPacker(BlockContext context) {
    this.context = context;
  }

  /**
   * Copies whole words, and so past the end, which is faster than an exact copy of a short string.
   */
  static void copy(byte[] from, int start, byte[] to, int at, int length) {
    if (length > SLACK) {
      System.arraycopy(from, start, to, at, length);
      return;
    }
    copyTwoWords(from, start, to, at);
    copyTwoWords(from, start + 16, to, at + 16);
  }

  private static void copyTwoWords(byte[] from, int start, byte[] to, int at) {
    LittleEndian.putLong(to, at, LittleEndian.getLong(from, start));
    LittleEndian.putLong(to, at + 8, LittleEndian.getLong(from, start + 8));
  }

  /**
   * Packs one value or more as strings. None is longer than {@code bound}, which a string can be.
   */
  void packValues(byte[] bytes, Spans values, int bound, int total) {
    char[] heads = narrowHeads(values.count);
    byte[] joined = gathered.reserve(total + Math.max(SLACK, ByteEncoding.PADDING));
    join(bytes, values, bound, joined, heads);
    packStrings(heads, values.count, joined, total);
  }

  /** Lends an array for this many heads. */
  char[] narrowHeads(int count) {
    if (narrowHeads.length < count) {
      narrowHeads = new char[count + count / 4];
    }
    return narrowHeads;
  }

  /** Packs one string or more, whose {@code total} bytes stand end to end from an offset. */
  void packAdjacent(byte[] bytes, int start, char[] heads, int count, int total) {
    byte[] joined = gathered.reserve(total + ByteEncoding.PADDING);
    System.arraycopy(bytes, start, joined, 0, total);
    packStrings(heads, count, joined, total);
  }

  /**
   * Concatenates the values. It branches on {@code bound}, which is predictable, not on each
   * length.
   */
  private static void join(byte[] bytes, Spans values, int bound, byte[] joined, char[] heads) {
    int[] starts = values.starts;
    int[] lengths = values.lengths;
    for (int i = 0, at = 0, count = values.count; i < count; i++) {
      int start = starts[i];
      int length = lengths[i];
      heads[i] = (char) Text.narrowHead(length);
      if (bound <= SLACK / 2) {
        copyTwoWords(bytes, start, joined, at);
      } else if (bound > 2 * SLACK) {
        System.arraycopy(bytes, start, joined, at, length);
      } else {
        copy(bytes, start, joined, at, SLACK);
        if (bound > SLACK) {
          int rest = Math.max(length - SLACK, 0);
          copy(bytes, start + rest, joined, at + rest, SLACK);
        }
      }
      at += length;
    }
  }

  /** Packs one string or more, which have {@code total} bytes in all, into the block's body. */
  void pack(byte[] bytes, int[] starts, char[] heads, int count, int total) {
    byte[] joined = gathered.reserve(total + Math.max(SLACK, ByteEncoding.PADDING));
    for (int i = 0, at = 0; i < count; i++) {
      int length = Text.byteCount(heads[i]);
      copy(bytes, starts[i], joined, at, length);
      at += length;
    }
    packStrings(heads, count, joined, total);
  }

  private void packStrings(char[] heads, int count, byte[] joined, int total) {
    ByteSink out = context.body;
    int mark = out.beginSection();
    int textLength = total;
    if (context.backoff.skipsNext(total)) {
      StringEncoding.packPlain(heads, count, joined, total, out, context.scratch);
    } else {
      textLength = StringEncoding.pack(heads, count, joined, total, out, context.scratch);
      if (out.array()[mark] == StringEncoding.PLAIN && count >= MIN_CONCLUSIVE) {
        context.backoff.recordFailure();
      }
    }
    out.endSection(mark);
    if (textLength > 0) {
      context.segments.markText(out.size() - textLength, out.size());
    }
  }

  /** Packs values whose lengths are stored apart. */
  void packJoined(byte[] bytes, Spans values) {
    int total = 0;
    for (int i = 0; i < values.count; i++) {
      total += values.lengths[i];
    }
    byte[] joined = gathered.reserve(total + ByteEncoding.PADDING);
    for (int i = 0, at = 0; i < values.count; at += values.lengths[i++]) {
      System.arraycopy(bytes, values.starts[i], joined, at, values.lengths[i]);
    }
    ByteSink out = context.body;
    int mark = out.beginSection();
    boolean plain = ByteEncoding.pack(joined, total, out, context.scratch);
    out.endSection(mark);
    if (plain) {
      context.segments.markText(out.size() - total, out.size());
    }
  }

  /** Returns the values' bytes, which are good until the next call. */
  ByteSource unpackJoined(ByteSource in) {
    in.getSection(section);
    ByteEncoding.unpack(section.getByte(), section, text, gathered, context.scratch);
    return text;
  }

  /** Like the other {@code unpack}, but the bytes are good only until the next call. */
  byte[] unpack(ByteSource in, Spans strings) {
    return unpack(in, strings, gathered);
  }

  /**
   * Gives each string its start, and in place of its length its {@link Text} head. Returns the
   * array that they stand in, which is good for as long as the buffer is left alone.
   */
  byte[] unpack(ByteSource in, Spans strings, ByteSink buffer) {
    in.getSection(section);
    long[] numbers = context.scratch.borrow(strings.count);
    long[] entryHeads =
        StringEncoding.unpack(section, numbers, strings.count, text, buffer, context.scratch);
    if (entryHeads == null) {
      locate(numbers, strings);
    } else {
      int mark = context.ints.mark();
      Spans entries = context.ints.spans(entryHeads.length);
      locate(entryHeads, entries);
      lookUp(entries, numbers, strings);
      context.ints.giveBackTo(mark);
    }
    context.scratch.giveBack();
    return text.array();
  }

  private void locate(long[] heads, Spans strings) {
    int[] starts = strings.starts;
    int[] lengths = strings.lengths;
    int at = text.position();
    for (int i = 0, count = strings.count; i < count; i++) {
      int head = ByteSource.checkCount(heads[i], Text.MAX_HEAD);
      lengths[i] = head;
      starts[i] = at;
      at += Text.byteCount(head);
    }
    text.take(at - text.position());
  }

  private static void lookUp(Spans entries, long[] codes, Spans strings) {
    int[] starts = strings.starts;
    int[] lengths = strings.lengths;
    for (int i = 0, count = strings.count, last = entries.count - 1; i < count; i++) {
      int code = ByteSource.checkCount(codes[i], last);
      starts[i] = entries.starts[code];
      lengths[i] = entries.lengths[code];
    }
  }
}
