package dev.sheaf.store.internal.file;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.ColumnScan;
import dev.sheaf.store.internal.column.FieldSelection;
import dev.sheaf.store.internal.column.RowCondition;
import dev.sheaf.store.internal.file.RowGroup.Page;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads some columns of a table file, a batch at a time. It fetches only their pages, and only in
 * batches whose bounds may match. Where requests are costly it fetches a row group's share at once,
 * and otherwise just the pages that get unpacked.
 */
public final class TableScan {
  private final FileAccess file;
  private final Iterator<RowGroup> groups;

  /** For each page of the selection, its column in the file. */
  private final int[] selected;

  private final int[] inFileOrder;

  /** For each selected column of the table, its page in the selection. */
  private final int[] firstPages;

  private final RowCondition condition;
  private final ColumnScan scan;
  private final Queue<Integer> batches = new ArrayDeque<>();
  private final byte[][] buffers;
  private @Nullable RowGroup group;

  TableScan(
      FileAccess file,
      Iterator<RowGroup> groups,
      FieldSelection selection,
      RowCondition condition) {
    this.file = file;
    this.groups = groups;
    this.condition = condition;
    selected = selection.pages();
    inFileOrder =
        Arrays.stream(selected)
            .filter(page -> page != FieldSelection.INLINE)
            .sorted()
            .distinct()
            .toArray();
    firstPages = selection.type().firstPages();
    scan = new ColumnScan(selection.type(), IntStream.range(0, firstPages.length).toArray());
    buffers = new byte[selected.length][0];
  }

  /** The selected columns, in the order asked. They are the same objects for every batch. */
  public List<Column> columns() {
    return scan.columns();
  }

  /** Loads the next batch that has a row left, and returns how many it has, or 0 at the end. */
  public int next() {
    while (true) {
      if (group != null && !batches.isEmpty()) {
        int rows = load(group, batches.remove());
        if (rows > 0) {
          return rows;
        }
      } else if (groups.hasNext()) {
        enter(groups.next());
      } else {
        return 0;
      }
    }
  }

  private void enter(RowGroup next) {
    group = next;
    IntStream.range(0, next.batches())
        .filter(
            batch -> condition.mayMatch(i -> next.page(selected[firstPages[i]], batch).bounds()))
        .forEach(batches::add);
    if (file.isRemote()) {
      List<PrefetchBuffer.Range> ranges = new ArrayList<>();
      for (int column : inFileOrder) {
        for (int batch : batches) {
          Page page = next.page(column, batch);
          ranges.add(new PrefetchBuffer.Range(page.start(), page.end()));
        }
      }
      file.prefetch(ranges);
    }
  }

  private int load(RowGroup current, int batch) {
    try {
      return scan.load(
          current.rows(batch),
          i ->
              selected[i] == FieldSelection.INLINE
                  ? ColumnScan.INLINE
                  : content(current.page(selected[i], batch), i),
          condition);
    } catch (MalformedException e) {
      throw file.damaged("a page does not decode (" + e.getMessage() + ")", current.start());
    }
  }

  private ByteSource content(Page page, int column) {
    int size = (int) (page.end() - page.start());
    if (buffers[column].length < size) {
      buffers[column] = new byte[Math.max(size, size + size / 8)];
    }
    byte[] bytes = buffers[column];
    file.read(page.start(), bytes, 0, size);
    int length = size - TableFormat.PAGE_OVERHEAD;
    if (LittleEndian.getInt(bytes, length) != FileFormat.checksum(page.start(), bytes, length)) {
      throw file.damaged("the page's checksum does not match", page.start());
    }
    ByteSource content = new ByteSource();
    content.point(bytes, 0, length);
    return content;
  }
}
