package dev.sheaf.tune.internal;

import static dev.sheaf.tune.internal.NanMath.GB;
import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.known;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.regex.Pattern;

/** Figures as people read them, the same in every locale. */
public final class Display {
  private static final String UNKNOWN = "unknown";
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Display() {}

  /** In powers of 1,024, as the JVM and Spark count. */
  public static String bytes(double bytes) {
    if (!known(bytes)) {
      return UNKNOWN;
    } else if (bytes >= 1024 * GB) {
      return number(bytes / (1024 * GB)) + " TB";
    } else if (bytes >= 1000 * MB) {
      return number(bytes / GB) + " GB";
    } else if (bytes >= 1000 * 1024) {
      return number(bytes / MB) + " MB";
    }
    return bytes >= 1024 ? number(bytes / 1024) + " KB" : count(bytes) + " B";
  }

  /** Whole megabytes, for sizes that the reader should be able to recompute. */
  public static String megabytes(double bytes) {
    return Math.round(bytes / MB) + " MB";
  }

  /** A size as the JVM and Spark take it. */
  public static String option(double bytes) {
    long megabytes = Math.round(bytes / MB);
    return megabytes % 1024 == 0 ? megabytes / 1024 + "g" : megabytes + "m";
  }

  public static String rate(double bytesPerSecond) {
    return known(bytesPerSecond) ? bytes(bytesPerSecond) + "/s" : UNKNOWN;
  }

  public static String time(double ms) {
    if (!known(ms)) {
      return UNKNOWN;
    } else if (ms >= 7_200_000) {
      return number(ms / 3_600_000) + " h";
    } else if (ms >= 300_000) {
      return number(ms / 60_000) + " min";
    }
    return ms >= 1000 ? number(ms / 1000) + " s" : number(ms) + " ms";
  }

  public static String percent(double share) {
    if (!known(share)) {
      return UNKNOWN;
    } else if (share > 0 && share < 0.0005) {
      return "under 0.1%";
    }
    return String.format(Locale.ROOT, share < 0.0995 ? "%.1f%%" : "%.0f%%", share * 100);
  }

  public static String count(double count) {
    return known(count) ? String.format(Locale.ROOT, "%,d", Math.round(count)) : UNKNOWN;
  }

  /** A count and its noun, which takes an s in the plural. */
  public static String count(double count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** At most three significant digits, unless the whole part has more. */
  public static String number(double value) {
    return value >= 1000 || !Double.isFinite(value)
        ? count(value)
        : BigDecimal.valueOf(value).round(THREE_DIGITS).stripTrailingZeros().toPlainString();
  }

  /** Text from a log or a file's name, with no control characters that could affect a terminal. */
  public static String printable(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  /** Text as one word of a POSIX shell. */
  public static String forShell(String text) {
    return text.matches("[\\w.,:=+/@%-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  public static String shortened(String text, int length) {
    return text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length - 3)) + "...";
  }
}
