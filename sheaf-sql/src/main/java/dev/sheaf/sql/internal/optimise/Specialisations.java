package dev.sheaf.sql.internal.optimise;

import dev.sheaf.sql.internal.function.Casts;
import dev.sheaf.sql.internal.function.ConstantSet;
import dev.sheaf.sql.internal.function.Decimals;
import dev.sheaf.sql.internal.function.LikePattern;
import dev.sheaf.sql.internal.function.Ordering;
import dev.sheaf.sql.internal.function.SqlFunction;
import dev.sheaf.sql.internal.function.Strings;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.Case;
import dev.sheaf.sql.internal.tree.Node.Coalesce;
import dev.sheaf.sql.internal.tree.Node.Compare;
import dev.sheaf.sql.internal.tree.Node.In;
import dev.sheaf.sql.internal.tree.Node.IsNull;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.tree.Node.Or;
import dev.sheaf.sql.internal.tree.Relation;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Replaces general forms by cheaper ones that their constants allow. */
final class Specialisations {
  /** A CASE of constants with at least this many branches becomes a table look-up. */
  private static final int LONG_CASE = 8;

  private static final SqlFunction LIKE = SqlFunction.of(LikePattern.class, "like");
  private static final SqlFunction SAME = SqlFunction.of(Ordering.class, "same");
  private static final SqlFunction LONG_TO_DECIMAL =
      SqlFunction.of(Casts.class, "toDecimal", long.class);

  private Specialisations() {}

  static Node apply(Node node) {
    if (node instanceof Call call
        && call.children().size() == 2
        && call.children().get(1) instanceof Literal constant) {
      Node value = call.children().get(0);
      if (call.function() == LIKE && constant.value() instanceof LikePattern pattern) {
        return like(call, value, pattern.plainPieces());
      } else if (call.function() == SAME) {
        return same(value, constant);
      }
    } else if (node instanceof Compare compare
        && compare.left() instanceof Call cast
        && cast.function() == LONG_TO_DECIMAL
        && compare.right() instanceof Literal constant
        && constant.value() instanceof BigDecimal bound) {
      return integerWithDecimal(compare, cast.children().get(0), bound);
    } else if (node instanceof Or) {
      return mergeEqualities(node.children());
    } else if (node instanceof Case choice && choice.conditions().size() >= LONG_CASE) {
      return lookUp(choice);
    }
    return node;
  }

  private static Node like(Node general, Node text, List<String> pieces) {
    if (pieces.size() == 1) {
      return new Compare(Relation.EQUAL, text, Literal.of(pieces.get(0)));
    } else if (pieces.size() == 2 && pieces.get(1).isEmpty()) {
      return Call.of(Strings.class, "startswith", Scalar.BOOLEAN, text, Literal.of(pieces.get(0)));
    } else if (pieces.size() == 2 && pieces.get(0).isEmpty()) {
      return Call.of(Strings.class, "endswith", Scalar.BOOLEAN, text, Literal.of(pieces.get(1)));
    } else if (pieces.size() == 3 && pieces.get(0).isEmpty() && pieces.get(2).isEmpty()) {
      return Call.of(Strings.class, "contains", Scalar.BOOLEAN, text, Literal.of(pieces.get(1)));
    } else if (pieces.size() == 4 && pieces.get(0).isEmpty() && pieces.get(3).isEmpty()) {
      return Call.of(
          Strings.class,
          "containsInOrder",
          Scalar.BOOLEAN,
          text,
          Literal.of(pieces.get(1)),
          Literal.of(pieces.get(2)));
    }
    return general;
  }

  private static Node same(Node value, Literal constant) {
    if (constant.value() == null) {
      return Optimiser.simplify(new IsNull(value));
    }
    Node equal = Optimiser.simplify(new Compare(Relation.EQUAL, value, constant));
    return Optimiser.simplify(new Coalesce(List.of(equal, Literal.FALSE), Scalar.BOOLEAN));
  }

  /** {@code count > 2.5} is {@code count > 2}, and makes no decimal. */
  private static Node integerWithDecimal(Compare compare, Node integer, BigDecimal bound) {
    Relation relation = compare.relation();
    boolean up = relation == Relation.LESS || relation == Relation.AT_LEAST;
    BigDecimal whole = bound.setScale(0, up ? RoundingMode.CEILING : RoundingMode.FLOOR);
    if (!Decimals.hasRange(whole, 18) || (relation.isEquality() && whole.compareTo(bound) != 0)) {
      return compare;
    }
    return new Compare(relation, integer, new Literal(whole.longValue(), Scalar.BIGINT));
  }

  /** Turns each run such as {@code x = 1 OR x = 2} into one IN. */
  private static Node mergeEqualities(List<Node> terms) {
    List<Node> merged = new ArrayList<>();
    for (int start = 0, end; start < terms.size(); start = end) {
      Node subject = subject(terms.get(start));
      end = start + 1;
      while (subject != null && end < terms.size() && subject.equals(subject(terms.get(end)))) {
        end++;
      }
      if (subject == null || end == start + 1) {
        merged.add(terms.get(start));
      } else {
        merged.add(
            In.of(
                subject,
                terms.subList(start, end).stream()
                    .flatMap(term -> constants(term).stream())
                    .toList()));
      }
    }
    return merged.size() == 1 ? merged.get(0) : new Or(merged);
  }

  /** Turns a CASE that maps constants to constants into a table look-up. */
  private static Node lookUp(Case choice) {
    Node subject = subject(choice.conditions().get(0));
    if (subject == null
        || !List.of(int.class, long.class, double.class, String.class, BigDecimal.class)
            .contains(subject.type().representation())) {
      return choice;
    }
    Map<Object, Object> table = new TreeMap<>(Ordering::compareBoxed);
    for (int i = 0; i < choice.conditions().size(); i++) {
      Node condition = choice.conditions().get(i);
      if (!subject.equals(subject(condition))
          || !(choice.results().get(i) instanceof Literal result)
          || result.value() == null) {
        return choice;
      }
      constants(condition).forEach(constant -> table.putIfAbsent(constant, result.value()));
    }
    Literal keys = Literal.ofObject(new ConstantSet(List.copyOf(table.keySet())));
    Node index = Call.of(ConstantSet.class, "indexOf", Scalar.INT, subject, keys);
    Node found =
        Call.of(
            ConstantSet.class,
            "resultAt",
            choice.type(),
            index,
            Literal.ofObject(List.copyOf(table.values())));
    return Optimiser.simplify(new Coalesce(List.of(found, choice.otherwise()), choice.type()));
  }

  /** The operand that a test compares with constants for equality, if it does nothing else. */
  private static @Nullable Node subject(Node test) {
    return constants(test).isEmpty() ? null : test.children().get(0);
  }

  private static List<Object> constants(Node test) {
    if (test instanceof Compare compare
        && compare.relation() == Relation.EQUAL
        && compare.right() instanceof Literal constant
        && constant.value() != null) {
      return List.of(constant.value());
    }
    return test instanceof In in ? in.constants() : List.of();
  }
}
