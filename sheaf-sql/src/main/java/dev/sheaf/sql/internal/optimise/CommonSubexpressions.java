package dev.sheaf.sql.internal.optimise;

import dev.sheaf.sql.internal.function.Trait;
import dev.sheaf.sql.internal.tree.Node;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the subexpressions worth sharing. Compiled code evaluates each at its first use and no
 * sooner, so sharing never raises an error that a condition would have avoided.
 */
public final class CommonSubexpressions {
  private final Set<Node> seen = new HashSet<>();
  private final Set<Node> repeated = new LinkedHashSet<>();
  private final Predicate<Node> elsewhere;

  private CommonSubexpressions(Predicate<Node> elsewhere) {
    this.elsewhere = elsewhere;
  }

  /** The costly subtrees that occur more than once, outside those that are evaluated elsewhere. */
  public static Set<Node> in(Node tree, Predicate<Node> elsewhere) {
    CommonSubexpressions repeats = new CommonSubexpressions(elsewhere);
    tree.children().forEach(repeats::visit);
    return repeats.repeated;
  }

  private void visit(Node node) {
    if (elsewhere.test(node)) {
      return;
    }
    if (isCostly(node) && !seen.add(node)) {
      repeated.add(node);
      return;
    }
    for (Node child : node.children()) {
      visit(child);
    }
  }

  private static boolean isCostly(Node node) {
    return node instanceof Node.Call call
        ? !call.function().is(Trait.CHEAP)
        : node instanceof Node.Case;
  }
}
