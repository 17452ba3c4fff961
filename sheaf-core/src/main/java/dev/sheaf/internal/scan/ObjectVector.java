package dev.sheaf.internal.scan;

import dev.sheaf.internal.cycle.Draft;
import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.ReadSite;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values that stay objects: decimals, or a whole list, built without the rest of its record. */
public final class ObjectVector extends Vector {
  private final @Nullable Object[] values;

  ObjectVector(int rowCount, Reading reading) {
    super(rowCount, reading);
    values = new Object[rowCount];
  }

  /** The values by row, with null for a value that is null or unknown. */
  public @Nullable Object[] values() {
    return values;
  }

  @Override
  void put(int row, Object value) {
    values[row] = value;
  }

  /** Builds all that some rows hold at a place, in a frame whose objects are not numbered. */
  boolean takeWhole(ReadPlace place, Rows rows) {
    List<Source> columns = new ArrayList<>();
    if (!gather(place, columns)) {
      return false;
    }
    for (int i = 0, at = 0; i < rows.size(); i++, at++) {
      place.skip(rows.position(i) - at);
      at = rows.position(i);
      Object value = place.read();
      if (value instanceof Draft) {
        mark(rows.row(i), UNKNOWN);
      } else {
        convert(rows.row(i), value);
      }
    }
    columns.forEach(Source::rewind);
    return true;
  }

  /**
   * Lists a column and all those nested in it. Returns false if reading them needs other columns,
   * or the whole record.
   */
  private static boolean gather(Source column, List<Source> columns) {
    if (!column.isInFrame()) {
      return true;
    }
    columns.add(column);
    if (!(column instanceof ReadPlace place)) {
      return !needsWholeRecord(column);
    }
    for (ReadPlace.Branch branch : place.scanned().types()) {
      ReadSite site = branch == null ? null : branch.site();
      if (branch != null
          && site != null
          && (branch.isShared() || !site.columns().stream().allMatch(c -> gather(c, columns)))) {
        return false;
      }
    }
    return true;
  }
}
