package dev.sheaf.spark.internal.source;

import dev.sheaf.sql.internal.function.Strings;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.tree.Relation;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Turns Spark's predicates into typed trees. It takes only comparisons of columns and constants,
 * which mean the same in and out of ANSI mode.
 */
record Filters(Slot row) {
  private static final Map<String, Relation> RELATIONS =
      Map.of(
          "=", Relation.EQUAL,
          "<>", Relation.UNEQUAL,
          "<", Relation.LESS,
          "<=", Relation.AT_MOST,
          ">", Relation.GREATER,
          ">=", Relation.AT_LEAST);

  private static final Map<String, String> TEXT_TESTS =
      Map.of("STARTS_WITH", "startswith", "ENDS_WITH", "endswith", "CONTAINS", "contains");

  /** Returns null for what must be left to Spark. */
  @Nullable Node of(Expression expression) {
    if (expression instanceof NamedReference reference) {
      Column column = SparkTypes.column(row, List.of(reference.fieldNames()));
      return column != null && SparkTypes.refusal(column.type()) == null ? column : null;
    } else if (expression instanceof Literal<?> literal) {
      return constant(literal);
    } else if (!(expression instanceof Predicate)) {
      return null;
    }
    List<Node> operands = new ArrayList<>();
    for (Expression child : expression.children()) {
      Node operand = of(child);
      if (operand == null) {
        return null;
      }
      operands.add(operand);
    }
    return operands.isEmpty() ? null : of(((Predicate) expression).name(), operands);
  }

  private static @Nullable Node of(String name, List<Node> operands) {
    Node first = operands.get(0);
    if (name.equals("IS_NULL") || name.equals("IS_NOT_NULL")) {
      return name.equals("IS_NULL") ? new Node.IsNull(first) : new Node.Not(new Node.IsNull(first));
    }
    if (!first.type().isAtomic() || !operands.stream().allMatch(each -> isLike(each, first))) {
      return null;
    }
    List<Node> others = operands.subList(1, operands.size());
    if (RELATIONS.containsKey(name)) {
      return new Node.Compare(RELATIONS.get(name), first, others.get(0));
    } else if (TEXT_TESTS.containsKey(name) && first.type() == Scalar.STRING) {
      return Node.Call.of(
          Strings.class, TEXT_TESTS.get(name), Scalar.BOOLEAN, first, others.get(0));
    }
    return switch (name) {
      case "AND" -> new Node.And(operands);
      case "OR" -> new Node.Or(operands);
      case "NOT" -> new Node.Not(first);
      // Spark's long lists tell -0.0 from 0.0, and its short ones do not.
      case "IN" -> first.type().isFloating() ? null : in(first, others);
      default -> null;
    };
  }

  private static boolean isLike(Node one, Node other) {
    return one.type() instanceof Scalar
        ? one.type() == other.type()
        : one.type().representation() == other.type().representation();
  }

  private static @Nullable Node in(Node value, List<Node> list) {
    List<Object> constants = new ArrayList<>();
    for (Node each : list) {
      if (!(each instanceof Node.Literal literal) || literal.value() == null) {
        return null;
      }
      constants.add(literal.value());
    }
    return constants.isEmpty() ? null : Node.In.of(value, constants);
  }

  private static @Nullable Node constant(Literal<?> literal) {
    Object value = literal.value();
    if (value instanceof Decimal number) {
      return new Node.Literal(number.toJavaBigDecimal(), SqlType.Decimal.DEFAULT);
    }
    Scalar type = SparkTypes.scalarOf(literal.dataType());
    if (value instanceof UTF8String text) { // Spark's strings may be any bytes.
      value = UTF8String.fromString(text.toString()).equals(text) ? text.toString() : null;
    }
    return type == null || value == null ? null : new Node.Literal(value, type);
  }
}
