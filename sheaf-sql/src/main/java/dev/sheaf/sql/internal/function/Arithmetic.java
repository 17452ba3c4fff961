package dev.sheaf.sql.internal.function;

import static dev.sheaf.sql.internal.function.Trait.CHEAP;
import static dev.sheaf.sql.internal.function.Trait.DIVIDES;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import dev.sheaf.sql.ExpressionException;

/**
 * Arithmetic on INT, BIGINT and DOUBLE. The narrower types are widened first and narrowed after,
 * which gives the same values and the same overflows.
 */
public final class Arithmetic {
  private Arithmetic() {}

  @Traits(CHEAP)
  public static int add(int a, int b) {
    try {
      return Math.addExact(a, b);
    } catch (ArithmeticException e) {
      throw overflow(a, "+", b, "INT");
    }
  }

  @Traits(CHEAP)
  public static long add(long a, long b) {
    try {
      return Math.addExact(a, b);
    } catch (ArithmeticException e) {
      throw overflow(a, "+", b, "BIGINT");
    }
  }

  @Traits({TOTAL, CHEAP})
  public static double add(double a, double b) {
    return a + b;
  }

  @Traits(CHEAP)
  public static int subtract(int a, int b) {
    try {
      return Math.subtractExact(a, b);
    } catch (ArithmeticException e) {
      throw overflow(a, "-", b, "INT");
    }
  }

  @Traits(CHEAP)
  public static long subtract(long a, long b) {
    try {
      return Math.subtractExact(a, b);
    } catch (ArithmeticException e) {
      throw overflow(a, "-", b, "BIGINT");
    }
  }

  @Traits({TOTAL, CHEAP})
  public static double subtract(double a, double b) {
    return a - b;
  }

  @Traits(CHEAP)
  public static int multiply(int a, int b) {
    try {
      return Math.multiplyExact(a, b);
    } catch (ArithmeticException e) {
      throw overflow(a, "*", b, "INT");
    }
  }

  @Traits(CHEAP)
  public static long multiply(long a, long b) {
    try {
      return Math.multiplyExact(a, b);
    } catch (ArithmeticException e) {
      throw overflow(a, "*", b, "BIGINT");
    }
  }

  @Traits({TOTAL, CHEAP})
  public static double multiply(double a, double b) {
    return a * b;
  }

  @Traits({DIVIDES, CHEAP})
  public static double divide(double a, double b) {
    checkDivisor(b == 0);
    return a / b;
  }

  @Traits({DIVIDES, CHEAP})
  public static long div(long a, long b) {
    checkDivisor(b == 0);
    if (b == -1 && a == Long.MIN_VALUE) {
      throw overflow(a, "DIV", b, "BIGINT");
    }
    return a / b;
  }

  @Traits({DIVIDES, CHEAP})
  public static int remainder(int a, int b) {
    checkDivisor(b == 0);
    return a % b;
  }

  @Traits({DIVIDES, CHEAP})
  public static long remainder(long a, long b) {
    checkDivisor(b == 0);
    return a % b;
  }

  @Traits({DIVIDES, CHEAP})
  public static double remainder(double a, double b) {
    checkDivisor(b == 0);
    return a % b;
  }

  @Traits(CHEAP)
  public static int negate(int a) {
    return subtract(0, a);
  }

  @Traits(CHEAP)
  public static int abs(int a) {
    if (a == Integer.MIN_VALUE) {
      throw Failures.overflow("abs(" + a + ")", "INT");
    }
    return Math.abs(a);
  }

  @Traits(CHEAP)
  public static long negate(long a) {
    return subtract(0, a);
  }

  @Traits(CHEAP)
  public static long abs(long a) {
    if (a == Long.MIN_VALUE) {
      throw Failures.overflow("abs(" + a + ")", "BIGINT");
    }
    return Math.abs(a);
  }

  @Traits({TOTAL, CHEAP})
  public static double negate(double a) {
    return -a;
  }

  @Traits({TOTAL, CHEAP})
  public static double abs(double a) {
    return Math.abs(a);
  }

  @Traits({TOTAL, CHEAP})
  public static long and(long a, long b) {
    return a & b;
  }

  @Traits({TOTAL, CHEAP})
  public static long or(long a, long b) {
    return a | b;
  }

  @Traits({TOTAL, CHEAP})
  public static long xor(long a, long b) {
    return a ^ b;
  }

  @Traits({TOTAL, CHEAP})
  public static long invert(long a) {
    return ~a;
  }

  static void checkDivisor(boolean isZero) {
    if (isZero) {
      throw Failures.divisionByZero();
    }
  }

  private static ExpressionException overflow(long a, String operator, long b, String type) {
    return Failures.overflow(a + " " + operator + " " + b, type);
  }
}
