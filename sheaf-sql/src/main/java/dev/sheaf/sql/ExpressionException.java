package dev.sheaf.sql;

import dev.sheaf.SheafException;

/**
 * An expression is not valid, or its evaluation failed. For text that is not valid, the message
 * shows the position with a caret.
 */
public final class ExpressionException extends SheafException {
  private static final long serialVersionUID = 1;

  /** Creates an exception. */
  public ExpressionException(String message) {
    super(message, null);
  }
}
