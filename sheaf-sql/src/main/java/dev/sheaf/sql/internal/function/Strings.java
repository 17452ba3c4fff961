package dev.sheaf.sql.internal.function;

import static dev.sheaf.sql.internal.function.Trait.CHEAP;
import static dev.sheaf.sql.internal.function.Trait.NULLABLE;
import static dev.sheaf.sql.internal.function.Trait.TAKES_NULLS;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import dev.sheaf.sql.ExpressionException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions of strings. Positions count code points from 1. */
public final class Strings {
  /** The longest string that a function builds, so that a stray count fails before memory does. */
  public static final int LONGEST = 100_000_000;

  private Strings() {}

  @Traits({TOTAL, CHEAP})
  public static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  @Traits(TOTAL)
  public static String upper(String text) {
    return text.toUpperCase(Locale.ROOT);
  }

  @Traits(TOTAL)
  public static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /** Like {@link #ltrim} and {@link #rtrim}, it drops spaces and no other blanks. */
  @Traits(TOTAL)
  public static String trim(String text) {
    return ltrim(rtrim(text));
  }

  @Traits(TOTAL)
  public static String ltrim(String text) {
    int start = 0;
    while (start < text.length() && text.charAt(start) == ' ') {
      start++;
    }
    return text.substring(start);
  }

  @Traits(TOTAL)
  public static String rtrim(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  /** A negative position counts from the end, and 0 is taken as 1. */
  @Traits(TOTAL)
  public static String substring(String text, int position, int count) {
    int length = length(text);
    int start = position > 0 ? position - 1 : position < 0 ? length + position : 0;
    int from = Math.max(start, 0);
    int to = (int) Math.max(0, Math.min((long) start + count, length));
    if (from >= to) {
      return "";
    }
    return length == text.length()
        ? text.substring(from, to)
        : text.substring(text.offsetByCodePoints(0, from), text.offsetByCodePoints(0, to));
  }

  @Traits(TOTAL)
  public static String left(String text, int count) {
    return substring(text, 1, count);
  }

  @Traits(TOTAL)
  public static String right(String text, int count) {
    return count <= 0 ? "" : substring(text, -count, Integer.MAX_VALUE);
  }

  @Traits(TOTAL)
  public static String concat(String a, String b) {
    return a.concat(b);
  }

  /** One step of {@code concat_ws}: null until there is a piece that is not. */
  @Traits({TOTAL, TAKES_NULLS, NULLABLE})
  public static @Nullable String join(
      @Nullable String separator, @Nullable String a, @Nullable String b) {
    return a == null ? b : b == null ? a : a + separator + b;
  }

  /** The last step of {@code concat_ws}. */
  @Traits({TOTAL, TAKES_NULLS, NULLABLE})
  public static @Nullable String joined(@Nullable String separator, @Nullable String pieces) {
    return separator == null ? null : Objects.requireNonNullElse(pieces, "");
  }

  public static String replace(String text, String search, String replacement) {
    if (search.isEmpty()) {
      return text;
    }
    long growth = (long) replacement.length() - search.length();
    if (growth > 0 && text.length() * (1 + growth) > LONGEST) {
      long length = text.length();
      for (int at = 0; (at = text.indexOf(search, at)) >= 0; at += search.length()) {
        length += growth;
        checkLength(length);
      }
    }
    return text.replace(search, replacement);
  }

  @Traits(TOTAL)
  public static int instr(String text, String part) {
    int index = text.indexOf(part);
    return index < 0 ? 0 : text.codePointCount(0, index) + 1;
  }

  @Traits(TOTAL)
  public static boolean contains(String text, String part) {
    return text.contains(part);
  }

  /** {@code LIKE '%first%second%'}. */
  @Traits(TOTAL)
  public static boolean containsInOrder(String text, String first, String second) {
    int at = text.indexOf(first);
    return at >= 0 && text.indexOf(second, at + first.length()) >= 0;
  }

  @Traits({TOTAL, CHEAP})
  public static boolean startswith(String text, String part) {
    return text.startsWith(part);
  }

  @Traits({TOTAL, CHEAP})
  public static boolean endswith(String text, String part) {
    return text.endsWith(part);
  }

  public static String lpad(String text, int length, String pad) {
    return padding(text, length, pad).concat(left(text, length));
  }

  public static String rpad(String text, int length, String pad) {
    return left(text, length).concat(padding(text, length, pad));
  }

  private static String padding(String text, int length, String pad) {
    if (length <= length(text) || pad.isEmpty()) {
      return "";
    }
    int missing = length - length(text);
    return repeat(pad, missing / length(pad)).concat(left(pad, missing % length(pad)));
  }

  public static String repeat(String text, int times) {
    checkLength((long) text.length() * times);
    return text.repeat(Math.max(times, 0));
  }

  static void checkLength(long length) {
    if (length > LONGEST) {
      throw new ExpressionException("A string would be longer than " + LONGEST + " characters");
    }
  }

  @Traits(TOTAL)
  public static String reverse(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  /** A negative number counts from the end. */
  public static String splitPart(String text, String delimiter, int number) {
    if (number == 0) {
      throw new ExpressionException(
          "split_part counts from 1, or back from -1: there is no part 0");
    }
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int end;
        !delimiter.isEmpty() && (end = text.indexOf(delimiter, start)) >= 0;
        start = end + delimiter.length()) {
      parts.add(text.substring(start, end));
    }
    parts.add(text.substring(start));
    int index = number > 0 ? number - 1 : parts.size() + number;
    return index >= 0 && index < parts.size() ? parts.get(index) : "";
  }
}
