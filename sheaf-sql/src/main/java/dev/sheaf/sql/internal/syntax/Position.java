package dev.sheaf.sql.internal.syntax;

import dev.sheaf.sql.ExpressionException;

/**
 * A place in an expression's text.
 *
 * @param index counted in code points
 */
public record Position(String text, int index) {
  /** How much of a long line is shown on each side. */
  private static final int CONTEXT = 50;

  /** An error whose message shows this place under its line. */
  public ExpressionException error(String problem) {
    int at = text.offsetByCodePoints(0, index);
    String[] before = text.substring(0, at).split("\\R", -1);
    String left = before[before.length - 1];
    String right = text.substring(at).split("\\R", 2)[0];
    String place =
        (before.length > 1 ? "line " + before.length + ", " : "") + "position " + (width(left) + 1);
    if (width(left) > CONTEXT) {
      left = "..." + left.substring(left.offsetByCodePoints(left.length(), -CONTEXT));
    }
    if (width(right) > CONTEXT) {
      right = right.substring(0, right.offsetByCodePoints(0, CONTEXT)) + "...";
    }
    String line = (left + right).replaceAll("\\p{Cc}", " ");
    return new ExpressionException(
        problem + " (" + place + ")\n  " + line + "\n  " + " ".repeat(width(left)) + "^");
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }
}
