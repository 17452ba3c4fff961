package dev.sheaf.cli.files;

import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.internal.plan.StoredObject.Shape;
import dev.sheaf.internal.scan.Sieve;
import dev.sheaf.sql.internal.interpret.Interpreter;
import dev.sheaf.sql.internal.optimise.Optimiser;
import dev.sheaf.sql.internal.resolve.Resolver;
import dev.sheaf.sql.internal.scan.Projection;
import dev.sheaf.sql.internal.stored.StoredExpression;
import dev.sheaf.sql.internal.syntax.SyntaxParser;
import dev.sheaf.sql.internal.tree.Node;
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
final class Query {
  private final List<String> names = new ArrayList<>();
  private final List<Node> selected = new ArrayList<>();
  private final Sieve sieve;

  Query(Slot row, @Nullable String where, @Nullable String select) {
    Node condition =
        where == null
            ? Node.Literal.TRUE
            : Resolver.resolveCondition(SyntaxParser.parse(where), row);
    Sieve filter = new StoredExpression(condition).newSieve();
    if (select == null) {
      sieve = filter;
      return;
    }
    for (SyntaxParser.Selected item : SyntaxParser.parseSelectList(select)) {
      names.add(item.name());
      selected.add(Optimiser.optimise(Resolver.resolve(item.syntax(), row)));
    }
    sieve =
        new Projection(
            filter,
            selected.stream().flatMap(tree -> Trees.columns(tree).stream()).distinct().toList());
  }

  Sieve sieve() {
    return sieve;
  }

  /** What to print for what a reader with the {@link #sieve} gave. */
  @Nullable Object result(@Nullable Object record) {
    if (!(sieve instanceof Projection projection)) {
      return record;
    }
    Interpreter.Row row = projection.rowOf(record);
    List<@Nullable Object> values = new ArrayList<>();
    for (Node tree : selected) {
      values.add(printable(Interpreter.evaluate(tree, row), tree.type()));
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
