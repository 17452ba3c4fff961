package dev.sheaf.tune.internal.gc;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;

import java.time.DateTimeException;
import java.time.LocalDate;

/** Reads the numbers, sizes and dates of both log formats. What does not parse is unknown. */
final class Cursor {
  /** The length of {@code 2024-01-03T15:15:03.556+0800}. */
  static final int DATE_LENGTH = 28;

  private static final int MAX_DIGITS = 20;

  private final String text;
  private int at;

  Cursor(String text, int at) {
    this.text = text;
    this.at = at;
  }

  /** A cursor just past the first {@code label}, or at the end if there is none. */
  static Cursor after(String text, String label) {
    return new Cursor(text, 0).past(label);
  }

  /** A cursor at the start of the number that ends at {@code end}. */
  static Cursor numberBefore(String text, int end) {
    int start = end;
    while (digit(text, start - 1) || (point(text, start - 1) && digit(text, start - 2))) {
      start--;
    }
    return new Cursor(text, start);
  }

  static boolean digit(String text, int index) {
    return index >= 0
        && index < text.length()
        && text.charAt(index) >= '0'
        && text.charAt(index) <= '9';
  }

  /** Whether a decimal point or comma is at the index. The JVM writes numbers in its own locale. */
  private static boolean point(String text, int index) {
    return digit(text, index + 1)
        && index >= 0
        && (text.charAt(index) == '.' || text.charAt(index) == ',');
  }

  int position() {
    return at;
  }

  Cursor past(String label) {
    int found = text.indexOf(label, at);
    at = found < 0 ? text.length() : found + label.length();
    return this;
  }

  boolean take(String expected) {
    boolean found = text.startsWith(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }

  Cursor skipSpaces() {
    while (at < text.length() && text.charAt(at) == ' ') {
      at++;
    }
    return this;
  }

  double number() {
    int start = skipSpaces().at;
    double digits = 0;
    double scale = 1;
    while (digit(text, at)) {
      digits = digits * 10 + (text.charAt(at++) - '0');
    }
    if (at > start && point(text, at)) {
      for (at++; digit(text, at); scale *= 10) {
        digits = digits * 10 + (text.charAt(at++) - '0');
      }
    }
    return at == start || at - start > MAX_DIGITS ? UNKNOWN : digits / scale;
  }

  /** A number and its unit, in bytes. Without a unit, the number. */
  double size() {
    double number = number();
    int unit = at < text.length() ? "BKMGT".indexOf(text.charAt(at)) : -1;
    if (unit < 0) {
      return number;
    }
    at++;
    return number * (double) (1L << (10 * unit));
  }

  /** {@code 9M->3M(20M)}, {@code 9M(20M)->3M(20M)} or ZGC's {@code 9M(45%)->3M(15%)}. */
  Usage usage() {
    double before = size();
    double capacityBefore = capacity(before);
    if (!take("->")) {
      return Usage.NONE;
    }
    double after = size();
    double capacity = capacity(after);
    return known(before) && known(after)
        ? new Usage(before, after, known(capacity) ? capacity : capacityBefore)
        : Usage.NONE;
  }

  /** The next usage, wherever it starts. */
  Usage nextUsage() {
    int arrow = text.indexOf("->", at);
    if (arrow < 0) {
      return Usage.NONE;
    }
    at = text.lastIndexOf(' ', arrow) + 1;
    return usage();
  }

  private double capacity(double used) {
    if (!take("(")) {
      return UNKNOWN;
    }
    double capacity = size();
    if (take("%")) { // A small percentage is too coarse to divide by.
      capacity = capacity >= 50 ? used * 100 / capacity : UNKNOWN;
    }
    return take(")") ? capacity : UNKNOWN;
  }

  /** The epoch milliseconds of a date stamp that starts at {@code at}. */
  static double date(String text, int at) {
    if (at < 0
        || at + DATE_LENGTH > text.length()
        || text.charAt(at + 4) != '-'
        || text.charAt(at + 10) != 'T') {
      return UNKNOWN;
    }
    double day = epochDay(text, at);
    double zone = digits(text, at + 24, 2) * 60 + digits(text, at + 26, 2);
    double minutes =
        (day * 24 + digits(text, at + 11, 2)) * 60
            + digits(text, at + 14, 2)
            - (text.charAt(at + 23) == '-' ? -zone : zone);
    return (minutes * 60 + digits(text, at + 17, 2)) * 1000 + digits(text, at + 20, 3);
  }

  private static double epochDay(String text, int at) {
    try {
      return (double)
          LocalDate.of(
                  (int) digits(text, at, 4),
                  (int) digits(text, at + 5, 2),
                  (int) digits(text, at + 8, 2))
              .toEpochDay();
    } catch (DateTimeException e) {
      return UNKNOWN;
    }
  }

  private static double digits(String text, int at, int count) {
    int value = 0;
    for (int i = at; i < at + count; i++) {
      if (!digit(text, i)) {
        return UNKNOWN;
      }
      value = value * 10 + (text.charAt(i) - '0');
    }
    return value;
  }
}
