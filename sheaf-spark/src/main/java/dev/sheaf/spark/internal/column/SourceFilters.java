package dev.sheaf.spark.internal.column;

import dev.sheaf.store.internal.column.RowCondition;
import java.time.Instant;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualNullSafe;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.IsNotNull;
import org.apache.spark.sql.sources.IsNull;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.Not;
import org.apache.spark.sql.sources.Or;
import org.apache.spark.sql.sources.StringStartsWith;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads a data source's filters as conditions. */
final class SourceFilters {
  /** Spark has moved earlier dates and times to another calendar, which cannot always be undone. */
  private static final long FIRST_EXACT = Instant.parse("1901-01-01T00:00:00Z").toEpochMilli();

  /** Near the ends of their range, Spark's conversions of dates and times overflow. */
  private static final long LAST_EXACT = Instant.parse("+100000-01-01T00:00:00Z").toEpochMilli();

  private final StructType table;
  private final List<String> names;

  SourceFilters(StructType table) {
    this.table = table;
    names = List.of(table.fieldNames());
  }

  /** The condition for the filter to be true or, if negated, false. */
  RowCondition read(Filter filter, boolean negated) {
    if (filter instanceof Not not) {
      return read(not.child(), !negated);
    } else if (filter instanceof And and) {
      return Conditions.join(!negated, read(and.left(), negated), read(and.right(), negated));
    } else if (filter instanceof Or or) {
      return Conditions.join(negated, read(or.left(), negated), read(or.right(), negated));
    } else if (filter instanceof IsNull test) {
      return isNull(test.attribute(), negated);
    } else if (filter instanceof IsNotNull test) {
      return isNull(test.attribute(), !negated);
    } else if (filter instanceof In test) {
      return compare(test.attribute(), Comparison.IN, negated, test.values());
    } else if (filter instanceof EqualTo test) {
      return compare(test.attribute(), Comparison.IN, negated, test.value());
    } else if (filter instanceof EqualNullSafe test && !negated) {
      return compare(test.attribute(), Comparison.IN, negated, test.value());
    } else if (filter instanceof LessThan test) {
      return compare(test.attribute(), Comparison.BELOW, negated, test.value());
    } else if (filter instanceof LessThanOrEqual test) {
      return compare(test.attribute(), Comparison.AT_MOST, negated, test.value());
    } else if (filter instanceof GreaterThan test) {
      return compare(test.attribute(), Comparison.ABOVE, negated, test.value());
    } else if (filter instanceof GreaterThanOrEqual test) {
      return compare(test.attribute(), Comparison.AT_LEAST, negated, test.value());
    } else if (filter instanceof StringStartsWith test) {
      return compare(test.attribute(), Comparison.STARTS_WITH, negated, test.value());
    }
    return RowCondition.ALWAYS;
  }

  /** A name with a dot or a quote may stand for a nested field, or for another name. */
  private int indexOf(String name) {
    return name.contains(".") || name.contains("`") ? -1 : names.indexOf(name);
  }

  private RowCondition isNull(String name, boolean negated) {
    int column = indexOf(name);
    return column < 0 ? RowCondition.ALWAYS : new RowCondition.IsNull(column, negated);
  }

  private RowCondition compare(String name, Comparison test, boolean negated, Object... values) {
    int column = indexOf(name);
    if (column < 0 || !Arrays.stream(values).allMatch(SourceFilters::isExact)) {
      return RowCondition.ALWAYS;
    }
    List<Object> constants =
        Arrays.stream(values).map(CatalystTypeConverters::convertToCatalyst).toList();
    return test.of(column, table.fields()[column].dataType(), constants, negated);
  }

  /** Whether the constant is sure to be what the query said. Invalid UTF-8 has been replaced. */
  @SuppressWarnings("JavaUtilDate")
  static boolean isExact(@Nullable Object value) {
    if (value instanceof Date date) {
      return date.getTime() >= FIRST_EXACT
          && date.getTime() <= LAST_EXACT
          && !(date instanceof java.sql.Date day && isAmbiguous(day));
    }
    return !(value instanceof String text && text.indexOf('\uFFFD') >= 0);
  }

  /** Where the JVM's time zone has skipped a day, that day and a neighbour give one date. */
  private static boolean isAmbiguous(java.sql.Date date) {
    int day = DateTimeUtils.fromJavaDate(date);
    return !DateTimeUtils.toJavaDate(day).equals(date)
        || DateTimeUtils.toJavaDate(day - 1).equals(date)
        || DateTimeUtils.toJavaDate(day + 1).equals(date);
  }
}
