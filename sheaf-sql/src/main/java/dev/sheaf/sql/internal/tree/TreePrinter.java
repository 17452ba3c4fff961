package dev.sheaf.sql.internal.tree;

import dev.sheaf.sql.internal.function.Casts;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.tree.Node.Compare;
import dev.sheaf.sql.internal.tree.Node.In;
import dev.sheaf.sql.internal.tree.Node.IsNull;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints a typed tree with one node and its type on each line. */
public final class TreePrinter {
  private static final int CONSTANTS_SHOWN = 10;

  private TreePrinter() {}

  public static String print(Node node) {
    StringBuilder out = new StringBuilder();
    print(node, 0, out);
    return out.toString();
  }

  private static void print(Node node, int depth, StringBuilder out) {
    out.append("  ".repeat(depth))
        .append(label(node))
        .append(" : ")
        .append(node.type())
        .append('\n');
    for (Node child : node.children()) {
      print(child, depth + 1, out);
    }
  }

  private static String label(Node node) {
    if (node instanceof Literal literal) {
      return constant(literal.value(), literal.type());
    } else if (node instanceof Column column) {
      return column.name();
    } else if (node instanceof Call call) {
      return call.function().name();
    } else if (node instanceof Compare compare) {
      return compare.relation().symbol();
    } else if (node instanceof In in) {
      int more = in.constants().size() - CONSTANTS_SHOWN;
      return in.constants().stream()
          .limit(CONSTANTS_SHOWN)
          .map(value -> constant(value, in.value().type()))
          .collect(Collectors.joining(", ", "IN (", more > 0 ? " and " + more + " more)" : ")"));
    }
    return node instanceof IsNull
        ? "IS NULL"
        : node.getClass().getSimpleName().toUpperCase(Locale.ROOT);
  }

  /** A boxed representation, much as SQL writes it. */
  public static String constant(@Nullable Object value, SqlType type) {
    if (value == null) {
      return "NULL";
    } else if (type == Scalar.DATE) {
      return "DATE '" + Casts.dateToString((Integer) value) + "'";
    } else if (type == Scalar.TIMESTAMP) {
      return "TIMESTAMP '" + Casts.timestampToString((Long) value) + "'";
    } else if (value instanceof String text) {
      return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'";
    }
    return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
  }
}
