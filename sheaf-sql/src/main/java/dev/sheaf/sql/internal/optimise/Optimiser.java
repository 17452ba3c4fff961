package dev.sheaf.sql.internal.optimise;

import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.function.Trait;
import dev.sheaf.sql.internal.interpret.TreeInterpreter;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.tree.Node.Compare;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.tree.Trees;
import java.util.List;

/**
 * Simplifies a typed tree. It drops or moves only what cannot fail, so every row keeps its value or
 * its error: a constant that fails stays in the tree, and fails when a row reaches it.
 */
public final class Optimiser {
  private Optimiser() {}

  public static Node optimise(Node tree) {
    return Trees.rewrite(tree, Optimiser::simplify);
  }

  /** Takes a node whose children are simplified already. */
  static Node simplify(Node node) {
    if (node instanceof Literal || node instanceof Column) {
      return node;
    } else if (areConstant(node.children())) {
      try {
        return new Literal(TreeInterpreter.evaluate(node, column -> null), node.type());
      } catch (ExpressionException e) {
        return node;
      }
    } else if (stopsAtNull(node)) {
      return new Literal(null, node.type());
    }
    return Specialisations.apply(Logic.simplify(node));
  }

  private static boolean areConstant(List<Node> nodes) {
    for (Node node : nodes) {
      if (!(node instanceof Literal)) {
        return false;
      }
    }
    return true;
  }

  /** Whether evaluation meets a constant NULL that ends it, before anything that may fail. */
  private static boolean stopsAtNull(Node node) {
    boolean strict =
        node instanceof Call call
            ? !call.function().is(Trait.TAKES_NULLS)
            : node instanceof Compare;
    List<Node> operands = node.children();
    if (!strict || operands.stream().noneMatch(Logic::isNull)) {
      return false;
    }
    for (int turn = 0; ; turn++) {
      Node operand =
          operands.get(node instanceof Call call ? call.function().argumentAt(turn) : turn);
      if (Logic.isNull(operand) || operand.mayFail()) {
        return Logic.isNull(operand);
      }
    }
  }
}
