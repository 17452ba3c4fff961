package dev.sheaf.sql.internal.optimise;

import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.And;
import dev.sheaf.sql.internal.tree.Node.Case;
import dev.sheaf.sql.internal.tree.Node.Coalesce;
import dev.sheaf.sql.internal.tree.Node.Compare;
import dev.sheaf.sql.internal.tree.Node.IsNull;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.tree.Node.Not;
import dev.sheaf.sql.internal.tree.Node.Or;
import java.util.ArrayList;
import java.util.List;

/** Simplifies conditions, tests for NULL and choices. A comparison's constant goes to the right. */
final class Logic {
  private Logic() {}

  static boolean isNull(Node node) {
    return node instanceof Literal literal && literal.value() == null;
  }

  static Node simplify(Node node) {
    if (node instanceof And) {
      return junction(node, Literal.FALSE, Literal.TRUE);
    } else if (node instanceof Or) {
      return junction(node, Literal.TRUE, Literal.FALSE);
    } else if (node instanceof Not not && not.value() instanceof Not inner) {
      return inner.value();
    } else if (node instanceof Not not && not.value() instanceof Compare compare) {
      return new Compare(compare.relation().negated(), compare.left(), compare.right());
    } else if (node instanceof Compare compare && compare.left() instanceof Literal) {
      return new Compare(compare.relation().mirrored(), compare.right(), compare.left());
    } else if (node instanceof IsNull test && !test.value().nullable() && !test.mayFail()) {
      return Literal.FALSE;
    } else if (node instanceof Case choice) {
      return choice(choice);
    }
    return node instanceof Coalesce ? coalesce(node) : node;
  }

  private static Node junction(Node junction, Literal decisive, Literal neutral) {
    List<Node> terms = new ArrayList<>();
    for (Node child : junction.children()) {
      terms.addAll(child.getClass() == junction.getClass() ? child.children() : List.of(child));
    }
    terms.removeIf(neutral::equals);
    int end = terms.indexOf(decisive);
    if (end >= 0) {
      terms.subList(end + 1, terms.size()).clear();
      if (terms.stream().noneMatch(Node::mayFail)) {
        return decisive;
      }
    }
    return terms.isEmpty() ? neutral : terms.size() == 1 ? terms.get(0) : junction.with(terms);
  }

  private static Node choice(Case choice) {
    List<Node> conditions = new ArrayList<>();
    List<Node> results = new ArrayList<>();
    Node otherwise = choice.otherwise();
    for (int i = 0; i < choice.conditions().size(); i++) {
      Node condition = choice.conditions().get(i);
      if (condition.equals(Literal.TRUE)) {
        otherwise = choice.results().get(i);
        break;
      } else if (!(condition instanceof Literal)) {
        conditions.add(condition);
        results.add(choice.results().get(i));
      }
    }
    return conditions.isEmpty()
        ? otherwise
        : new Case(conditions, results, otherwise, choice.type());
  }

  private static Node coalesce(Node coalesce) {
    List<Node> candidates = new ArrayList<>();
    for (Node candidate : coalesce.children()) {
      if (!isNull(candidate)) {
        candidates.add(candidate);
      }
      if (!candidate.nullable()) {
        break;
      }
    }
    return candidates.size() == 1 ? candidates.get(0) : coalesce.with(candidates);
  }
}
