package dev.sheaf.sql.internal.function;

/**
 * How a function differs from the default. By default it may fail and never returns null; its
 * arguments are evaluated from the left, and the first NULL among them is the result.
 */
public enum Trait {
  /** It never fails. */
  TOTAL,
  /** It may return null. */
  NULLABLE,
  /** Every argument is evaluated and passed, boxed, even if it is NULL. */
  TAKES_NULLS,
  /** The second argument is evaluated before the first, as Spark does with a divisor. */
  DIVIDES,
  /** Calling it again costs less than caching its result. */
  CHEAP,
  /**
   * It preserves the order of its one argument, and succeeds on a range if it does at both ends.
   */
  MONOTONE,
  /** It only unwraps or converts a record's value, so a scan can apply it to a stored value. */
  STEP
}
