package dev.sheaf.sql.internal.function;

/**
 * How a body departs from the usual one, which may fail and never returns null. Its arguments are
 * evaluated from the left, and the first NULL among them is the result.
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
  /** It costs less than remembering its result would. */
  CHEAP,
  /** It keeps the order of its one argument, and within a range fails only if it does at an end. */
  MONOTONE,
  /** It opens, views or converts what a record holds, so a scan can apply it to a stored value. */
  STEP
}
