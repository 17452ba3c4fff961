package dev.sheaf.sql.internal.function;

import dev.sheaf.sql.ExpressionException;

/** The errors that several functions share. */
public final class Failures {
  private static final int SHOWN = 100;

  private Failures() {}

  static ExpressionException overflow(Object value, String type) {
    return new ExpressionException("Overflow: " + value + " does not fit " + type);
  }

  /** The error for an evaluation that ran out of memory, as a call of {@code repeat} can. */
  public static ExpressionException outOfMemory(OutOfMemoryError error) {
    ExpressionException failure =
        new ExpressionException("The expression needs more memory than the heap has left");
    failure.addSuppressed(error);
    return failure;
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
