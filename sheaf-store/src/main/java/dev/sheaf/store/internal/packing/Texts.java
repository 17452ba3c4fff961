package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteEncoding;
import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.StringEncoding;
import dev.sheaf.internal.encoding.Text;

/** Packs short stretches of bytes as a column of strings, and longer ones end to end. */
final class Texts {
  /** Arrays that {@link #copy} touches must reach this far past their content. */
  static final int SLACK = 4 * Long.BYTES;

  private final Workshop workshop;
  private final ByteSink gathered = new ByteSink();
  private final ByteSource section = new ByteSource();
  private final ByteSource text = new ByteSource();

  /**
   * An unpacked column.
   *
   * @param heads each string's {@link Text} head
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Column(byte[] bytes, int[] starts, char[] heads) {}

  Texts(Workshop workshop) {
    this.workshop = workshop;
  }

  /**
   * Copies by whole words, past the end too. A call to copy exactly costs more than most strings.
   */
  static void copy(byte[] from, int start, byte[] to, int at, int length) {
    if (length > SLACK) {
      System.arraycopy(from, start, to, at, length);
      return;
    }
    LittleEndian.putLong(to, at, LittleEndian.getLong(from, start));
    LittleEndian.putLong(to, at + 8, LittleEndian.getLong(from, start + 8));
    LittleEndian.putLong(to, at + 16, LittleEndian.getLong(from, start + 16));
    LittleEndian.putLong(to, at + 24, LittleEndian.getLong(from, start + 24));
  }

  /** Packs one string or more, which have {@code total} bytes in all, into the workshop's body. */
  void pack(byte[] bytes, int[] starts, char[] heads, int count, int total) {
    byte[] joined = gathered.reserve(total + Math.max(SLACK, ByteEncoding.PADDING));
    for (int i = 0, at = 0; i < count; i++) {
      int length = Text.byteCount(heads[i]);
      copy(bytes, starts[i], joined, at, length);
      at += length;
    }
    ByteSink out = workshop.body;
    int mark = out.beginSection();
    int textLength = StringEncoding.pack(heads, count, joined, total, out, workshop.scratch);
    out.endSection(mark);
    if (textLength > 0) {
      workshop.segments.markText(out.size() - textLength, out.size());
    }
  }

  /** Packs values whose lengths are stored apart, and come to {@code total}. */
  void packJoined(byte[] bytes, Spans values, int total) {
    byte[] joined = gathered.reserve(total + ByteEncoding.PADDING);
    for (int i = 0, at = 0; i < values.count; at += values.lengths[i++]) {
      System.arraycopy(bytes, values.starts[i], joined, at, values.lengths[i]);
    }
    ByteSink out = workshop.body;
    int mark = out.beginSection();
    boolean plain = ByteEncoding.pack(joined, total, out, workshop.scratch);
    out.endSection(mark);
    if (plain) {
      workshop.segments.markText(out.size() - total, out.size());
    }
  }

  /** Returns the values' bytes, which are good until the next call. */
  ByteSource unpackJoined(ByteSource in) {
    in.getSection(section);
    ByteEncoding.unpack(section.getByte(), section, text, gathered, workshop.scratch);
    return text;
  }

  /** Returns a column that is good until the next call. */
  Column unpack(ByteSource in, int count) {
    return unpack(in, count, gathered);
  }

  /** Returns a column that is good for as long as the buffer is left alone. */
  Column unpack(ByteSource in, int count, ByteSink buffer) {
    in.getSection(section);
    long[] numbers = workshop.scratch.borrow(count);
    long[] entryHeads =
        StringEncoding.unpack(section, numbers, count, text, buffer, workshop.scratch);
    Column column =
        entryHeads == null
            ? locate(numbers, count)
            : lookUp(locate(entryHeads, entryHeads.length), numbers, count);
    workshop.scratch.giveBack();
    return column;
  }

  private Column locate(long[] numbers, int count) {
    int[] starts = new int[count];
    char[] heads = new char[count];
    for (int i = 0; i < count; i++) {
      heads[i] = (char) ByteSource.checkCount(numbers[i], Text.MAX_HEAD);
      starts[i] = text.take(Text.byteCount(heads[i]));
    }
    return new Column(text.array(), starts, heads);
  }

  private static Column lookUp(Column entries, long[] codes, int count) {
    int[] starts = new int[count];
    char[] heads = new char[count];
    for (int i = 0; i < count; i++) {
      starts[i] = entries.starts[(int) codes[i]];
      heads[i] = entries.heads[(int) codes[i]];
    }
    return new Column(entries.bytes, starts, heads);
  }
}
