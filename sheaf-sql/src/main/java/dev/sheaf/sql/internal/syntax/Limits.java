package dev.sheaf.sql.internal.syntax;

/** The sizes past which an expression is refused. They keep every stage within its stack. */
public final class Limits {
  /** Characters of text. */
  public static final int LENGTH = 1_000_000;

  /** Levels of operators, calls and brackets. A chain of AND or of OR is one level. */
  public static final int DEPTH = 256;

  /** Branches of one CASE. */
  public static final int BRANCHES = 5_000;

  /** Nodes, counting an operand that BETWEEN, IN, CASE or nullif repeats each time it is used. */
  public static final int NODES = 500_000;

  private Limits() {}
}
