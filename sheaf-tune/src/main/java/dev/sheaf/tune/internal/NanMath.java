package dev.sheaf.tune.internal;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Arithmetic on figures that may be unknown. {@code NaN} means unknown: it spreads through
 * arithmetic and fails every comparison, so no rule fires on a figure that the logs did not give.
 */
public final class NanMath {
  public static final double UNKNOWN = Double.NaN;
  public static final double MB = 1 << 20;
  public static final double GB = 1 << 30;

  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) ?(?:([kmgt])(?:i?b)?|(b))?");

  private NanMath() {}

  public static boolean known(double figure) {
    return !Double.isNaN(figure);
  }

  public static double or(double figure, double fallback) {
    return known(figure) ? figure : fallback;
  }

  /** The larger of those that are known. */
  public static double max(double a, double b) {
    return a > b || !known(b) ? a : b;
  }

  /** The smaller of those that are known. */
  public static double min(double a, double b) {
    return a < b || !known(b) ? a : b;
  }

  /** The sum of those that are known. */
  public static double sum(double a, double b) {
    return known(a) ? a + or(b, 0) : b;
  }

  public static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : UNKNOWN;
  }

  /** The bytes in a size such as {@code 8g}. A bare number counts {@code unit} bytes. */
  public static double parseSize(String text, double unit) {
    Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      return UNKNOWN;
    }
    double number = Double.parseDouble(size.group(1));
    if (size.group(2) != null) {
      return Math.scalb(number, 10 * (1 + "kmgt".indexOf(size.group(2))));
    }
    return size.group(3) != null ? number : number * unit;
  }
}
