package dev.sheaf.sql.internal.scan;

import dev.sheaf.internal.scan.BlockFacts;
import dev.sheaf.internal.scan.Step;
import dev.sheaf.internal.stats.BoundType;
import dev.sheaf.internal.stats.Statistics;
import dev.sheaf.internal.stats.ValueBounds;
import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.function.Ordering;
import dev.sheaf.sql.internal.function.SqlFunction;
import dev.sheaf.sql.internal.function.Strings;
import dev.sheaf.sql.internal.function.Trait;
import dev.sheaf.sql.internal.interpret.TreeInterpreter;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.tree.Node.Compare;
import dev.sheaf.sql.internal.tree.Node.In;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.tree.Relation;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a block's statistics prove of an expression: that it fails for no record, and that each
 * value lies between two, in SQL's order.
 *
 * @param ends the least and the greatest, or none if all values are NULL
 */
record Range(boolean hasNulls, List<Object> ends) {
  private static final SqlFunction STARTS_WITH = SqlFunction.of(Strings.class, "startswith");

  boolean isEmpty() {
    return ends.isEmpty();
  }

  /** The {@link Outcomes} that a condition may have, given the ranges of its columns in a block. */
  static byte outcomes(Node condition, Function<Column, @Nullable Range> block, byte otherwise) {
    Range range = null;
    int ofValues = 0;
    if (condition instanceof Compare compare) {
      Range left = of(compare.left(), block);
      Range right = left == null ? null : of(compare.right(), block);
      if (left != null && right != null) {
        range = new Range(left.hasNulls || right.hasNulls, List.of());
        ofValues = left.isEmpty() || right.isEmpty() ? 0 : left.compare(compare.relation(), right);
      }
    } else if (condition instanceof In in) {
      range = of(in.value(), block);
      ofValues = range == null || range.isEmpty() ? 0 : range.among(in.constants());
    } else if (isPrefixTest(condition)
        && condition.children().get(1) instanceof Literal prefix
        && prefix.value() instanceof String text) {
      range = of(condition.children().get(0), block);
      ofValues = range == null || range.isEmpty() ? 0 : range.startsWith(text);
    } else {
      range = of(condition, block);
      for (Object end : range == null ? List.of() : range.ends) {
        ofValues |= Outcomes.of((Boolean) end);
      }
    }
    if (range == null) {
      return otherwise;
    }
    return (byte) (ofValues | (range.hasNulls ? Outcomes.NULL : 0));
  }

  static boolean isPrefixTest(Node node) {
    return node instanceof Call call && call.function() == STARTS_WITH;
  }

  private int compare(Relation relation, Range right) {
    int least = Integer.signum(Ordering.compareBoxed(ends.get(0), right.ends.get(1)));
    int greatest = Integer.signum(Ordering.compareBoxed(ends.get(1), right.ends.get(0)));
    int outcomes = 0;
    for (int order = least; order <= greatest; order++) {
      outcomes |= Outcomes.of(relation.holds(order));
    }
    return outcomes;
  }

  private int among(List<Object> sorted) {
    int found = Collections.binarySearch(sorted, ends.get(0), Ordering::compareBoxed);
    int next = found >= 0 ? found : -found - 1;
    boolean some =
        next < sorted.size() && Ordering.compareBoxed(sorted.get(next), ends.get(1)) <= 0;
    return Outcomes.FALSE | (some ? Outcomes.TRUE : 0);
  }

  private int startsWith(String prefix) {
    String least = (String) ends.get(0);
    boolean some =
        Ordering.compare((String) ends.get(1), prefix) >= 0
            && (least.startsWith(prefix) || Ordering.compare(least, prefix) < 0);
    return Outcomes.FALSE | (some ? Outcomes.TRUE : 0);
  }

  private static @Nullable Range of(Node node, Function<Column, @Nullable Range> block) {
    if (node instanceof Literal literal) {
      Object value = literal.value();
      return new Range(value == null, value == null ? List.of() : List.of(value, value));
    }
    if (node instanceof Column column) {
      return block.apply(column);
    }
    boolean monotone = node instanceof Call call && call.function().is(Trait.MONOTONE);
    Range inner = monotone ? of(node.children().get(0), block) : null;
    if (inner == null) {
      return null;
    }
    SqlType type = node.children().get(0).type();
    List<Object> ends = new ArrayList<>();
    try {
      for (Object end : inner.ends) {
        ends.add(
            TreeInterpreter.evaluate(node.with(List.of(new Literal(end, type))), column -> null));
      }
    } catch (ExpressionException e) {
      return null;
    }
    return new Range(inner.hasNulls, ends);
  }

  static @Nullable Range of(Leaf leaf, BlockFacts block) {
    List<String> fields = new ArrayList<>();
    for (Step step : leaf.path()) {
      if (!(step instanceof Step.Field field)) {
        return null;
      }
      fields.add(field.name());
    }
    Statistics.Field found = block.at(fields, leaf.only());
    ValueBounds bounds = found == null ? null : found.bounds();
    if (found == null || bounds == null) {
      return found == null ? null : new Range(true, List.of());
    }
    try {
      Object least = end(leaf, bounds, bounds.min());
      Object greatest = end(leaf, bounds, bounds.max());
      return least == null || greatest == null
          ? null
          : new Range(found.nulls() > 0, List.of(least, greatest));
    } catch (ExpressionException e) {
      return null;
    }
  }

  /**
   * Whether a bound may be an early {@code Timestamp}, whose instant SQL shifts to another
   * calendar. Bounds do not record the class.
   */
  private static boolean mayBeRebased(Object bound) {
    return bound instanceof Instant instant && instant.getEpochSecond() < BoundType.CALENDARS_AGREE;
  }

  /**
   * A bound in the leaf's type, or null unless every value between the bounds has that type.
   * Rounding keeps their order.
   */
  private static @Nullable Object end(Leaf leaf, ValueBounds bounds, Object bound) {
    SqlType type = leaf.type();
    return switch (bounds.type()) {
      case BOOLEAN -> type == Scalar.BOOLEAN ? bound : null;
      case INTEGER -> {
        Object narrowed = type.isIntegral() ? leaf.box((long) (Long) bound) : null;
        yield narrowed instanceof Number number && number.longValue() == (Long) bound
            ? number
            : null;
      }
      case FLOATING -> type.isFloating() ? leaf.box((double) (Double) bound) : null;
      case STRING -> type == Scalar.STRING ? bound : null;
      case DATE -> type == Scalar.DATE ? leaf.convert(bound) : null;
      case DECIMAL -> type instanceof SqlType.Decimal ? leaf.convert(bound) : null;
      case TIMESTAMP, DATE_TIME ->
          type == Scalar.TIMESTAMP && !mayBeRebased(bound) ? leaf.convert(bound) : null;
    };
  }
}
