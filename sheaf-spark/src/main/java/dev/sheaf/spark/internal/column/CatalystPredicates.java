package dev.sheaf.spark.internal.column;

import dev.sheaf.spark.internal.ScalaLists;
import dev.sheaf.store.internal.column.RowCondition;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryExpression;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.jspecify.annotations.Nullable;

/** Reads Catalyst's predicates as conditions. */
final class CatalystPredicates {
  private final List<ExprId> columns;

  CatalystPredicates(List<Attribute> table) {
    columns = table.stream().map(Attribute::exprId).toList();
  }

  /** The condition for the predicate to be true or, if negated, false. */
  RowCondition read(Expression predicate, boolean negated) {
    if (predicate instanceof Not not) {
      return read(not.child(), !negated);
    }
    if (predicate instanceof And and) {
      return Conditions.join(!negated, read(and.left(), negated), read(and.right(), negated));
    }
    if (predicate instanceof Or or) {
      return Conditions.join(negated, read(or.left(), negated), read(or.right(), negated));
    }
    if (predicate instanceof IsNull test) {
      return isNull(test.child(), negated);
    }
    if (predicate instanceof IsNotNull test) {
      return isNull(test.child(), !negated);
    }
    if (predicate instanceof InSet in) {
      return compare(in.child(), Comparison.IN, ScalaLists.toList(in.hset()), negated);
    }
    if (predicate instanceof In in) {
      // The type of list() differs between Scala's versions.
      List<?> items = ScalaLists.toList((scala.collection.Iterable<?>) in.productElement(1));
      return compareToLiterals(in.value(), Comparison.IN, items, negated);
    }
    Comparison test = comparisonOf(predicate, negated);
    if (test != null && predicate instanceof BinaryExpression pair) {
      return pair.left() instanceof Literal && test != Comparison.STARTS_WITH
          ? compareToLiterals(pair.right(), test.flipped(), List.of(pair.left()), negated)
          : compareToLiterals(pair.left(), test, List.of(pair.right()), negated);
    }
    return compare(predicate, Comparison.IN, Collections.singletonList(true), negated);
  }

  private static @Nullable Comparison comparisonOf(Expression predicate, boolean negated) {
    if (predicate instanceof EqualTo || (predicate instanceof EqualNullSafe && !negated)) {
      return Comparison.IN;
    }
    if (predicate instanceof LessThan || predicate instanceof LessThanOrEqual) {
      return predicate instanceof LessThan ? Comparison.BELOW : Comparison.AT_MOST;
    }
    if (predicate instanceof GreaterThan || predicate instanceof GreaterThanOrEqual) {
      return predicate instanceof GreaterThan ? Comparison.ABOVE : Comparison.AT_LEAST;
    }
    return predicate instanceof StartsWith ? Comparison.STARTS_WITH : null;
  }

  private int indexOf(Expression operand) {
    return operand instanceof Attribute column ? columns.indexOf(column.exprId()) : -1;
  }

  private RowCondition isNull(Expression operand, boolean negated) {
    int column = indexOf(operand);
    return column < 0 ? RowCondition.ALWAYS : new RowCondition.IsNull(column, negated);
  }

  private RowCondition compareToLiterals(
      Expression operand, Comparison test, List<?> others, boolean negated) {
    boolean constant =
        others.stream()
            .allMatch(
                other ->
                    other instanceof Literal literal
                        && literal.dataType().equals(operand.dataType()));
    return constant
        ? compare(operand, test, others.stream().map(o -> ((Literal) o).value()).toList(), negated)
        : RowCondition.ALWAYS;
  }

  private RowCondition compare(
      Expression operand, Comparison test, List<?> values, boolean negated) {
    int column = indexOf(operand);
    return column < 0 ? RowCondition.ALWAYS : test.of(column, operand.dataType(), values, negated);
  }
}
