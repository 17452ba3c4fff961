package dev.sheaf.sql.internal.interpret;

import dev.sheaf.sql.internal.function.Failures;
import dev.sheaf.sql.internal.function.Ordering;
import dev.sheaf.sql.internal.function.SqlFunction;
import dev.sheaf.sql.internal.function.Trait;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.And;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.Case;
import dev.sheaf.sql.internal.tree.Node.Coalesce;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.tree.Node.Compare;
import dev.sheaf.sql.internal.tree.Node.In;
import dev.sheaf.sql.internal.tree.Node.IsNull;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.tree.Node.Not;
import dev.sheaf.sql.internal.tree.Node.Or;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates a typed tree by walking it. Values are boxed representations, and null is NULL. */
public final class TreeInterpreter {
  /** Supplies the columns of one row. */
  @FunctionalInterface
  public interface Row {
    @Nullable Object value(Column column);

    /** Reads an object through each column's own steps. */
    static Row of(@Nullable Object object) {
      return column -> column.slot().read(object, column.mayFail() ? column.name() : "");
    }
  }

  private TreeInterpreter() {}

  public static @Nullable Object evaluate(Node node, Row row) {
    if (node instanceof Literal literal) {
      return literal.value();
    } else if (node instanceof Column column) {
      return row.value(column);
    } else if (node instanceof Call call) {
      try {
        return call(call, row);
      } catch (OutOfMemoryError e) {
        throw Failures.outOfMemory(e);
      }
    } else if (node instanceof Compare compare) {
      Object left = evaluate(compare.left(), row);
      Object right = left == null ? null : evaluate(compare.right(), row);
      return (left == null || right == null)
          ? null
          : compare.relation().holds(Ordering.compareBoxed(left, right));
    } else if (node instanceof And) {
      return junction(node.children(), false, row);
    } else if (node instanceof Or) {
      return junction(node.children(), true, row);
    } else if (node instanceof Not not) {
      return evaluate(not.value(), row) instanceof Boolean value ? !value : null;
    } else if (node instanceof IsNull isNull) {
      return evaluate(isNull.value(), row) == null;
    } else if (node instanceof In in) {
      Object value = evaluate(in.value(), row);
      return value == null ? null : in.contains(value);
    } else if (node instanceof Case choice) {
      return evaluate(chosen(choice, row), row);
    }
    for (Node child : ((Coalesce) node).children()) {
      Object value = evaluate(child, row);
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  /** Whether a condition is TRUE. */
  public static boolean test(Node condition, Row row) {
    return evaluate(condition, row) instanceof Boolean value && value;
  }

  private static @Nullable Object call(Call call, Row row) {
    SqlFunction function = call.function();
    @Nullable Object[] arguments = new Object[function.arity()];
    for (int turn = 0; turn < arguments.length; turn++) {
      int at = function.argumentAt(turn);
      arguments[at] = evaluate(call.children().get(at), row);
      if (arguments[at] == null && !function.is(Trait.TAKES_NULLS)) {
        return null;
      }
    }
    return function.invoke(arguments);
  }

  private static @Nullable Boolean junction(List<Node> terms, boolean decisive, Row row) {
    boolean unknown = false;
    for (Node term : terms) {
      Boolean value = (Boolean) evaluate(term, row);
      if (value == null) {
        unknown = true;
      } else if (value == decisive) {
        return decisive;
      }
    }
    return unknown ? null : !decisive;
  }

  private static Node chosen(Case choice, Row row) {
    for (int i = 0; i < choice.conditions().size(); i++) {
      if (test(choice.conditions().get(i), row)) {
        return choice.results().get(i);
      }
    }
    return choice.otherwise();
  }
}
