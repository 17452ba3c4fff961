package dev.sheaf.tune.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Rows of text, for a terminal or a page. The first row holds the headings. */
record ReportTable(String title, List<Row> rows) {
  record Cell(String text, boolean figure) {}

  record Row(List<Cell> cells, boolean heading) {}

  /** Makes a table of items, a column at a time. */
  static final class Builder<T> {
    private final List<T> items;
    private final List<Row> rows = new ArrayList<>();

    Builder(List<T> items) {
      this.items = items;
      for (int i = 0; i <= items.size(); i++) {
        rows.add(new Row(new ArrayList<>(), i == 0));
      }
    }

    Builder<T> text(String heading, Function<T, String> cell) {
      return column(heading, cell, false);
    }

    Builder<T> figure(String heading, Function<T, String> cell) {
      return column(heading, cell, true);
    }

    /** A column that is left out where it would say nothing. */
    Builder<T> optional(String heading, Function<T, String> cell) {
      boolean conclusive =
          items.stream().map(cell).anyMatch(text -> !text.matches("|unknown|0|0 B"));
      return conclusive ? figure(heading, cell) : this;
    }

    private Builder<T> column(String heading, Function<T, String> cell, boolean figure) {
      rows.get(0).cells.add(new Cell(heading, figure));
      for (int i = 0; i < items.size(); i++) {
        rows.get(i + 1).cells.add(new Cell(cell.apply(items.get(i)), figure));
      }
      return this;
    }

    /** The table, or none if it has no items. */
    List<ReportTable> titled(String title) {
      return items.isEmpty() ? List.of() : List.of(new ReportTable(title, rows));
    }
  }
}
