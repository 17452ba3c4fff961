package dev.sheaf.sql.internal.function;

import static dev.sheaf.sql.internal.function.Trait.NULLABLE;
import static dev.sheaf.sql.internal.function.Trait.TAKES_NULLS;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import dev.sheaf.internal.stats.BoundType;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** SQL's order: NaN equals itself and is greatest, -0.0 equals 0.0, and text goes by code point. */
public final class Ordering {
  private Ordering() {}

  public static int compare(double a, double b) {
    return a < b ? -1 : a > b ? 1 : Boolean.compare(Double.isNaN(a), Double.isNaN(b));
  }

  public static int compare(float a, float b) {
    return compare((double) a, (double) b);
  }

  public static int compare(String a, String b) {
    return BoundType.STRING.compare(a, b);
  }

  public static int compare(BigDecimal a, BigDecimal b) {
    return a.compareTo(b);
  }

  /** Compares the boxed representations of one type. */
  @SuppressWarnings("unchecked")
  public static int compareBoxed(Object a, Object b) {
    if (a instanceof String text) {
      return compare(text, (String) b);
    } else if (a instanceof Double || a instanceof Float) {
      return compare(((Number) a).doubleValue(), ((Number) b).doubleValue());
    }
    return ((Comparable<Object>) a).compareTo(b);
  }

  /** {@code a <=> b}. */
  @Traits({TOTAL, TAKES_NULLS})
  public static boolean same(@Nullable Object a, @Nullable Object b) {
    return (a == null || b == null) ? (a == null && b == null) : compareBoxed(a, b) == 0;
  }

  @Traits({TOTAL, TAKES_NULLS, NULLABLE})
  public static @Nullable Object greatest(@Nullable Object a, @Nullable Object b) {
    return a == null || (b != null && compareBoxed(b, a) > 0) ? b : a;
  }

  @Traits({TOTAL, TAKES_NULLS, NULLABLE})
  public static @Nullable Object least(@Nullable Object a, @Nullable Object b) {
    return a == null || (b != null && compareBoxed(b, a) < 0) ? b : a;
  }
}
