package dev.sheaf.sql.internal.function;

import dev.sheaf.sql.ExpressionException;

/** The errors that several bodies share. */
final class Failures {
  private static final int SHOWN = 100;

  private Failures() {}

  static ExpressionException overflow(Object value, String type) {
    return new ExpressionException("Overflow: " + value + " does not fit " + type);
  }

  static ExpressionException divisionByZero() {
    return new ExpressionException("Division by zero");
  }

  static ExpressionException notA(String type, String text) {
    return new ExpressionException(quoted(text) + " is not a valid " + type);
  }

  static String quoted(String text) {
    return "'" + (text.length() > SHOWN ? text.substring(0, SHOWN) + "..." : text) + "'";
  }
}
