package dev.sheaf.internal.scan;

import dev.sheaf.internal.graph.Decoder;
import dev.sheaf.internal.graph.FrameScan;
import dev.sheaf.internal.plan.Kind;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the records of a stream that pass a filter, and builds as few others as it can. */
public final class Scan {
  /**
   * Unpacking a whole column costs about this many times less for each value than random access
   * does.
   */
  private static final int SPARSE_SHARE = 16;

  private final Decoder decoder;
  private final FrameScan frame;
  private final ScanFilter scanFilter;
  private final Class<?> type;
  private final UnaryOperator<@Nullable Object> cast;
  private @Nullable Selection selection;
  private int nextChosen;
  private int rows;
  private int row;
  private long passedOver;
  private boolean testing;

  /** Takes a cast to the expected type, which refuses a record of another. */
  public Scan(
      Decoder decoder, Class<?> type, UnaryOperator<@Nullable Object> cast, ScanFilter scanFilter) {
    this.cast = cast;
    this.decoder = decoder;
    this.type = Kind.boxed(type);
    this.scanFilter = scanFilter;
    frame = new FrameScan(decoder);
  }

  /** Returns the next record that passes, or {@link Decoder#END}. */
  public @Nullable Object read() {
    while (true) {
      boolean certain = false;
      Selection chosen = selection;
      if (chosen != null && nextChosen < chosen.size()) {
        int next = chosen.row(nextChosen++);
        Object standIn = standIn(chosen, next);
        if (standIn != null) {
          passedOver--; // The later skip counts this row, although it passed.
          return standIn;
        }
        if (next > row) {
          frame.skip(next - row);
          passedOver += next - row;
        }
        row = next + 1;
        certain = chosen.isCertain(next);
      } else if (scanFilter.readsColumns() && selectInNextFrame()) {
        continue;
      }
      Object record = decoder.read();
      if (certain || record == Decoder.END || passes(cast.apply(record))) {
        return record;
      }
      passedOver++;
    }
  }

  private @Nullable Object standIn(Selection chosen, int row) {
    try {
      return chosen.standIn(row);
    } catch (RuntimeException e) { // A vector makes its strings only as they are asked for.
      throw frame.fail(e);
    }
  }

  private boolean passes(@Nullable Object record) {
    testing = true;
    boolean passes = scanFilter.test(record);
    testing = false;
    return passes;
  }

  /** Whether the exception in flight came from the filter's test of a record. */
  public boolean filterFailed() {
    return testing;
  }

  private boolean selectInNextFrame() {
    if (selection != null) {
      selection = null;
      frame.skipRest(rows - row);
      passedOver += rows - row;
    }
    rows = frame.begin();
    if (rows <= 0) {
      return false;
    }
    row = 0;
    nextChosen = 0;
    selection = frame.guarded(() -> scanFilter.select(new Columns(frame, rows, type)));
    frame.setSparse(selection.size() * SPARSE_SHARE < rows);
    return true;
  }

  /** How many records have not passed. */
  public long passedOver() {
    return passedOver;
  }
}
