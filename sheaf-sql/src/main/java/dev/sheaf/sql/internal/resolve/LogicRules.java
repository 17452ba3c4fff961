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

  static Node compare(Invocation use, Relation relation) {
    Invocation sides = comparable(use);
    return new Compare(relation, sides.get(0), sides.get(1));
  }

  static Node same(Invocation use) {
    Invocation sides = comparable(use);
    return Call.of(Ordering.class, "same", BOOLEAN, sides.get(0), sides.get(1));
  }

  /** Two decimals need a cast only where their common type would round one of them. */
  private static Invocation comparable(Invocation use) {
    Invocation sides = Coercion.operands(use);
    if (sides.type(0) instanceof Decimal a && sides.type(1) instanceof Decimal b) {
      Decimal common = Coercion.wider(a, b);
      return use.with(
          Coercion.holds(common, a) ? sides.get(0) : Casting.cast(sides.get(0), common),
          Coercion.holds(common, b) ? sides.get(1) : Casting.cast(sides.get(1), common));
    }
    return sides.type(0) == VOID ? use.with(use.as(0, BOOLEAN), use.as(1, BOOLEAN)) : sides;
  }

  static Node between(Invocation use) {
    Node value = use.repeated(0, 2);
    return new And(
        List.of(
            compare(use.with(value, use.get(1)), Relation.AT_LEAST),
            compare(use.with(value, use.get(2)), Relation.AT_MOST)));
  }

  /** Each run of constants becomes one test. Other items keep their turn, as they may fail. */
  static Node in(Invocation use) {
    List<Node> all = use.unified(use.arguments());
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
    use.repeated(0, tests.size());
    return tests.size() == 1 ? tests.get(0) : new Or(tests);
  }

  private static void endRun(Node value, List<Object> run, List<Node> tests) {
    if (!run.isEmpty()) {
      tests.add(In.of(value, run));
      run.clear();
    }
  }

  /** The terms of AND or OR. Text is parsed only where it meets a boolean. */
  static List<Node> terms(Invocation use) {
    if (use.type(0) == STRING && use.type(1) != BOOLEAN) {
      throw use.wrong(0, "BOOLEAN");
    } else if (use.type(1) == STRING && use.type(0) != BOOLEAN) {
      throw use.wrong(1, "BOOLEAN");
    }
    List<Node> terms = new ArrayList<>(use.size());
    for (int i = 0; i < use.size(); i++) {
      terms.add(use.as(i, BOOLEAN));
    }
    return terms;
  }

  private static Node condition(Invocation use, int index) {
    if (use.type(index) != BOOLEAN) {
      throw use.wrong(index, "BOOLEAN");
    }
    return use.get(index);
  }

  static Node conditionOrNull(Invocation use, int index) {
    return use.type(index) == VOID ? use.as(index, BOOLEAN) : condition(use, index);
  }

  static Node ifElse(Invocation use) {
    return choose(use, 0, index -> conditionOrNull(use, index));
  }

  /** A searched CASE: conditions and results by turns, and perhaps one more result. */
  static Node choose(Invocation use) {
    return choose(use, 0, index -> condition(use, index));
  }

  /** A CASE that compares its first operand. */
  static Node chooseByValue(Invocation use) {
    Node subject = use.repeated(0, use.size() / 2);
    return choose(use, 1, index -> compare(use.with(subject, use.get(index)), Relation.EQUAL));
  }

  private static Node choose(Invocation use, int first, IntFunction<Node> condition) {
    List<Node> conditions = new ArrayList<>();
    List<Node> results = new ArrayList<>();
    int index = first;
    for (; index + 1 < use.size(); index += 2) {
      conditions.add(condition.apply(index));
      results.add(use.get(index + 1));
    }
    results.add(index < use.size() ? use.get(index) : new Literal(null, VOID));
    results = use.unified(results);
    Node otherwise = results.remove(results.size() - 1);
    return new Case(conditions, results, otherwise, otherwise.type());
  }

  static Node coalesce(Invocation use) {
    List<Node> values = use.unified(use.arguments());
    return new Coalesce(values, values.get(0).type());
  }

  static Node nullIf(Invocation use) {
    Node value = use.repeated(0, 2);
    return new Case(
        List.of(compare(use, Relation.EQUAL)),
        List.of(new Literal(null, value.type())),
        value,
        value.type());
  }

  /** {@code greatest} or {@code least}, which parse no text. */
  static Node extreme(Invocation use, String body) {
    List<Node> values = use.unified(use.arguments());
    SqlType type = values.get(0).type();
    if (type != STRING && use.arguments().stream().anyMatch(node -> node.type() == STRING)) {
      throw use.clash(STRING, type);
    }
    return Trees.fold(values, (a, b) -> Call.of(Ordering.class, body, type, a, b));
  }
}
