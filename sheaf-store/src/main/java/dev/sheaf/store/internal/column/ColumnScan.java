package dev.sheaf.store.internal.column;

import dev.sheaf.internal.encoding.ByteSource;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Unpacks some of a table's columns, a batch at a time, without the rows that cannot pass. */
public final class ColumnScan {
  /** After a batch in which most rows passed, this many are handed on untested. */
  private static final int UNTESTED_BATCHES = 15;

  /** Stands for the page of a field whose bytes follow on in its struct's page. */
  public static final ByteSource INLINE = new ByteSource();

  private final ColumnType table;
  private final int[] firstPages;
  private final int[] selected;
  private final List<Column> columns;
  private final ColumnUnpacker unpacker = new ColumnUnpacker();

  /** By index in the table, each column that has been needed, and whether it holds this batch. */
  private final @Nullable Column[] known;

  private final boolean[] loaded;

  private byte[] mask = {};
  private int[] passing = {};
  private int untested;

  /**
   * Starts a scan.
   *
   * @param selected indexes of the table's columns, in any order
   */
  public ColumnScan(ColumnType table, int[] selected) {
    this.table = table;
    firstPages = table.firstPages();
    this.selected = Arrays.stream(selected).distinct().toArray();
    known = new Column[table.children().size()];
    loaded = new boolean[known.length];
    columns = Arrays.stream(selected).mapToObj(this::column).toList();
  }

  /** The selected columns, which each {@link #load} fills anew. */
  public List<Column> columns() {
    return columns;
  }

  /**
   * Unpacks a batch, and returns how many rows are left of it. If none is, the columns hold nothing
   * of use, and only those that the condition tests have been asked for.
   *
   * @param pages gives the bytes of one of the table's {@linkplain ColumnType#pageCount pages}
   */
  public int load(int rows, IntFunction<ByteSource> pages, RowCondition condition) {
    Arrays.fill(loaded, false);
    int left = rows;
    if (untested > 0) {
      untested--;
    } else if (!condition.equals(RowCondition.ALWAYS)) {
      left = select(rows, index -> load(index, rows, pages, null), condition);
      untested = left > rows - rows / 4 ? UNTESTED_BATCHES : 0;
    }
    for (int i = 0; left > 0 && i < selected.length; i++) {
      Column column = load(selected[i], rows, pages, left < rows / 4 ? mask : null);
      if (left < rows) {
        column.retain(passing, left);
      }
    }
    return left;
  }

  /** Lists the rows that may pass, and returns their number. */
  private int select(int rows, IntFunction<Column> columns, RowCondition condition) {
    if (mask.length < rows) {
      mask = new byte[rows];
      passing = new int[rows];
    }
    Arrays.fill(mask, 0, rows, (byte) 1);
    condition.narrow(columns, mask, rows);
    int count = 0;
    for (int i = 0; i < rows; i++) {
      passing[count] = i;
      count += mask[i];
    }
    return count;
  }

  private Column load(
      int index, int rows, IntFunction<ByteSource> pages, byte @Nullable [] wanted) {
    Column column = column(index);
    if (!loaded[index]) {
      loaded[index] = true;
      unpacker.unpack(pages, firstPages[index], rows, wanted, column);
    }
    return column;
  }

  private Column column(int index) {
    Column column = known[index];
    if (column == null) {
      column = new Column(table.children().get(index));
      known[index] = column;
    }
    return column;
  }
}
