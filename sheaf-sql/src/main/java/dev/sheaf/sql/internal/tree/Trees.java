package dev.sheaf.sql.internal.tree;

import dev.sheaf.sql.internal.function.SqlFunction;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Walks and rewrites typed trees. */
public final class Trees {
  private Trees() {}

  /** Applies a rule to every node, children first. */
  public static Node rewrite(Node node, UnaryOperator<Node> rule) {
    List<Node> children = node.children();
    List<Node> changed = null;
    for (int i = 0; i < children.size(); i++) {
      Node child = rewrite(children.get(i), rule);
      if (child != children.get(i)) {
        changed = changed == null ? new ArrayList<>(children) : changed;
        changed.set(i, child);
      }
    }
    return rule.apply(changed == null ? node : node.with(changed));
  }

  /** The number of nodes. */
  public static int size(Node node) {
    int size = 1;
    for (Node child : node.children()) {
      size += size(child);
    }
    return size;
  }

  /** Joins nodes by an associative operation, in halves so that many add little depth. */
  public static Node fold(List<Node> nodes, BinaryOperator<Node> join) {
    int half = nodes.size() / 2;
    return half == 0
        ? nodes.get(0)
        : join.apply(
            fold(nodes.subList(0, half), join), fold(nodes.subList(half, nodes.size()), join));
  }

  /** The columns that a tree reads, from the left. */
  public static Set<Column> columns(Node node) {
    Set<Column> columns = new LinkedHashSet<>();
    rewrite(
        node,
        each -> {
          if (each instanceof Column column) {
            columns.add(column);
          }
          return each;
        });
    return columns;
  }

  /** Replaces each column by calls of its steps, so that the only column left is the row. */
  public static Node expandColumns(Node node, boolean rowMayBeNull) {
    Column row = new Column(List.of(), Slot.of(Scalar.OBJECT, rowMayBeNull));
    return rewrite(
        node,
        each -> each instanceof Column column ? read(row, column.slot(), column.name()) : each);
  }

  /** The calls that read a slot of {@code holder}. */
  public static Node read(Node holder, Slot slot, String name) {
    List<SqlFunction> steps = slot.steps();
    if (steps.isEmpty() && holder instanceof Column column) {
      return new Column(
          column.path(), new Slot(slot.type(), column.nullable(), column.slot().steps()));
    } else if (steps.isEmpty() && holder instanceof Call call) {
      return new Call(call.function(), call.children(), slot.type());
    }
    Node value = holder;
    for (int i = 0; i < steps.size(); i++) {
      SqlFunction step = steps.get(i);
      value =
          new Call(
              step,
              step.arity() == 1 ? List.of(value) : List.of(value, Literal.of(name)),
              i == steps.size() - 1 ? slot.type() : Scalar.OBJECT);
    }
    return value;
  }
}
