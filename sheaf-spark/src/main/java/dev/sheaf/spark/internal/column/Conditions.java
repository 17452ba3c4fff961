package dev.sheaf.spark.internal.column;

import dev.sheaf.store.internal.column.RowCondition;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Turns Spark's filters into conditions. A part that Sheaf cannot judge keeps every row. */
public final class Conditions {
  private Conditions() {}

  /** The condition for all of Catalyst's predicates over a table with these columns. */
  public static RowCondition ofExpressions(List<Expression> predicates, List<Attribute> table) {
    // A function such as rand() would give the remaining rows other values.
    if (!predicates.stream().allMatch(Expression::deterministic)) {
      return RowCondition.ALWAYS;
    }
    CatalystPredicates reader = new CatalystPredicates(table);
    return RowCondition.allOf(predicates.stream().map(each -> reader.read(each, false)).toList());
  }

  /** The condition for all of a data source's filters. They must name columns exactly. */
  public static RowCondition ofFilters(Filter[] filters, StructType table) {
    SourceFilters reader = new SourceFilters(table);
    return RowCondition.allOf(Stream.of(filters).map(each -> reader.read(each, false)).toList());
  }

  /** A filter's constant as Catalyst holds it, or null unless it is surely what the query said. */
  public static @Nullable Object exactValue(@Nullable Object constant) {
    return SourceFilters.isExact(constant)
        ? CatalystTypeConverters.convertToCatalyst(constant)
        : null;
  }

  static RowCondition join(boolean both, RowCondition left, RowCondition right) {
    return both
        ? RowCondition.allOf(List.of(left, right))
        : RowCondition.anyOf(List.of(left, right));
  }
}
