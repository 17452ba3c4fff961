package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.encoding.StringEncoding;
import dev.sheaf.internal.encoding.Text;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link StringSink} wrote. */
public final class StringSource extends Source {
  /** Codes where there is a dictionary, otherwise heads. */
  private long[] numbers = NO_LONGS;

  private @Nullable String @Nullable [] dictionary;
  private final ByteSource bytes = new ByteSource();
  private final ByteSink buffer = new ByteSink();
  private LongStrings.@Nullable Reader longStrings;

  public StringSource(FrameReader frame) {
    super(frame, ColumnType.STRINGS);
  }

  public @Nullable String next() {
    int index = position;
    if (index >= size) {
      return nextSlowly();
    }
    position = index + 1;
    int number = (int) numbers[index];
    @Nullable String[] entries = dictionary;
    return entries != null ? entries[number] : text(number, bytes);
  }

  private @Nullable String nextSlowly() {
    return OutOfLine.next(this);
  }

  @Nullable String nextPastEnd() {
    if (frame.hasRowText()) {
      return text(frame.data.getCount(Text.MAX_HEAD), frame.data);
    }
    frame.refill(this);
    return next();
  }

  private @Nullable String text(int head, ByteSource in) {
    return head == Text.LONG_HEAD ? nextLongString() : Text.get(head, in);
  }

  private String nextLongString() {
    if (longStrings == null) {
      longStrings = new LongStrings.Reader(this);
    }
    return longStrings.read();
  }

  @Override
  protected void unpack(ByteSource in, Scratch scratch) {
    size = frame.valueCount(in);
    numbers = fit(numbers);
    int held = buffer.array().length;
    long[] entryHeads = StringEncoding.unpack(in, numbers, size, bytes, buffer, scratch);
    frame.retain(buffer.array().length - held);
    if (entryHeads != null) {
      @Nullable String[] entries = new String[entryHeads.length];
      for (int i = 0; i < entries.length; i++) {
        entries[i] = Text.get((int) entryHeads[i], bytes);
      }
      dictionary = entries;
    }
  }

  @Override
  protected void clear() {
    super.clear();
    dictionary = null;
    bytes.clear();
  }
}
