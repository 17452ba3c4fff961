package dev.sheaf.sql;

import dev.sheaf.sql.internal.ObjectExpression;
import java.io.Serializable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A Spark SQL expression over the fields of a class, with the results that Spark gives in ANSI
 * mode.
 *
 * <pre>{@code
 * Expression<Order> large = Expression.compile("price * quantity > 100", Order.class);
 * orders.stream().filter(large).count();
 * }</pre>
 *
 * <p>An expression is immutable and thread-safe. It is serialized as its text and its class, so a
 * Spark closure may capture it. Only Sheaf implements this interface.
 *
 * @param <T> the class of the rows
 */
public interface Expression<T> extends Predicate<T>, Serializable {
  /**
   * Compiles an expression to bytecode, which is unloaded once the result is dropped.
   *
   * @throws ExpressionException if the text is not a valid expression over that class
   */
  static <T> Expression<T> compile(String text, Class<T> rowClass) {
    return ObjectExpression.compile(text, rowClass);
  }

  /**
   * Like {@link #compile}, with the same results, but generates no class and evaluates more slowly.
   *
   * @throws ExpressionException if the text is not a valid expression over that class
   */
  static <T> Expression<T> interpret(String text, Class<T> rowClass) {
    return ObjectExpression.interpret(text, rowClass);
  }

  /**
   * Returns a box, {@code BigDecimal}, {@code String}, {@code LocalDate} or {@code Instant}, or
   * null for NULL. Every column of a null row is NULL.
   *
   * @throws ExpressionException on overflow, division by zero, a failed cast, or a field whose
   *     value does not fit its SQL type
   */
  @Nullable Object evaluate(@Nullable T row);

  /**
   * Whether the expression is TRUE, as {@code WHERE} asks: false for both FALSE and NULL.
   *
   * @throws ExpressionException as {@link #evaluate} does, or if the type is not BOOLEAN
   */
  @Override
  boolean test(@Nullable T row);

  /** The SQL type of the results, such as {@code BIGINT} or {@code DECIMAL(38,6)}. */
  String type();
}
