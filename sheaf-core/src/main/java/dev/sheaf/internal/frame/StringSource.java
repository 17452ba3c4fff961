package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.encoding.PackedView;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.encoding.StringEncoding;
import dev.sheaf.internal.encoding.Text;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link StringSink} wrote. */
public final class StringSource extends Source {
  /** Codes where there is a dictionary, otherwise heads. */
  long[] numbers = NO_LONGS;

  /** A scan fills it only with the entries that it uses. */
  private @Nullable String @Nullable [] dictionary;

  final ColumnText text = new ColumnText();
  private final ByteSource bytes = text.bytes;
  private LongStrings.@Nullable Reader longStrings;

  public StringSource(FrameReader frame) {
    super(frame, ColumnKind.STRINGS);
  }

  public @Nullable String next() {
    int index = position;
    if (index >= size) {
      return nextSlowly();
    }
    position = index + 1;
    int number = (int) numbers[index];
    @Nullable String[] built = dictionary;
    if (built != null) {
      return entry(built, number);
    }
    if (text.isPacked()) {
      text.need(Text.byteCount(number));
    }
    return text(number, bytes);
  }

  /** The next string, where no writer gives null. */
  public String nextPresent() {
    String next = next();
    if (next == null) {
      throw new MalformedException("a value has null for its text");
    }
    return next;
  }

  /** Builds an immutable value from the next string. A record builds a long one only once. */
  public <T> T nextAs(Class<T> type, Function<String, T> build) {
    String next = nextPresent();
    return next.length() < Text.LONG_LENGTH
        ? build.apply(next)
        : frame.longStrings.valueOf(next, type, build);
  }

  /** The next string of a row frame, from that frame's texts. */
  public @Nullable String nextInRow(ByteSource texts) {
    return text(texts.getCount(Text.MAX_HEAD), texts);
  }

  private @Nullable String entry(@Nullable String[] built, int number) {
    if (number < 0 || number >= built.length) {
      throw new MalformedException("a code is not in its dictionary");
    }
    String entry = built[number];
    if (entry == null && scanned != null) {
      entry = Objects.requireNonNull(scanned().entries).get(number);
      built[number] = entry;
    }
    return entry;
  }

  private @Nullable String nextSlowly() {
    return OutOfLine.next(this);
  }

  @Nullable String nextPastEnd() {
    if (frame.hasRowText()) {
      return nextInRow(frame.data);
    }
    PackedView codes = scanned == null ? null : scanned().codeView();
    if (codes != null && dictionary != null && position < count()) {
      return entry(dictionary, (int) codes.get(position++));
    }
    frame.refill(this);
    return next();
  }

  private @Nullable String text(int head, ByteSource in) {
    return head == Text.LONG_HEAD ? longStrings().read() : Text.get(head, in);
  }

  LongStrings.Reader longStrings() {
    if (longStrings == null) {
      longStrings = new LongStrings.Reader(this);
    }
    return longStrings;
  }

  @Override
  protected void hold(ByteSource in) {
    scanned = new ScannedStrings(this, in);
  }

  /** The column as a scan sees it. It must have a value in the frame. */
  public ScannedStrings scanned() {
    return (ScannedStrings) Objects.requireNonNull(scanned);
  }

  @Override
  public void skip(long values) {
    super.skip(values);
    if (values > 0 && dictionary == null) {
      scanned().skipText(position - (int) values, position);
    }
  }

  public boolean hasLongStrings() {
    return longStrings != null && longStrings.isInFrame();
  }

  void skipText(int from, int to) {
    bytes.take(Text.byteCount(numbers, from, to));
  }

  @Override
  public void rewind() {
    super.rewind();
    if (!isHeld()) {
      text.rewind();
    }
  }

  @Override
  protected void unpack(ByteSource in, Scratch scratch) {
    size = frame.valueCount(in);
    numbers = fit(numbers);
    int encoding = in.getByte();
    LongEncoding.unpack(in, numbers, size, scratch);
    if (StringEncoding.isDictionary(encoding)) {
      unpackDictionary(encoding, in, size, scratch);
    } else {
      text.unpack(StringEncoding.byteEncoding(encoding), in, frame, scratch);
      skipText(0, position);
    }
  }

  void unpackDictionary(int encoding, ByteSource in, int count, Scratch scratch) {
    long[] entryHeads = StringEncoding.unpackEntryHeads(in, count, scratch);
    text.unpack(StringEncoding.byteEncoding(encoding), in, frame, scratch);
    @Nullable String[] built = new String[entryHeads.length];
    if (scanned != null) {
      scanned().entries = text.strings(entryHeads, built.length);
    } else {
      for (int i = 0; i < built.length; i++) {
        built[i] = Text.get((int) entryHeads[i], bytes);
      }
    }
    dictionary = built;
  }

  @Override
  protected void clear() {
    super.clear();
    dictionary = null;
    text.clear();
  }

  @Override
  protected void release() {
    numbers = NO_LONGS;
    text.release();
  }
}
