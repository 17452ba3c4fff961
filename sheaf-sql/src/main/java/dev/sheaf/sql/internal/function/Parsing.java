package dev.sheaf.sql.internal.function;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The casts from text, which take the forms that Spark takes. */
public final class Parsing {
  private static final Pattern DATE =
      Pattern.compile("([+-]?\\d{4,7})(?:-(\\d\\d?)(?:-(\\d\\d?)(?:[ T].*)?)?)?", Pattern.DOTALL);

  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "([+-]?\\d{4,6})(?:-(\\d\\d?)(?:-(\\d\\d?)"
              + "(?:[ T](\\d\\d?)(?::(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d*+))?+(\\D.*)?)?)?)?)?)?",
          Pattern.DOTALL);

  /** Java wants two digits for an offset's hours and minutes. */
  private static final Pattern LONE_DIGIT =
      Pattern.compile("(?<=[+-])(?=\\d:)|(?<=[+-]\\d\\d?:)(?=\\d$)");

  /** BigDecimal parses in quadratic time. */
  private static final int LONGEST_DECIMAL = 10_000;

  private Parsing() {}

  /** Drops spaces and ASCII's control characters from both ends. */
  private static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isBlank(text.charAt(start))) {
      start++;
    }
    while (start < end && isBlank(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isBlank(char character) {
    return character <= ' ' || character == 0x7F;
  }

  public static boolean parseBoolean(String text) {
    return switch (trim(text).toLowerCase(Locale.ROOT)) {
      case "t", "true", "y", "yes", "1" -> true;
      case "f", "false", "n", "no", "0" -> false;
      default -> throw Failures.notA("BOOLEAN", text);
    };
  }

  public static long parseLong(String text) {
    String digits = trim(text);
    for (int i = 0; i < digits.length(); i++) {
      if (digits.charAt(i) > '9') { // Java takes the digits of every script.
        throw Failures.notA("integer", text);
      }
    }
    try {
      return Long.parseLong(digits);
    } catch (NumberFormatException e) {
      throw Failures.notA("integer", text);
    }
  }

  public static double parseDouble(String text) {
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException e) {
      return special(text, "DOUBLE");
    }
  }

  public static float parseFloat(String text) {
    try {
      return Float.parseFloat(text);
    } catch (NumberFormatException e) {
      return (float) special(text, "FLOAT");
    }
  }

  private static double special(String text, String type) {
    return switch (text.trim().toLowerCase(Locale.ROOT)) {
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      case "nan" -> Double.NaN;
      default -> throw Failures.notA(type, text);
    };
  }

  public static BigDecimal parseDecimal(String text) {
    if (text.length() > LONGEST_DECIMAL) {
      throw Failures.notA("DECIMAL", text);
    }
    try {
      BigDecimal number = new BigDecimal(text.trim());
      return number.signum() == 0 ? BigDecimal.ZERO : number;
    } catch (NumberFormatException e) {
      throw Failures.notA("DECIMAL", text);
    }
  }

  public static int parseDate(String text) {
    Matcher parts = DATE.matcher(trim(text));
    if (!parts.matches()) {
      throw Failures.notA("DATE", text);
    }
    try {
      return Math.toIntExact(date(parts).toEpochDay());
    } catch (DateTimeException | ArithmeticException e) {
      throw Failures.notA("DATE", text);
    }
  }

  public static long parseTimestamp(String text) {
    Matcher parts = TIMESTAMP.matcher(trim(text));
    if (!parts.matches()) {
      throw Failures.notA("TIMESTAMP", text);
    }
    try {
      long seconds =
          date(parts)
              .atTime(number(parts, 4, 0), number(parts, 5, 0), number(parts, 6, 0))
              .atZone(parts.group(8) == null ? ZoneOffset.UTC : zone(parts.group(8)))
              .toEpochSecond();
      String fraction = Objects.requireNonNullElse(parts.group(7), "") + "000000";
      return Dates.micros(seconds, Integer.parseInt(fraction, 0, 6, 10));
    } catch (DateTimeException | ArithmeticException e) {
      throw Failures.notA("TIMESTAMP", text);
    }
  }

  private static ZoneId zone(String name) {
    return ZoneId.of(LONE_DIGIT.matcher(name.trim()).replaceAll("0"), ZoneId.SHORT_IDS);
  }

  private static LocalDate date(Matcher parts) {
    return LocalDate.of(number(parts, 1, 0), number(parts, 2, 1), number(parts, 3, 1));
  }

  private static int number(Matcher parts, int group, int absent) {
    return parts.group(group) == null ? absent : Integer.parseInt(parts.group(group));
  }
}
