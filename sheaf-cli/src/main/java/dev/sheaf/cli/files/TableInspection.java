package dev.sheaf.cli.files;

import static dev.sheaf.tune.internal.Display.count;

import dev.sheaf.store.internal.column.ColumnType;
import dev.sheaf.store.internal.column.FieldSelection;
import dev.sheaf.store.internal.column.RowCondition;
import dev.sheaf.store.internal.file.RowGroup;
import dev.sheaf.store.internal.file.TableFileReader;
import dev.sheaf.store.internal.file.TableScan;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads table files through, and adds up what they hold. */
final class TableInspection {
  private final Map<ColumnType, Totals> columns = new LinkedHashMap<>();
  private long files;
  private long groups;
  private long rows;
  private long bytes;

  private static final class Totals {
    long nulls;
    long bytes;
  }

  void add(TableFileReader file) {
    List<ColumnType> types = file.type().children();
    TableScan scan = file.scan(0, Long.MAX_VALUE, file.select(types), RowCondition.ALWAYS);
    for (int batch; (batch = scan.next()) > 0; ) {
      rows += batch;
    }
    for (ColumnType type : types) {
      Totals totals = columns.computeIfAbsent(type, unused -> new Totals());
      int[] pages = file.select(List.of(type)).pages();
      for (RowGroup group : file.groups()) {
        for (int batch = 0; batch < group.batches(); batch++) {
          totals.nulls += group.page(pages[0], batch).bounds().nulls();
          for (int number : pages) {
            if (number != FieldSelection.INLINE) {
              RowGroup.Page page = group.page(number, batch);
              totals.bytes += page.end() - page.start();
            }
          }
        }
      }
    }
    files++;
    groups += file.groups().size();
    bytes += file.size();
  }

  boolean isEmpty() {
    return files == 0;
  }

  void print(PrintWriter out) {
    out.printf(
        "%s in %s of %s: %s",
        count((double) rows, "row"),
        count((double) groups, "row group"),
        count((double) files, "table file"),
        count((double) bytes, "byte"));
    out.println(rows == 0 ? "" : ", %,.1f a row".formatted((double) bytes / rows));
    TextTable table = new TextTable("column", "type", "nulls>", "bytes>", "share>");
    columns.forEach(
        (type, totals) ->
            table.add(
                type.name(),
                type.toString(),
                "%,d".formatted(totals.nulls),
                "%,d".formatted(totals.bytes),
                "%.1f%%".formatted(100.0 * totals.bytes / bytes)));
    table.print(out);
  }
}
