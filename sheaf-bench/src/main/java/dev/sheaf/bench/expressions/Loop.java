package dev.sheaf.bench.expressions;

import dev.sheaf.sql.Expression;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Evaluates something on every row, and returns a sum of the results. */
public interface Loop {
  long test(Predicate<Line> filter, Line[] rows);

  long test(BasePredicate filter, UnsafeRow[] rows);

  long apply(Function<Line, Object> lambda, Line[] rows);

  long evaluate(Expression<Line> expression, Line[] rows);

  /**
   * A loop in a class of its own. It sees one callee, which the JIT can inline as it would in a
   * program; a shared loop would add the same virtual call to every contender and hide their gaps.
   */
  static Loop fresh() {
    try (InputStream in =
        Objects.requireNonNull(Loop.class.getResourceAsStream("Loop$Code.class"))) {
      Class<?> copy =
          MethodHandles.lookup().defineHiddenClass(in.readAllBytes(), true).lookupClass();
      return (Loop) copy.getDeclaredConstructor().newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** What {@link #fresh} copies. */
  final class Code implements Loop {
    @Override
    public long test(Predicate<Line> filter, Line[] rows) {
      long kept = 0;
      for (Line row : rows) {
        kept += filter.test(row) ? 1 : 0;
      }
      return kept;
    }

    @Override
    public long test(BasePredicate filter, UnsafeRow[] rows) {
      long kept = 0;
      for (UnsafeRow row : rows) {
        kept += filter.eval(row) ? 1 : 0;
      }
      return kept;
    }

    @Override
    public long apply(Function<Line, Object> lambda, Line[] rows) {
      long sum = 0;
      for (Line row : rows) {
        sum += lambda.apply(row).hashCode();
      }
      return sum;
    }

    @Override
    @SuppressWarnings("NullAway") // No query gives NULL, and the lambda's loop has no check either.
    public long evaluate(Expression<Line> expression, Line[] rows) {
      long sum = 0;
      for (Line row : rows) {
        sum += expression.evaluate(row).hashCode();
      }
      return sum;
    }
  }
}
