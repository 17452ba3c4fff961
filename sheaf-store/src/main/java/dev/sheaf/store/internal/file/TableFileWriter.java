package dev.sheaf.store.internal.file;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.store.internal.column.Bounds;
import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.ColumnPacker;
import dev.sheaf.store.internal.column.ColumnType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes a table file to a stream, which it never seeks and never closes. It holds packed batches
 * until they fill a row group, so that each column's pages stand together.
 */
public final class TableFileWriter {
  /** The most rows that {@link #write} takes at once. */
  public static final int MAX_BATCH_ROWS = TableFormat.MAX_BATCH_ROWS;

  /** Large enough that a query makes about as few requests as on Parquet's groups of 128 MB. */
  public static final long DEFAULT_GROUP_BYTES = 64 << 20;

  private final OutputStream out;
  private final ColumnPacker packer;
  private final long groupBytes;
  private final ByteSink footer = new ByteSink();

  /** One for each column, and for each field of a struct within one. */
  private final List<PendingColumn> columns;

  private final List<Integer> batchRows = new ArrayList<>();
  private long pendingBytes;
  private long offset;

  /** One column's pages in the current row group, and its part of the footer. */
  private static final class PendingColumn {
    final List<byte[]> pages = new ArrayList<>();
    final ByteSink entries = new ByteSink();
  }

  /**
   * Starts a file.
   *
   * @param sparkSchema Spark's JSON for the table, which says more than its type does
   */
  public TableFileWriter(
      OutputStream out, ColumnType table, String sparkSchema, ColumnPacker packer, long groupBytes)
      throws IOException {
    this.out = out;
    this.packer = packer;
    this.groupBytes = groupBytes;
    columns = Stream.generate(PendingColumn::new).limit(table.pageCount()).toList();
    footer.putByte(TableFormat.VERSION);
    table.write(footer);
    footer.putName(sparkSchema);
    ByteSink magic = new ByteSink();
    magic.putLong(TableFormat.MAGIC);
    out.write(magic.toByteArray());
    offset = Long.BYTES;
  }

  /** Packs a batch of one or more rows, so the caller may reuse its columns. */
  public void write(int rows, List<Column> batch) throws IOException {
    Iterator<PendingColumn> pending = columns.iterator();
    for (Column column : batch) {
      packer.pack(column, (field, page) -> add(field, page, pending.next()));
    }
    batchRows.add(rows);
    if (pendingBytes >= groupBytes) {
      endGroup();
    }
  }

  private void add(Column field, ByteSink page, PendingColumn column) {
    column.pages.add(Arrays.copyOf(page.array(), page.size() + TableFormat.PAGE_OVERHEAD));
    column.entries.putUnsigned(page.size());
    Bounds.of(field).write(column.entries);
    pendingBytes += page.size() + TableFormat.PAGE_OVERHEAD;
  }

  /** Writes the last row group and the footer. Without them no reader accepts the file. */
  public void finish() throws IOException {
    if (!batchRows.isEmpty()) {
      endGroup();
    }
    new ChunkOutput(out, offset).writeSection(footer);
    ByteSink trailer = new ByteSink();
    trailer.putLong(offset);
    trailer.putLong(TableFormat.MAGIC);
    out.write(trailer.toByteArray());
  }

  private void endGroup() throws IOException {
    footer.putUnsigned(batchRows.size());
    batchRows.forEach(footer::putUnsigned);
    for (PendingColumn column : columns) {
      long start = offset;
      for (byte[] each : column.pages) {
        int length = each.length - TableFormat.PAGE_OVERHEAD;
        LittleEndian.putInt(each, length, FileFormat.checksum(offset, each, length));
        out.write(each);
        offset += each.length;
      }
      footer.putUnsigned(offset - start);
      footer.putSection(column.entries.array(), column.entries.size());
      column.pages.clear();
      column.entries.setSize(0);
    }
    batchRows.clear();
    pendingBytes = 0;
  }
}
