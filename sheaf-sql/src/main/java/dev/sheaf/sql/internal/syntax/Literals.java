package dev.sheaf.sql.internal.syntax;

import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.function.Parsing;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.Decimal;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the tokens that stand for values, names and types. */
final class Literals {
  private static final String ESCAPE =
      "\\\\(?:u(\\p{XDigit}{4})|U(000\\p{XDigit}{5}|0010\\p{XDigit}{4})|([01][0-7]{2})|(.))";
  private static final Pattern IN_SINGLE_QUOTES = Pattern.compile(ESCAPE + "|''", Pattern.DOTALL);
  private static final Pattern IN_DOUBLE_QUOTES = Pattern.compile(ESCAPE + "|\"\"", Pattern.DOTALL);

  /** Longer than any number that a type holds, short enough to parse at once. */
  private static final int LONGEST_NUMBER = 2000;

  private Literals() {}

  static String name(String token) {
    return token.charAt(0) == '`'
        ? token.substring(1, token.length() - 1).replace("``", "`")
        : token;
  }

  static String string(String token) {
    char quote = token.charAt(0);
    if (quote != '\'' && quote != '"') {
      return token.substring(2, token.length() - 1);
    }
    return (quote == '"' ? IN_DOUBLE_QUOTES : IN_SINGLE_QUOTES)
        .matcher(token.substring(1, token.length() - 1))
        .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape)));
  }

  private static String unescape(MatchResult escape) {
    for (int group = 1; group <= 3; group++) {
      if (escape.group(group) != null) {
        return Character.toString(Integer.parseInt(escape.group(group), group == 3 ? 8 : 16));
      }
    }
    String character = escape.group().substring(1);
    return switch (character) {
      case "0" -> "\0";
      case "b" -> "\b";
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      case "Z" -> "\032";
      case "%", "_" -> escape.group(); // Left for LIKE.
      default -> character;
    };
  }

  static Literal number(String token, Position at) {
    if (token.length() > LONGEST_NUMBER) {
      throw at.error("This number has too many digits");
    }
    String upper = token.toUpperCase(Locale.ROOT);
    char last = upper.charAt(upper.length() - 1);
    String digits = upper.substring(0, upper.length() - (Character.isLetter(last) ? 1 : 0));
    try {
      if (upper.endsWith("BD")) {
        return decimal(new BigDecimal(digits.substring(0, digits.length() - 1)), at);
      } else if (last == 'F' && Float.isFinite(Float.parseFloat(digits))) {
        return new Literal(Float.parseFloat(digits), Scalar.FLOAT);
      } else if (last == 'Y') {
        return new Literal(Byte.parseByte(digits), Scalar.TINYINT);
      } else if (last == 'S') {
        return new Literal(Short.parseShort(digits), Scalar.SMALLINT);
      } else if (last == 'L') {
        return new Literal(Long.parseLong(digits), Scalar.BIGINT);
      } else if (last != 'F' && last != 'D' && !digits.contains("E")) {
        return exact(digits, at);
      } else if (last != 'F' && Double.isFinite(Double.parseDouble(digits))) {
        return new Literal(Double.parseDouble(digits), Scalar.DOUBLE);
      }
    } catch (NumberFormatException e) {
      throw misfit(token, at);
    }
    throw misfit(token, at);
  }

  private static ExpressionException misfit(String token, Position at) {
    return at.error("The number " + token + " does not fit its type");
  }

  private static Literal exact(String digits, Position at) {
    BigDecimal number = new BigDecimal(digits);
    int bits = digits.contains(".") ? Long.SIZE : number.unscaledValue().bitLength();
    if (bits < Integer.SIZE) {
      return Literal.of(number.intValue());
    }
    return bits < Long.SIZE ? new Literal(number.longValue(), Scalar.BIGINT) : decimal(number, at);
  }

  private static Literal decimal(BigDecimal number, Position at) {
    int scale = Math.max(number.scale(), 0);
    long precision = Math.max((long) number.precision() - number.scale(), 0) + scale;
    if (precision > Decimal.MAX_PRECISION) {
      throw at.error("This number has more than 38 digits. End it in D for a DOUBLE");
    }
    return new Literal(number.setScale(scale), new Decimal((int) precision, scale));
  }

  static Literal typed(String type, String text, Position at) {
    if (!type.equals("DATE") && !type.equals("TIMESTAMP")) {
      throw at.error("Only DATE or TIMESTAMP can stand before a string. Is an operator missing?");
    }
    try {
      return type.equals("DATE")
          ? new Literal(Parsing.parseDate(text), Scalar.DATE)
          : new Literal(Parsing.parseTimestamp(text), Scalar.TIMESTAMP);
    } catch (ExpressionException e) {
      throw at.error(String.valueOf(e.getMessage()));
    }
  }

  static Syntax interval(String amount, String unit, Position at) {
    String plural = unit.endsWith("S") ? unit : unit + "S";
    if (!List.of("YEARS", "MONTHS", "WEEKS", "DAYS", "HOURS", "MINUTES", "SECONDS")
        .contains(plural)) {
      throw at.error("An INTERVAL's unit is YEAR, MONTH, WEEK, DAY, HOUR, MINUTE or SECOND");
    } else if (!amount.matches("[+-]?[0-9]{1,9}")) {
      throw at.error("An INTERVAL's amount is a whole number of at most 9 digits");
    }
    return new Syntax.Interval(at, Integer.parseInt(amount), ChronoUnit.valueOf(plural));
  }

  static SqlType type(String name, List<String> sizes, Position at) {
    if (name.equals("DECIMAL") || name.equals("DEC") || name.equals("NUMERIC")) {
      int precision = sizes.isEmpty() ? 10 : size(sizes.get(0));
      int scale = sizes.size() < 2 ? 0 : size(sizes.get(1));
      if (precision < 1 || precision > Decimal.MAX_PRECISION || scale > precision) {
        throw at.error("A DECIMAL has a precision of 1 to 38, and a scale of 0 to its precision");
      }
      return new Decimal(precision, scale);
    }
    return switch (sizes.isEmpty() ? name : "") {
      case "BOOLEAN" -> Scalar.BOOLEAN;
      case "TINYINT", "BYTE" -> Scalar.TINYINT;
      case "SMALLINT", "SHORT" -> Scalar.SMALLINT;
      case "INT", "INTEGER" -> Scalar.INT;
      case "BIGINT", "LONG" -> Scalar.BIGINT;
      case "FLOAT", "REAL" -> Scalar.FLOAT;
      case "DOUBLE" -> Scalar.DOUBLE;
      case "STRING" -> Scalar.STRING;
      case "DATE" -> Scalar.DATE;
      case "TIMESTAMP" -> Scalar.TIMESTAMP;
      default ->
          throw at.error(
              "Unknown type. The types are BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE,"
                  + " DECIMAL(p,s), STRING, DATE and TIMESTAMP");
    };
  }

  private static int size(String token) {
    return token.matches("[0-9]{1,9}") ? Integer.parseInt(token) : Integer.MAX_VALUE;
  }
}
