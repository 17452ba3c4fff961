package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteEncoding;
import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.encoding.StringEncoding;
import dev.sheaf.internal.encoding.Text;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A column of strings and nulls. */
public final class StringSink extends Sink {
  private static final char[] NO_HEADS = {};
  private static final byte[] NO_BYTES = new byte[ByteEncoding.PADDING];

  /**
   * The bytes reserved for a head. It is more than the writer needs, because a reader holds each in
   * a long.
   */
  private static final int HEAD_BYTES = 4;

  char[] heads = NO_HEADS;
  byte[] bytes = NO_BYTES;
  private int byteCount;
  private int byteLimit;
  private LongStrings.@Nullable Writer longStrings;

  public StringSink(FrameWriter frame) {
    super(frame, ColumnKind.STRINGS);
  }

  public void add(@Nullable String text) {
    int index = size;
    if (index < limit && text == null) {
      heads[index] = Text.NULL_HEAD;
      size = index + 1;
    } else if (text != null && hasRoomFor(text)) {
      int length = text.length();
      int offset = byteCount;
      heads[index] = (char) Text.narrowHead(length);
      size = index + 1;
      byteCount = offset + length;
      Text.putNarrow(text, bytes, offset);
    } else {
      addSlowly(text);
    }
  }

  /** Whether the string can take the fast path, with no new reservation. */
  private boolean hasRoomFor(String text) {
    int length = text.length();
    return size < limit
        && length <= byteLimit - byteCount
        && length < Text.LONG_LENGTH
        && Text.isNarrow(text);
  }

  private void addSlowly(@Nullable String text) {
    OutOfLine.add(this, text);
  }

  void addAny(@Nullable String text) {
    if (!frame.row.texts.addIfNarrow(text)) {
      addOther(text);
    }
  }

  private void addOther(@Nullable String text) {
    int head = Text.headOf(text);
    int length = Text.byteCount(head);
    if ((size == limit || length > byteLimit - byteCount) && frame.admitValue(frame.row.texts)) {
      int at = frame.row.addText(head, length);
      Text.put(text, head, frame.row.texts.array(), at);
    } else {
      makeRoom(length);
      Text.put(text, head, bytes, byteCount);
      byteCount += length;
      heads[size++] = (char) head;
    }
    if (text != null && head == Text.LONG_HEAD) {
      if (longStrings == null) {
        longStrings = new LongStrings.Writer(frame);
      }
      longStrings.write(text);
    }
  }

  private void makeRoom(int length) {
    if (size == limit && extend(1, HEAD_BYTES, heads.length)) {
      heads = Arrays.copyOf(heads, limit);
    }
    if (length > byteLimit - byteCount) {
      byteLimit = frame.reserve(this, byteLimit, length, 1);
      int capacity = byteLimit + ByteEncoding.PADDING;
      if (capacity > bytes.length) {
        frame.retain(capacity - bytes.length);
        bytes = Arrays.copyOf(bytes, capacity);
      }
    }
  }

  @Override
  protected void pack(ByteSink out, Scratch scratch) {
    out.putUnsigned(size);
    StringEncoding.pack(heads, size, bytes, byteCount, out, scratch);
  }

  @Override
  protected void clear() {
    super.clear();
    byteCount = 0;
    byteLimit = 0;
  }

  /** Adds an immutable value as its long text, which is computed only once a record. */
  public <T> void addTextOf(T value, Function<T, String> toText) {
    add(frame.longStrings.textOf(value, toText));
  }

  @Override
  protected void release() {
    heads = NO_HEADS;
    bytes = NO_BYTES;
  }
}
