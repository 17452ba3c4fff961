package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteEncoding;
import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.encoding.StringEncoding;
import dev.sheaf.internal.encoding.Text;
import dev.sheaf.internal.encoding.WordReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Packs a table's column of strings or binary values, of any number and length, in pieces that each
 * fit a block's body. A value is given as a span: its start in the high half of a long, and its
 * length in the low half.
 */
public final class ByteStrings {
  /** Pieces that each hold a number of values, as strings. */
  private static final int SHORT = 0;

  /** Which values repeat, the lengths of the others, and their bytes cut into pieces. */
  private static final int LONG = 1;

  private static final int PIECE_BYTES = BlockType.MAX_CONTENT;
  private static final int PIECE_VALUES = 1 << 16;
  private static final int MAX_BYTES = Integer.MAX_VALUE - 4 * TextPacker.SLACK;

  private final BlockContext context;
  private final Scratch scratch;

  private ByteStrings(BlockContext context) {
    this.context = context;
    scratch = context.scratch;
  }

  /** Packs one value or more, which stand end to end. */
  public static void pack(byte[] bytes, long[] spans, int count, boolean zstd, ByteSink out) {
    int lengthUnion = 0;
    for (int i = 0; i < count; i++) {
      lengthUnion |= (int) spans[i];
    }
    try (BlockContext context = BlockContext.borrow()) {
      context.backoff = new Backoff();
      context.scratch.leaveProse(zstd);
      context.segments.clear();
      if (lengthUnion < Text.LONG_LENGTH) {
        out.putByte(SHORT);
        new ByteStrings(context).packShort(bytes, spans, count, zstd, out);
      } else {
        out.putByte(LONG);
        new ByteStrings(context).packLong(bytes, spans, count, zstd, out);
      }
    }
  }

  private void packShort(byte[] bytes, long[] spans, int count, boolean zstd, ByteSink out) {
    for (int first = 0; first < count; ) {
      int most = Math.min(count - first, PIECE_VALUES);
      char[] heads = context.texts.narrowHeads(most);
      int taken = 0;
      int total = 0;
      for (; taken < most && total < PIECE_BYTES; taken++) {
        int length = (int) spans[first + taken];
        heads[taken] = (char) Text.narrowHead(length);
        total += length;
      }
      out.putUnsigned(taken);
      context.texts.packAdjacent(bytes, startOf(spans[first]), heads, taken, total);
      endPiece(zstd, out);
      first += taken;
    }
  }

  private void packLong(byte[] bytes, long[] spans, int count, boolean zstd, ByteSink out) {
    Spans values = context.ints.spans(count);
    long total = 0;
    for (int i = 0; i < count; i++) {
      values.starts[i] = startOf(spans[i]);
      values.lengths[i] = (int) spans[i];
      total += values.lengths[i];
    }
    long[] numbers = scratch.borrow(count);
    Spans distinct = context.ints.spans(count);
    if (DistinctValues.find(bytes, values, distinct, numbers, context.ints) < total / 8) {
      Arrays.fill(numbers, 0, count, 0);
      distinct = values;
    }
    LongEncoding.pack(numbers, count, out, scratch);
    for (int i = 0; i < distinct.count; i++) {
      numbers[i] = distinct.lengths[i];
    }
    out.putUnsigned(distinct.count);
    LongEncoding.pack(numbers, distinct.count, out, scratch);
    packBytes(bytes, distinct, zstd, out);
  }

  private void packBytes(byte[] bytes, Spans values, boolean zstd, ByteSink out) {
    Spans piece = new Spans(0);
    int room = PIECE_BYTES;
    for (int i = 0; i < values.count; i++) {
      for (int done = 0; done < values.lengths[i]; ) {
        if (room == 0) {
          context.texts.packJoined(bytes, piece);
          endPiece(zstd, out);
          piece.count = 0;
          room = PIECE_BYTES;
        }
        int length = Math.min(values.lengths[i] - done, room);
        piece.add(values.starts[i] + done, length);
        done += length;
        room -= length;
      }
    }
    context.texts.packJoined(bytes, piece);
    endPiece(zstd, out);
  }

  /** Moves the workshop's body to the output, with its text compressed. */
  private void endPiece(boolean zstd, ByteSink out) {
    ByteSink body = context.body;
    int mark = out.beginSection();
    context.segments.write(body.array(), 0, body.size(), zstd, context.backoff, out);
    out.endSection(mark);
    context.segments.clear();
    body.setSize(0);
  }

  /**
   * Appends the values' bytes to {@code bytes}, where repeats share theirs, and sets the spans.
   *
   * @param wanted has a 0 for each value that may come out empty; null if all are wanted
   */
  public static void unpack(
      ByteSource in, long[] spans, int count, byte @Nullable [] wanted, ByteSink bytes) {
    try (BlockContext context = BlockContext.borrow()) {
      if (in.getCount(LONG) == SHORT) {
        new ByteStrings(context).unpackShort(in, spans, count, wanted, bytes);
      } else {
        new ByteStrings(context).unpackLong(in, spans, count, bytes);
      }
    }
  }

  private void unpackShort(
      ByteSource in, long[] spans, int count, byte @Nullable [] wanted, ByteSink bytes) {
    ByteSource strings = new ByteSource();
    for (int first = 0; first < count; ) {
      int taken = in.getCount(Math.min(count - first, PIECE_VALUES));
      nextPiece(in).getSection(strings);
      long[] numbers = first == 0 ? spans : scratch.borrow(taken);
      if (wanted == null || StringEncoding.isDictionary(strings.copy().getByte())) {
        unpackAll(strings, numbers, taken, bytes);
      } else {
        unpackWanted(strings, numbers, taken, wanted, first, bytes);
      }
      if (first > 0) {
        System.arraycopy(numbers, 0, spans, first, taken);
        scratch.giveBack();
      }
      first += taken;
    }
  }

  private void unpackAll(ByteSource in, long[] spans, int count, ByteSink bytes) {
    ByteSource text = new ByteSource();
    long[] entries = StringEncoding.unpack(in, spans, count, text, context.block, scratch);
    int start = bytes.size();
    append(text.array(), text.position(), text.remaining(), bytes);
    if (entries == null) {
      locate(spans, count, Text.narrowHead(0), start, bytes.size());
      return;
    }
    locate(entries, entries.length, Text.narrowHead(0), start, bytes.size());
    for (int i = 0; i < count; i++) {
      spans[i] = entries[ByteSource.checkCount(spans[i], entries.length - 1)];
    }
  }

  /** Expands only the blocks of words that the wanted strings lie in. */
  private void unpackWanted(
      ByteSource in, long[] spans, int count, byte[] wanted, int first, ByteSink bytes) {
    int encoding = StringEncoding.byteEncoding(in.getByte());
    LongEncoding.unpack(in, spans, count, scratch);
    ByteSource text = new ByteSource();
    WordReader words = ByteEncoding.open(encoding, in, text, context.block, scratch);
    for (int i = 0, at = 0, end = text.remaining(); i < count; i++) {
      int length = ByteSource.checkCount(spans[i] - Text.narrowHead(0), end - at);
      spans[i] = 0;
      if (wanted[first + i] != 0) {
        if (words != null) {
          words.expand(at, at + length);
        }
        spans[i] = (long) bytes.size() << Integer.SIZE | length;
        append(text.array(), text.position() + at, length, bytes);
      }
      at += length;
    }
  }

  private void unpackLong(ByteSource in, long[] spans, int count, ByteSink bytes) {
    LongEncoding.unpack(in, spans, count, scratch);
    int size = in.getCount(count);
    long[] distinct = scratch.borrow(size);
    LongEncoding.unpack(in, distinct, size, scratch);
    int end = locate(distinct, size, 0, bytes.size(), MAX_BYTES);
    while (bytes.size() < end) {
      ByteSource text = context.texts.unpackJoined(nextPiece(in));
      append(text.array(), text.position(), text.remaining(), bytes);
    }
    for (int i = 0, seen = 0; i < count; i++) {
      int code = ByteSource.checkCount(spans[i], seen);
      spans[i] = distinct[code == 0 ? ByteSource.checkCount(seen++, size - 1) : seen - code];
    }
  }

  private ByteSource nextPiece(ByteSource in) {
    ByteSource piece = new ByteSource();
    in.getSection(piece);
    ByteSink body = context.body;
    body.setSize(0);
    Segments.read(piece, body);
    piece.point(body.reserve(TextPacker.SLACK), 0, body.size());
    return piece;
  }

  private static void append(byte[] text, int start, int length, ByteSink bytes) {
    if (length > MAX_BYTES - bytes.size()) {
      throw new MalformedException("a column has more bytes than an array can hold");
    }
    bytes.putBytes(text, start, length);
  }

  /** Turns lengths, each plus a bias, into spans that stand end to end. Returns their end. */
  private static int locate(long[] numbers, int count, int bias, int start, int limit) {
    int at = start;
    for (int i = 0; i < count; i++) {
      int length = ByteSource.checkCount(numbers[i] - bias, limit - at);
      numbers[i] = (long) at << Integer.SIZE | length;
      at += length;
    }
    return at;
  }

  private static int startOf(long span) {
    return (int) (span >>> Integer.SIZE);
  }
}
