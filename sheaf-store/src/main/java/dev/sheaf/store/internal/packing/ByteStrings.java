package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteEncoding;
import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.encoding.PackedText;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.encoding.StringEncoding;
import dev.sheaf.internal.encoding.Text;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Packs a table's column of strings or binary values, of any number and length, in pieces that each
 * fit a block's body. A value is given as a span: its start in the high half of a long, and its
 * length in the low half.
 */
public final class ByteStrings {
  /** How far an array of values must reach past them, so that loops can use whole words. */
  public static final int PADDING = 8 * Long.BYTES;

  /** What to do with text that no encoding packs. */
  public enum Compressor {
    /** No compressor, for a cache. Long values get only encodings about as quick as a copy. */
    NONE,
    LZ4,
    ZSTD
  }

  /** Pieces that each hold a number of values, as strings. */
  private static final int SHORT = 0;

  /** Which values repeat, the lengths of the others, and their bytes cut into pieces. */
  private static final int LONG = 1;

  /** As {@link #LONG}, but the bytes are raw and padded, so that a scan reads them in place. */
  private static final int PLAIN = 2;

  /** As {@link #LONG}, but the bytes are in a {@link WordDictionary}. */
  private static final int WORDS = 3;

  /** Expanding text of a greater mean length takes longer than Spark takes to copy it. */
  private static final int MAX_QUICK_LENGTH = 52;

  private static final int PIECE_BYTES = BlockType.MAX_CONTENT;
  private static final int PIECE_VALUES = 1 << 16;
  private static final int MAX_BYTES = Integer.MAX_VALUE - 2 * PADDING;

  private final BlockContext context;
  private final Scratch scratch;

  private ByteStrings(BlockContext context) {
    this.context = context;
    scratch = context.scratch;
  }

  /** Packs one value or more, which stand end to end. */
  public static void pack(
      byte[] bytes, long[] spans, int count, Compressor compressor, ByteSink out) {
    int lengthUnion = 0;
    for (int i = 0; i < count; i++) {
      lengthUnion |= (int) spans[i];
    }
    int total = startOf(spans[count - 1]) + (int) spans[count - 1] - startOf(spans[0]);
    boolean inWords = lengthUnion % Long.BYTES == 0 && total > Long.BYTES * (long) count;
    boolean isShort =
        lengthUnion < Text.LONG_LENGTH
            && (compressor != Compressor.NONE || (total / count < MAX_QUICK_LENGTH && !inWords));
    try (BlockContext context = BlockContext.borrow()) {
      context.backoff = new Backoff();
      context.scratch.leaveProse(compressor == Compressor.ZSTD);
      context.segments.clear();
      ByteStrings packer = new ByteStrings(context);
      int form = out.size();
      out.putByte(isShort ? SHORT : LONG);
      if (isShort) {
        packer.packShort(bytes, spans, count, compressor, out);
        return;
      }
      Spans distinct = packer.packLengths(bytes, spans, count, total, out);
      if (compressor != Compressor.NONE) {
        packer.packBytes(bytes, distinct, compressor, out);
      } else {
        // Where most values repeat, the others take little room and are quick to copy.
        int chosen = packer.packPlain(bytes, distinct, inWords && distinct.count > count / 8, out);
        out.array()[form] = (byte) chosen;
      }
    }
  }

  private void packShort(
      byte[] bytes, long[] spans, int count, Compressor compressor, ByteSink out) {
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
      endPiece(compressor, out);
      first += taken;
    }
  }

  /** Packs which values repeat, and the lengths of the others. Returns those others. */
  private Spans packLengths(byte[] bytes, long[] spans, int count, int total, ByteSink out) {
    Spans values = context.ints.spans(count);
    for (int i = 0; i < count; i++) {
      values.starts[i] = startOf(spans[i]);
      values.lengths[i] = (int) spans[i];
    }
    long[] numbers = scratch.borrow(count);
    Spans distinct = context.ints.spans(count);
    if (DistinctValues.findAll(bytes, values, distinct, numbers, context.ints) < total / 8) {
      Arrays.fill(numbers, 0, count, 0);
      distinct = values;
    }
    LongEncoding.pack(numbers, count, out, scratch);
    for (int i = 0; i < distinct.count; i++) {
      numbers[i] = distinct.lengths[i];
    }
    out.putUnsigned(distinct.count);
    LongEncoding.pack(numbers, distinct.count, out, scratch);
    return distinct;
  }

  /** Writes the values' bytes as they are, or in a dictionary of words. Returns the form. */
  private int packPlain(byte[] bytes, Spans values, boolean inWords, ByteSink out) {
    int start = out.size();
    for (int i = 0; i < values.count; ) { // Values that stand end to end are copied at once.
      int from = values.starts[i];
      int to = from;
      while (i < values.count && values.starts[i] == to) {
        to += values.lengths[i++];
      }
      out.putBytes(bytes, from, to - from);
    }
    ByteSink coded = context.body;
    if (inWords
        && WordDictionary.pack(
            out.array(), start, out.size() - start, coded, scratch, context.ints)) {
      out.setSize(start);
      out.putBytes(coded.array(), 0, coded.size());
      return WORDS;
    }
    out.putBytes(new byte[PADDING], 0, PADDING);
    return PLAIN;
  }

  private void packBytes(byte[] bytes, Spans values, Compressor compressor, ByteSink out) {
    Spans piece = new Spans(0);
    int room = PIECE_BYTES;
    for (int i = 0; i < values.count; i++) {
      for (int done = 0; done < values.lengths[i]; ) {
        if (room == 0) {
          context.texts.packJoined(bytes, piece);
          endPiece(compressor, out);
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
    endPiece(compressor, out);
  }

  /** Moves the context's body to the output, with its text compressed. */
  private void endPiece(Compressor compressor, ByteSink out) {
    if (compressor == Compressor.NONE) {
      context.segments.clear();
    }
    ByteSink body = context.body;
    boolean zstd = compressor == Compressor.ZSTD;
    int mark = out.beginSection();
    context.segments.write(body.array(), 0, body.size(), zstd, context.backoff, out);
    out.endSection(mark);
    context.segments.clear();
    body.setSize(0);
  }

  /**
   * Sets the values' spans, and fills {@code bytes}, which must be empty. Repeats share their
   * bytes. They may stay in the source's array, which must then be left alone while they are used.
   *
   * @param wanted has a 0 for each value that may come out empty; null if all are wanted
   */
  public static void unpack(
      ByteSource in, long[] spans, int count, byte @Nullable [] wanted, ValueBytes bytes) {
    try (BlockContext context = BlockContext.borrow()) {
      ByteStrings unpacker = new ByteStrings(context);
      switch (in.getCount(WORDS)) {
        case SHORT -> unpacker.unpackShort(in, spans, count, wanted, bytes.sink());
        case LONG -> unpacker.unpackBytes(in, unpacker.unpackSpans(in, spans, count), bytes.sink());
        case WORDS -> bytes.readWords(in, unpacker.unpackSpans(in, spans, count));
        default -> {
          long start = in.take(unpacker.unpackSpans(in, spans, count) + PADDING);
          for (int i = 0; i < count; i++) {
            spans[i] += start << Integer.SIZE;
          }
          bytes.share(in.array());
        }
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
    PackedText words = ByteEncoding.open(encoding, in, text, context.block, scratch);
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

  /** Reads what {@link #packLengths} wrote, and returns how many bytes the new values have. */
  private int unpackSpans(ByteSource in, long[] spans, int count) {
    LongEncoding.unpack(in, spans, count, scratch);
    int size = in.getCount(count);
    long[] distinct = size == count ? spans : scratch.borrow(size);
    LongEncoding.unpack(in, distinct, size, scratch);
    int end = locate(distinct, size, 0, 0, MAX_BYTES);
    for (int i = 0, seen = 0; size < count && i < count; i++) {
      int back = ByteSource.checkCount(spans[i], seen);
      spans[i] = distinct[ByteSource.checkCount(seen - back, size - 1)];
      seen += (back - 1) >>> 31;
    }
    return end;
  }

  private void unpackBytes(ByteSource in, int length, ByteSink bytes) {
    while (bytes.size() < length) {
      ByteSource text = context.texts.unpackJoined(nextPiece(in));
      append(text.array(), text.position(), text.remaining(), bytes);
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
