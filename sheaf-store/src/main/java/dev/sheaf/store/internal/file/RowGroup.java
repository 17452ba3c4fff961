package dev.sheaf.store.internal.file;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.store.internal.column.Bounds;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a table file's footer says of one row group: a run of batches, stored column after column. A
 * column's entries are parsed only when they are asked for, as most queries name few. Each field of
 * a struct counts as a column here, by the number of its page.
 */
public final class RowGroup {
  /** One column of one batch, by its offsets in the file. It ends with its checksum. */
  public record Page(long start, long end, Bounds bounds) {}

  private final FileAccess file;
  private final int[] batchRows;

  /** Where each column starts, and last where the group ends. */
  private final long[] offsets;

  private final ByteSource[] entries;
  private final Page[] @Nullable [] pages;

  /**
   * Takes the next group from a footer. It must lie between two offsets, and start at the first.
   */
  RowGroup(FileAccess file, ByteSource footer, int columns, long start, long limit) {
    this.file = file;
    batchRows = new int[footer.getCount(footer.remaining())];
    for (int i = 0; i < batchRows.length; i++) {
      batchRows[i] =
          1 + ByteSource.checkCount(footer.getUnsigned() - 1, TableFormat.MAX_BATCH_ROWS - 1);
    }
    offsets = new long[columns + 1];
    offsets[0] = start;
    entries = new ByteSource[columns];
    for (int i = 0; i < columns; i++) {
      long size = footer.getUnsigned();
      if (size < 0 || size > limit - offsets[i]) {
        throw new MalformedException("a row group runs into the footer");
      }
      offsets[i + 1] = offsets[i] + size;
      entries[i] = new ByteSource();
      footer.getSection(entries[i]);
    }
    pages = new Page[columns][];
  }

  long start() {
    return offsets[0];
  }

  long end() {
    return offsets[entries.length];
  }

  public int batches() {
    return batchRows.length;
  }

  int rows(int batch) {
    return batchRows[batch];
  }

  long rows() {
    return Arrays.stream(batchRows).asLongStream().sum();
  }

  public Page page(int column, int batch) {
    Page[] known = pages[column];
    if (known == null) {
      try {
        pages[column] = known = parsePages(column);
      } catch (MalformedException e) {
        throw file.damaged("a column's entries do not decode: " + e.getMessage(), offsets[column]);
      }
    }
    return known[batch];
  }

  private Page[] parsePages(int column) {
    ByteSource in = entries[column].copy();
    Page[] parsed = new Page[batchRows.length];
    long start = offsets[column];
    for (int i = 0; i < parsed.length; i++) {
      long end =
          start
              + in.getCount(Integer.MAX_VALUE - TableFormat.PAGE_OVERHEAD)
              + TableFormat.PAGE_OVERHEAD;
      parsed[i] = new Page(start, end, Bounds.read(in));
      start = end;
    }
    if (start != offsets[column + 1]) {
      throw new MalformedException("the pages do not add up to the column");
    }
    return parsed;
  }
}
