package dev.sheaf.internal.graph;

import dev.sheaf.internal.frame.FrameReader;
import java.util.function.Supplier;

/** Lets a reader look at a frame's columns before it reads any record, and pass over records. */
public final class FrameScan {
  /** What {@link #begin} returns after the last record. */
  public static final int END = FrameReader.END;

  private final Decoder decoder;
  private final FrameReader frame;

  public FrameScan(Decoder decoder) {
    this.decoder = decoder;
    frame = decoder.frame;
  }

  /**
   * Returns how many of the next records stand in the columns under {@link #root}. If none does,
   * the next record must be read as usual.
   */
  public int begin() {
    return guarded(
        () -> {
          int records = frame.beginScan();
          if (records > 0) {
            decoder.evictIfLarge();
            findColumns(records);
          }
          return records;
        });
  }

  /**
   * Matches columns, which have no names, with places, by walking the records that first use them.
   */
  private void findColumns(int records) {
    frame.setSparse(true);
    for (int done = 0, next = 0; next >= done && next < records; next += frame.nextFirstUse()) {
      decoder.skipping.skip(root(), next - done, false);
      decoder.skipping.skip(root(), 1, true);
      done = next + 1;
    }
    frame.rewind();
  }

  public ReadPlace root() {
    return decoder.firstRoot();
  }

  /** Whether a record may refer back to its own objects, so that it can be read only whole. */
  public boolean isLinked() {
    return frame.isLinked();
  }

  /** Says whether so few of the frame's records will be read that unpacking would not pay. */
  public void setSparse(boolean sparse) {
    frame.setSparse(sparse);
  }

  public void skip(int records) {
    try {
      decoder.skipping.skip(root(), records, false);
      frame.pass(records);
    } catch (Throwable e) {
      throw decoder.fail(e);
    }
  }

  /** Skips the last of the records that {@link #begin} counted. */
  public void skipRest(int records) {
    if (frame.isUnfinished()) {
      skip(records);
    } else {
      frame.pass(records);
    }
  }

  /** Runs work on the frame's columns, whose failure is then reported as a failure to read. */
  public <T> T guarded(Supplier<T> work) {
    decoder.checkSound();
    try {
      return work.get();
    } catch (Throwable e) { // As in Decoder.read.
      throw decoder.fail(e);
    }
  }

  /** The same for work that has failed already: ends the stream, and returns the error to throw. */
  public RuntimeException fail(RuntimeException failure) {
    return decoder.fail(failure);
  }
}
