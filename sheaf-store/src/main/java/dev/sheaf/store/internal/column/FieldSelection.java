package dev.sheaf.store.internal.column;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;

/** Some of a table's columns, and some of the fields inside them, with the pages that hold them. */
public final class FieldSelection {
  /** Stands for the page of a field that is packed inside its column's page. */
  public static final int INLINE = -1;

  private final ToIntBiFunction<String, List<String>> finder;
  private final List<Integer> pages = new ArrayList<>();
  private final ColumnType type;

  /**
   * Selects the stored fields that another type names, in its order.
   *
   * @param finder gives the position of a wanted name among stored ones, or -1
   * @param fieldsAreInline whether each column is one page, and so can only be selected whole
   */
  public FieldSelection(
      ColumnType table,
      ColumnType wanted,
      ToIntBiFunction<String, List<String>> finder,
      boolean fieldsAreInline) {
    this.finder = finder;
    type = fieldsAreInline ? selectWhole(table, wanted) : select(table, wanted, 0);
  }

  /** The table's type without the other fields. */
  public ColumnType type() {
    return type;
  }

  /** For each page of {@link #type}, its number in the whole table, or {@link #INLINE}. */
  public int[] pages() {
    return pages.stream().mapToInt(page -> page).toArray();
  }

  private ColumnType selectWhole(ColumnType table, ColumnType wanted) {
    List<String> names = table.childNames();
    List<ColumnType> columns = new ArrayList<>();
    for (String name : wanted.childNames()) {
      int source = finder.applyAsInt(name, names);
      if (source >= 0) {
        ColumnType column = table.children().get(source);
        columns.add(column);
        pages.add(source);
        pages.addAll(Collections.nCopies(column.pageCount(), INLINE));
      }
    }
    return ColumnType.nested("", TypeKind.STRUCT, columns);
  }

  private ColumnType select(ColumnType stored, ColumnType wanted, int firstPage) {
    if (stored.kind() != wanted.kind() || stored.children().equals(wanted.children())) {
      IntStream.range(firstPage, firstPage + stored.pageCount()).forEach(pages::add);
      return stored;
    }
    boolean isStruct = stored.kind() == TypeKind.STRUCT;
    List<String> names = stored.childNames();
    int[] firstPages = stored.firstPages();
    List<ColumnType> children = new ArrayList<>();
    for (int i = 0; i < wanted.children().size(); i++) {
      ColumnType child = wanted.children().get(i);
      int source = isStruct ? finder.applyAsInt(child.name(), names) : i;
      if (source >= 0) {
        int page = firstPage + firstPages[source];
        if (isStruct) {
          pages.add(page++);
        }
        children.add(select(stored.children().get(source), child, page));
      }
    }
    return ColumnType.nested(stored.name(), stored.kind(), children);
  }
}
