package dev.sheaf.sql.internal.function;

import static dev.sheaf.sql.internal.function.Trait.CHEAP;
import static dev.sheaf.sql.internal.function.Trait.NULLABLE;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The functions of numbers. Like Spark's, they use {@link StrictMath}: every machine agrees. */
public final class Numbers {
  private Numbers() {}

  public static long round(long value, int places) {
    return places >= 0 ? value : Casts.toLong(Decimals.roundTo(BigDecimal.valueOf(value), places));
  }

  /** Rounds the number as it prints, so 2.675 gives 2.68. */
  @Traits(TOTAL)
  public static double round(double value, int places) {
    return Double.isFinite(value)
        ? Decimals.roundTo(BigDecimal.valueOf(value), places).doubleValue()
        : value;
  }

  @Traits(TOTAL)
  public static float round(float value, int places) {
    return Float.isFinite(value)
        ? Decimals.roundTo(BigDecimal.valueOf((double) value), places).floatValue()
        : value;
  }

  @Traits(CHEAP)
  public static long floor(double value) {
    return whole(Math.floor(value));
  }

  @Traits(CHEAP)
  public static long ceil(double value) {
    return whole(Math.ceil(value));
  }

  /** Converts to BIGINT for {@code floor} and {@code ceil}. As in Spark, NaN gives 0. */
  private static long whole(double value) {
    if (value < -0x1p63 || value >= 0x1p63) {
      throw Failures.overflow(value, "BIGINT");
    }
    return (long) value;
  }

  @Traits({TOTAL, CHEAP})
  public static double sqrt(double value) {
    return Math.sqrt(value);
  }

  @Traits({TOTAL, CHEAP})
  public static double sign(double value) {
    return Math.signum(value);
  }

  @Traits(TOTAL)
  public static double pow(double base, double exponent) {
    return StrictMath.pow(base, exponent);
  }

  @Traits(TOTAL)
  public static double exp(double value) {
    return StrictMath.exp(value);
  }

  @Traits({TOTAL, NULLABLE})
  public static @Nullable Double ln(double value) {
    return value <= 0 ? null : StrictMath.log(value);
  }

  @Traits({TOTAL, NULLABLE})
  public static @Nullable Double log10(double value) {
    return value <= 0 ? null : StrictMath.log10(value);
  }

  @Traits({TOTAL, CHEAP})
  public static boolean isnan(double value) {
    return Double.isNaN(value);
  }
}
