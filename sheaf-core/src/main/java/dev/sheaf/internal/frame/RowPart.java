package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.DoubleEncoding;
import dev.sheaf.internal.encoding.RowNumber;
import dev.sheaf.internal.encoding.Text;
import org.jspecify.annotations.Nullable;

/**
 * One of the three parts of a row frame: types, numbers or texts. A single comparison with the
 * limit checks that the frame is a row frame, that it is not full, and that the array has room.
 */
public final class RowPart extends ByteSink {
  /** The most bytes that a number or a double takes. */
  public static final int MAX_NUMBER = 2 * RowNumber.MAX_LENGTH;

  /** Where a row frame ends even inside a record. */
  static final int LIMIT = 16 << 10;

  /** What the array holds past the limit: enough for any number, double or head. */
  private static final int SLACK = MAX_NUMBER;

  /** The largest array that is kept once the stream has switched to column frames. */
  static final int MAX_IDLE = 4 << 10;

  /** Thrown to abort generated code when the row frame is full. */
  @SuppressWarnings("StaticAssignmentOfThrowable") // It has no stack trace, and never escapes.
  static final RuntimeException FULL = new RuntimeException(null, null, false, false) {};

  private int limit;
  private int mark;

  /** Whether a token, a number or a double can be put with no call to {@link #admits}. */
  public boolean hasRoom() {
    return size() < limit;
  }

  /** The same for a head and this many bytes. */
  boolean hasRoom(int length) {
    return length < limit - size();
  }

  /** Whether the part takes so many bytes and then another value, for which it then has room. */
  boolean admits(int bytes) {
    reserve(bytes + SLACK + 1);
    setLimit();
    return hasRoom(bytes);
  }

  private void setLimit() {
    limit = Math.min(array().length - SLACK, LIMIT);
  }

  void start(boolean rows) {
    setSize(0);
    if (rows) {
      setLimit();
    } else {
      limit = 0;
      shrinkTo(MAX_IDLE);
    }
  }

  public void addToken(int token) {
    setSize(putCount(reserve(SLACK), size(), token));
  }

  /** Needs {@link #hasRoom()}. */
  public void addNumber(long number) {
    setSize(RowNumber.put(array(), size(), number));
  }

  /** Adds the head of a text that has room, and returns where in the array its bytes go. */
  int addHead(int head, int length) {
    int at = putCount(array(), size(), head);
    setSize(at + length);
    return at;
  }

  void mark() {
    mark = size();
  }

  /** Drops what was added since the mark. */
  void reset() {
    setSize(mark);
  }

  /** Needs {@link #hasRoom()}. */
  public void addDouble(double value) {
    setSize(DoubleEncoding.putSingle(value, array(), size()));
  }

  /** Adds a text if it is short, Latin-1 and fits, and returns whether it did. */
  boolean addIfNarrow(@Nullable String text) {
    if (text == null
        || !hasRoom(text.length())
        || text.length() >= Text.LONG_LENGTH
        || !Text.isNarrow(text)) {
      return false;
    }
    Text.putNarrow(text, array(), addHead(Text.narrowHead(text.length()), text.length()));
    return true;
  }

  // For generated code, during an attempt.

  /** One check for several values: so many bytes, and then one value more. */
  public void requireRoom(int bytes) {
    if (!hasRoom(bytes)) {
      OutOfLine.makeRoom(this, bytes);
    }
  }

  public void attemptToken(int token) {
    requireRoom(0);
    setSize(putCount(array(), size(), token));
  }

  /** Adds a text, through its column's slow path if {@link #addIfNarrow} cannot take it. */
  public void attemptText(StringSink column, @Nullable String text) {
    if (!addIfNarrow(text)) {
      OutOfLine.add(column, text);
    }
  }
}
