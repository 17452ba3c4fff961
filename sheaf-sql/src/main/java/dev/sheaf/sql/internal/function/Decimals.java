package dev.sheaf.sql.internal.function;

import static dev.sheaf.sql.internal.function.Trait.CHEAP;
import static dev.sheaf.sql.internal.function.Trait.DIVIDES;
import static dev.sheaf.sql.internal.function.Trait.MONOTONE;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Arithmetic on DECIMAL. Each result is exact, then rounded half up to the scale of its type, and
 * fails if it has too many digits.
 */
public final class Decimals {
  private Decimals() {}

  /** Whether a number has at most this many digits before the point. */
  public static boolean hasRange(BigDecimal value, int digits) {
    return (long) value.precision() - value.scale() <= digits || value.signum() == 0;
  }

  /** Rounds a number to a decimal type, or fails on overflow. Also the cast between decimals. */
  public static BigDecimal fit(BigDecimal value, int precision, int scale) {
    BigDecimal rounded = value.scale() > scale ? roundTo(value, scale) : value;
    if (!hasRange(rounded, precision - scale)) {
      throw Failures.overflow(value, "DECIMAL(" + precision + "," + scale + ")");
    }
    return rounded;
  }

  /** Rounds to a scale, without expanding a huge exponent into that many digits. */
  static BigDecimal roundTo(BigDecimal value, int scale) {
    if (value.scale() <= scale) {
      return value;
    }
    return hasRange(value, (int) Math.min(Integer.MAX_VALUE, -1L - scale))
        ? BigDecimal.ZERO
        : value.setScale(scale, RoundingMode.HALF_UP);
  }

  /** The cast to a type that holds every value of the old one. */
  @Traits({TOTAL, CHEAP, MONOTONE})
  public static BigDecimal widen(BigDecimal value) {
    return value;
  }

  @Traits(TOTAL)
  public static BigDecimal add(BigDecimal a, BigDecimal b) {
    return a.add(b);
  }

  @Traits(TOTAL)
  public static BigDecimal subtract(BigDecimal a, BigDecimal b) {
    return a.subtract(b);
  }

  @Traits(TOTAL)
  public static BigDecimal multiply(BigDecimal a, BigDecimal b) {
    return a.multiply(b);
  }

  @Traits(DIVIDES)
  public static BigDecimal divide(BigDecimal a, BigDecimal b, int scale) {
    Arithmetic.checkDivisor(b.signum() == 0);
    return a.divide(b, scale, RoundingMode.HALF_UP);
  }

  @Traits(DIVIDES)
  public static BigDecimal div(BigDecimal a, BigDecimal b) {
    Arithmetic.checkDivisor(b.signum() == 0);
    return a.divide(b, 0, RoundingMode.DOWN);
  }

  @Traits(DIVIDES)
  public static BigDecimal remainder(BigDecimal a, BigDecimal b) {
    return a.subtract(div(a, b).multiply(b));
  }

  @Traits(TOTAL)
  public static BigDecimal negate(BigDecimal a) {
    return a.negate();
  }

  @Traits(TOTAL)
  public static BigDecimal abs(BigDecimal a) {
    return a.abs();
  }

  @Traits(TOTAL)
  public static BigDecimal round(BigDecimal a, int places) {
    return roundTo(a, places);
  }

  @Traits(TOTAL)
  public static BigDecimal floor(BigDecimal a) {
    return a.setScale(0, RoundingMode.FLOOR);
  }

  @Traits(TOTAL)
  public static BigDecimal ceil(BigDecimal a) {
    return a.setScale(0, RoundingMode.CEILING);
  }
}
