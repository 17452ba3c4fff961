package dev.sheaf.sql.internal.function;

import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import dev.sheaf.sql.ExpressionException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A Java regular expression. It is compiled at first use, so that a bad one fails only when every
 * other argument is there and not NULL, as in Spark.
 */
public final class Regex {
  private final String source;
  private volatile @Nullable Pattern pattern;

  private Regex(String source) {
    this.source = source;
  }

  @Traits(TOTAL)
  public static Regex regex(String source) {
    return new Regex(source);
  }

  private Matcher matcher(String text) {
    Pattern compiled = pattern;
    if (compiled == null) {
      try {
        pattern = compiled = Pattern.compile(source);
      } catch (PatternSyntaxException e) {
        throw Failures.notA("regular expression: " + e.getDescription(), source);
      }
    }
    return compiled.matcher(text);
  }

  private boolean find(Matcher matcher) {
    try {
      return matcher.find();
    } catch (StackOverflowError e) {
      throw new ExpressionException(
          "The regular expression " + this + " repeats a group too often for the stack");
    }
  }

  public static boolean rlike(String text, Regex regex) {
    return regex.find(regex.matcher(text));
  }

  public static String extract(String text, Regex regex, int group) {
    Matcher matcher = regex.matcher(text);
    if (!regex.find(matcher)) {
      return "";
    } else if (group < 0 || group > matcher.groupCount()) {
      throw new ExpressionException("The regular expression " + regex + " has no group " + group);
    }
    return Objects.requireNonNullElse(matcher.group(group), "");
  }

  public static String replace(String text, Regex regex, String replacement) {
    Matcher matcher = regex.matcher(text);
    StringBuilder result = new StringBuilder();
    try {
      while (regex.find(matcher)) {
        matcher.appendReplacement(result, replacement);
        if (result.length() > matcher.end()) {
          Strings.checkLength(result.length());
        }
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw Failures.notA("replacement: " + e.getMessage(), replacement);
    }
    return matcher.appendTail(result).toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Regex that && source.equals(that.source);
  }

  @Override
  public int hashCode() {
    return source.hashCode();
  }

  @Override
  public String toString() {
    return Failures.quoted(source);
  }
}
