package dev.sheaf.cli.files;

import static java.util.Objects.requireNonNull;

import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.internal.plan.StoredObject.Shape;
import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.sql.internal.interpret.TreeInterpreter;
import dev.sheaf.sql.internal.optimise.Optimiser;
import dev.sheaf.sql.internal.resolve.Resolver;
import dev.sheaf.sql.internal.scan.Projection;
import dev.sheaf.sql.internal.stored.StoredExpression;
import dev.sheaf.sql.internal.syntax.SyntaxParser;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.tree.Trees;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code --where} and {@code --select} of {@code sheaf cat}. */
final class CatQuery {
  private final Slot row;
  private final List<String> names = new ArrayList<>();
  private final List<Node> selected = new ArrayList<>();
  private final List<Column> tested;
  private final @Nullable List<Column> printed;
  private final @Nullable ScanFilter scanFilter;

  /** Takes no selection for whole records, and an empty one to count them. */
  CatQuery(Slot row, @Nullable String where, @Nullable List<SyntaxParser.Selected> select) {
    this.row = row;
    Node condition =
        where == null
            ? Node.Literal.TRUE
            : Resolver.resolveCondition(SyntaxParser.parse(where), row);
    tested = List.copyOf(Trees.columns(condition));
    if (select == null) {
      printed = null;
      scanFilter = where == null ? null : new StoredExpression(condition).newScanFilter();
      return;
    }
    for (SyntaxParser.Selected item : select) {
      names.add(item.name());
      selected.add(Optimiser.optimise(Resolver.resolve(item.syntax(), row)));
    }
    printed = selected.stream().flatMap(tree -> Trees.columns(tree).stream()).distinct().toList();
    scanFilter = new Projection(new StoredExpression(condition).newScanFilter(), printed);
  }

  /** Null if every record is wanted whole. */
  @Nullable ScanFilter scanFilter() {
    return scanFilter;
  }

  boolean test(Object record) {
    return scanFilter == null || scanFilter.test(record);
  }

  /** Whether the condition uses a field of the records. */
  boolean tests(String field) {
    return uses(tested, field);
  }

  /** Whether the condition or the result does. */
  boolean needs(String field) {
    return printed == null || uses(printed, field) || tests(field);
  }

  private static boolean uses(List<Column> columns, String field) {
    return columns.stream()
        .anyMatch(each -> each.path().isEmpty() || each.path().get(0).equals(field));
  }

  /** The columns of a {@link #result}. A record's fields keep their values as they were stored. */
  List<CsvLines.Field> fields() {
    List<CsvLines.Field> fields = new ArrayList<>();
    if (printed != null) {
      for (String name : names) {
        int position = fields.size();
        fields.add(
            new CsvLines.Field(
                name, result -> ((StoredObject) requireNonNull(result)).parts().get(position)));
      }
    } else if (row.type() instanceof SqlType.Struct struct) {
      for (SqlType.Struct.Field field : struct.fields()) {
        Slot getter = row.then(Slot.of(SqlType.Scalar.OBJECT, true, field.slot().steps().get(0)));
        fields.add(new CsvLines.Field(field.name(), record -> getter.read(record, field.name())));
      }
    } else {
      fields.add(new CsvLines.Field(Column.VALUE, record -> record));
    }
    return fields;
  }

  /** What to print for what a reader with the {@link #scanFilter} gave. */
  @Nullable Object result(@Nullable Object record) {
    if (!(scanFilter instanceof Projection projection)) {
      return record;
    }
    TreeInterpreter.Row columns = projection.rowOf(record);
    List<@Nullable Object> values = new ArrayList<>();
    for (Node tree : selected) {
      values.add(printable(TreeInterpreter.evaluate(tree, columns), tree.type()));
    }
    return new StoredObject("", Shape.FIELDS).fill(names, values);
  }

  private static @Nullable Object printable(@Nullable Object value, SqlType type) {
    List<@Nullable Object> parts = new ArrayList<>();
    if (value instanceof Collection<?> elements) {
      parts.addAll(elements);
      return new StoredObject("", Shape.ELEMENTS).fill(List.of(), parts);
    } else if (value instanceof Map<?, ?> entries) {
      entries.forEach((key, each) -> Collections.addAll(parts, key, each));
      return new StoredObject("", Shape.ENTRIES).fill(List.of(), parts);
    }
    // A decimal keeps its own digits, without the zeros that its type's scale would add.
    return type instanceof SqlType.Decimal ? value : type.toResult(value);
  }
}
