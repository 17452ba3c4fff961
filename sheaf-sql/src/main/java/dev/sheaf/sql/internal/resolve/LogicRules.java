package dev.sheaf.sql.internal.resolve;

import static dev.sheaf.sql.internal.type.SqlType.Scalar.BOOLEAN;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.STRING;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.VOID;

import dev.sheaf.sql.internal.function.Ordering;
import dev.sheaf.sql.internal.optimise.Optimiser;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.And;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.Case;
import dev.sheaf.sql.internal.tree.Node.Coalesce;
import dev.sheaf.sql.internal.tree.Node.Compare;
import dev.sheaf.sql.internal.tree.Node.In;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.tree.Node.Or;
import dev.sheaf.sql.internal.tree.Relation;
import dev.sheaf.sql.internal.tree.Trees;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.Decimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** The types of comparisons, conditions and the choice between values. */
final class LogicRules {
  private LogicRules() {}

  static Node compare(Invocation invocation, Relation relation) {
    Invocation sides = comparable(invocation);
    return new Compare(relation, sides.get(0), sides.get(1));
  }

  static Node same(Invocation invocation) {
    Invocation sides = comparable(invocation);
    return Call.of(Ordering.class, "same", BOOLEAN, sides.get(0), sides.get(1));
  }

  /** Two decimals need a cast only where their common type would round one of them. */
  private static Invocation comparable(Invocation invocation) {
    Invocation sides = Coercion.operands(invocation);
    if (sides.type(0) instanceof Decimal a && sides.type(1) instanceof Decimal b) {
      Decimal common = Coercion.wider(a, b);
      return invocation.with(
          Coercion.holds(common, a) ? sides.get(0) : Casting.cast(sides.get(0), common),
          Coercion.holds(common, b) ? sides.get(1) : Casting.cast(sides.get(1), common));
    }
    return sides.type(0) == VOID
        ? invocation.with(invocation.as(0, BOOLEAN), invocation.as(1, BOOLEAN))
        : sides;
  }

  static Node between(Invocation invocation) {
    Node value = invocation.repeated(0, 2);
    return new And(
        List.of(
            compare(invocation.with(value, invocation.get(1)), Relation.AT_LEAST),
            compare(invocation.with(value, invocation.get(2)), Relation.AT_MOST)));
  }

  /** IN. Adjacent constants become one test; other items keep their order, as they may fail. */
  static Node in(Invocation invocation) {
    List<Node> all = invocation.unified(invocation.arguments());
    Node value = all.get(0);
    if (value.type() == VOID) {
      return Casting.cast(value, BOOLEAN);
    }
    List<Node> tests = new ArrayList<>();
    List<Object> run = new ArrayList<>();
    for (Node item : all.subList(1, all.size())) {
      if (Optimiser.optimise(item) instanceof Literal literal && literal.value() != null) {
        run.add(literal.value());
      } else {
        endRun(value, run, tests);
        tests.add(new Compare(Relation.EQUAL, value, item));
      }
    }
    endRun(value, run, tests);
    invocation.repeated(0, tests.size());
    return tests.size() == 1 ? tests.get(0) : new Or(tests);
  }

  private static void endRun(Node value, List<Object> run, List<Node> tests) {
    if (!run.isEmpty()) {
      tests.add(In.of(value, run));
      run.clear();
    }
  }

  /** The terms of AND or OR. Text is parsed only where it meets a boolean. */
  static List<Node> terms(Invocation invocation) {
    if (invocation.type(0) == STRING && invocation.type(1) != BOOLEAN) {
      throw invocation.wrong(0, "BOOLEAN");
    } else if (invocation.type(1) == STRING && invocation.type(0) != BOOLEAN) {
      throw invocation.wrong(1, "BOOLEAN");
    }
    List<Node> terms = new ArrayList<>(invocation.size());
    for (int i = 0; i < invocation.size(); i++) {
      terms.add(invocation.as(i, BOOLEAN));
    }
    return terms;
  }

  private static Node condition(Invocation invocation, int index) {
    if (invocation.type(index) != BOOLEAN) {
      throw invocation.wrong(index, "BOOLEAN");
    }
    return invocation.get(index);
  }

  static Node conditionOrNull(Invocation invocation, int index) {
    return invocation.type(index) == VOID
        ? invocation.as(index, BOOLEAN)
        : condition(invocation, index);
  }

  static Node ifElse(Invocation invocation) {
    return choose(invocation, 0, index -> conditionOrNull(invocation, index));
  }

  /** A searched CASE: alternating conditions and results, and perhaps an ELSE. */
  static Node choose(Invocation invocation) {
    return choose(invocation, 0, index -> condition(invocation, index));
  }

  /** A CASE that compares its first operand. */
  static Node chooseByValue(Invocation invocation) {
    Node subject = invocation.repeated(0, invocation.size() / 2);
    return choose(
        invocation,
        1,
        index -> compare(invocation.with(subject, invocation.get(index)), Relation.EQUAL));
  }

  private static Node choose(Invocation invocation, int first, IntFunction<Node> condition) {
    List<Node> conditions = new ArrayList<>();
    List<Node> results = new ArrayList<>();
    int index = first;
    for (; index + 1 < invocation.size(); index += 2) {
      conditions.add(condition.apply(index));
      results.add(invocation.get(index + 1));
    }
    results.add(index < invocation.size() ? invocation.get(index) : new Literal(null, VOID));
    results = invocation.unified(results);
    Node otherwise = results.remove(results.size() - 1);
    return new Case(conditions, results, otherwise, otherwise.type());
  }

  static Node coalesce(Invocation invocation) {
    List<Node> values = invocation.unified(invocation.arguments());
    return new Coalesce(values, values.get(0).type());
  }

  static Node nullIf(Invocation invocation) {
    Node value = invocation.repeated(0, 2);
    return new Case(
        List.of(compare(invocation, Relation.EQUAL)),
        List.of(new Literal(null, value.type())),
        value,
        value.type());
  }

  /** {@code greatest} or {@code least}, which parse no text. */
  static Node extreme(Invocation invocation, String method) {
    List<Node> values = invocation.unified(invocation.arguments());
    SqlType type = values.get(0).type();
    if (type != STRING && invocation.arguments().stream().anyMatch(node -> node.type() == STRING)) {
      throw invocation.clash(STRING, type);
    }
    return Trees.fold(values, (a, b) -> Call.of(Ordering.class, method, type, a, b));
  }
}
