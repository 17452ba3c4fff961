package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.Text;

/**
 * The row frame being written. The first records after a flush go into one, because a column frame
 * costs time and bytes for each column. A column frame uses only its structure.
 */
public final class RowFrame {
  /** The most raw bytes under one head. */
  static final int MAX_PIECE = Text.LONG_LENGTH - Long.BYTES;

  private static final int MAX_RECORDS = 16;
  private static final int MAX_BYTES = 16 << 10;

  /**
   * The frame also ends after this many list elements, since long lists pack well in few columns.
   */
  private static final int MAX_ELEMENTS = 256;

  private static final long NO_ATTEMPT = -1;

  /** The types of the frame's values. */
  public final RowPart structure = new RowPart();

  // Numbers and texts are kept apart, so that they can be split into fields without the classes.
  public final RowPart numbers = new RowPart();
  public final RowPart texts = new RowPart();

  private boolean open;
  private long elements;
  private long elementsBeforeAttempt = NO_ATTEMPT;

  /** Whether the current frame is this one, and not a column frame. */
  public boolean isOpen() {
    return open;
  }

  void start(boolean rows) {
    open = rows;
    structure.start(rows);
    numbers.start(rows);
    texts.start(rows);
    elements = 0;
    elementsBeforeAttempt = NO_ATTEMPT;
  }

  /** Empties an open frame, for an attempt that lasts until the next {@link #start}. */
  void restartForAttempt() {
    structure.setSize(0);
    numbers.setSize(0);
    texts.setSize(0);
    elementsBeforeAttempt = 0;
  }

  /**
   * Marks the frame, so that what follows can be rolled back. Until {@link #endAttempt}, a value
   * that would end the frame throws.
   */
  public void beginAttempt() {
    elementsBeforeAttempt = elements;
    structure.mark();
    numbers.mark();
    texts.mark();
  }

  void endAttempt(boolean keep) {
    if (!keep) {
      elements = elementsBeforeAttempt;
      structure.reset();
      numbers.reset();
      texts.reset();
    }
    elementsBeforeAttempt = NO_ATTEMPT;
  }

  /** Whether a part takes another value. If not, the frame must end. */
  boolean admits(RowPart part) {
    if (part.admits(0)) {
      return true;
    }
    if (elementsBeforeAttempt != NO_ATTEMPT) {
      throw RowPart.FULL;
    }
    return false;
  }

  /** Counts the elements of a list or an array. */
  public void noteElements(int count) {
    elements += count;
  }

  boolean isLargeEnough(int records) {
    return records >= MAX_RECORDS
        || elements >= MAX_ELEMENTS
        || numbers.size() + texts.size() >= MAX_BYTES;
  }

  /** Starts a piece of raw bytes, and returns where in {@link #texts} it goes. */
  int addPiece(int length) {
    return addText(Text.narrowHead(length), length);
  }

  /** The same for any text. */
  int addText(int head, int length) {
    texts.reserve(Character.BYTES + length);
    return texts.addHead(head, length);
  }

  int heapBytes() {
    return numbers.array().length + texts.array().length;
  }

  /** The whole frame's length, if so many bytes of its structure stand elsewhere. */
  int length(int moreStructure) {
    return Frame.SHORT_START
        + Integer.BYTES
        + ByteSink.sectionLength(moreStructure + structure.size())
        + ByteSink.sectionLength(ByteSink.sectionLength(numbers.size()) + texts.size());
  }

  /** Writes the three parts after a header, and returns where the checksum goes. */
  int copyTo(byte[] frame, int at) {
    return FrameView.putRowData(numbers, texts, frame, structure.copyTo(frame, at));
  }
}
