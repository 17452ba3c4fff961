package dev.sheaf.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

/** Evaluates an expression compiled and interpreted, and fails if the two differ. */
final class Both {
  private Both() {}

  static Object value(String text, Object row) {
    return value(text, row.getClass(), row);
  }

  @SuppressWarnings("unchecked")
  static Object value(String text, Class<?> rowClass, Object row) {
    Expression<Object> compiled = Expression.compile(text, (Class<Object>) rowClass);
    Expression<Object> interpreted = Expression.interpret(text, (Class<Object>) rowClass);
    Object value = compiled.evaluate(row);
    assertThat(interpreted.evaluate(row)).isEqualTo(value);
    if (compiled.type().equals("BOOLEAN")) {
      assertThat(compiled.test(row))
          .isEqualTo(interpreted.test(row))
          .isEqualTo(Boolean.TRUE.equals(value));
    }
    return value;
  }

  /** The message of the error that a valid expression raises on a row. */
  @SuppressWarnings("unchecked")
  static String failure(String text, Object row) {
    Expression<Object> compiled = Expression.compile(text, (Class<Object>) row.getClass());
    Expression<Object> interpreted = Expression.interpret(text, (Class<Object>) row.getClass());
    ExpressionException error =
        catchThrowableOfType(ExpressionException.class, () -> compiled.evaluate(row));
    assertThat(error).as("the error of %s", text).isNotNull();
    assertThat(catchThrowableOfType(ExpressionException.class, () -> interpreted.evaluate(row)))
        .hasMessage(error.getMessage());
    return error.getMessage();
  }

  /** The message with which text is refused. */
  static String refusal(String text, Class<?> rowClass) {
    ExpressionException error =
        catchThrowableOfType(ExpressionException.class, () -> Expression.compile(text, rowClass));
    assertThat(error).as("the refusal").isNotNull();
    return error.getMessage();
  }
}
