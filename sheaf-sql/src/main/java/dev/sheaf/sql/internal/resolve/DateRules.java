package dev.sheaf.sql.internal.resolve;

import static dev.sheaf.sql.internal.type.SqlType.Scalar.BIGINT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.DATE;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.INT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.OBJECT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.STRING;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.TIMESTAMP;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.VOID;

import dev.sheaf.sql.internal.function.Arithmetic;
import dev.sheaf.sql.internal.function.Dates;
import dev.sheaf.sql.internal.syntax.Syntax;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.tree.Trees;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.Decimal;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** The types of arithmetic on dates and timestamps. */
final class DateRules {
  private DateRules() {}

  /** Adds or subtracts days. */
  static Node addDays(Invocation use, String body) {
    SqlType days = use.type(1);
    if (days != VOID && (days == BIGINT || !days.isIntegral())) {
      throw use.error("A number of days must be INT, SMALLINT or TINYINT, not " + days);
    }
    return Call.of(Dates.class, body + "Days", DATE, use.as(0, DATE), use.as(1, INT));
  }

  static Node shift(Node value, Syntax.Interval interval, int sign) {
    SqlType type = value.type();
    if (!Coercion.isTemporal(type)) {
      throw interval.at().error("An INTERVAL can be added to a DATE or TIMESTAMP, not to " + type);
    }
    long amount = (long) sign * interval.amount();
    ChronoUnit unit = interval.unit();
    if (unit == ChronoUnit.YEARS || unit == ChronoUnit.MONTHS) {
      return Call.of(
          Dates.class,
          "addMonths",
          type,
          value,
          new Literal(amount * (unit == ChronoUnit.YEARS ? 12 : 1), BIGINT));
    } else if (type == DATE && unit.isDateBased()) {
      Node days = Casting.cast(new Literal(amount * unit.getDuration().toDays(), BIGINT), INT);
      return Call.of(Dates.class, "addDays", DATE, value, days);
    }
    Literal seconds = new Literal(amount * unit.getDuration().toSeconds(), BIGINT);
    return Call.of(Dates.class, "addSeconds", TIMESTAMP, Casting.cast(value, TIMESTAMP), seconds);
  }

  static Node addMonths(Invocation use) {
    return Call.of(
        Dates.class, "addMonths", DATE, use.as(0, DATE), Casting.cast(use.as(1, INT), BIGINT));
  }

  static Node truncateDate(Invocation use) {
    Node unit = Call.of(Dates.class, "dateUnit", OBJECT, use.as(1, STRING));
    Node date = use.as(0, DATE);
    return Invocation.isConstantNull(unit)
        ? new Literal(null, DATE)
        : Call.of(Dates.class, "truncateDate", DATE, date, unit);
  }

  static Node truncateTimestamp(Invocation use) {
    Node unit = Call.of(Dates.class, "timestampUnit", OBJECT, use.as(0, STRING));
    return Trees.columns(unit).isEmpty()
        ? Call.of(Dates.class, "truncateTimestamp", TIMESTAMP, unit, use.as(1, TIMESTAMP))
        : Call.of(
            Dates.class, "truncateTimestampTo", TIMESTAMP, use.as(0, STRING), use.as(1, TIMESTAMP));
  }

  /** A count of seconds or milliseconds since 1970, which has to be an integer. */
  static Node fromEpoch(Invocation use, long microsPerUnit) {
    if (!use.type(0).isIntegral() && use.type(0) != VOID) {
      throw use.wrong(0, "an integer");
    }
    return Call.of(
        Arithmetic.class,
        "multiply",
        TIMESTAMP,
        use.as(0, BIGINT),
        new Literal(microsPerUnit, BIGINT));
  }

  static Node unixMicros(Invocation use) {
    if (use.type(0) != TIMESTAMP && use.type(0) != VOID) {
      throw use.wrong(0, "TIMESTAMP");
    }
    return Call.of(Dates.class, "reinterpret", BIGINT, use.as(0, TIMESTAMP));
  }

  /** {@code date_part} and {@code EXTRACT}. */
  static Node part(Invocation use) {
    String part = String.valueOf(use.constant(0, STRING)).toLowerCase(Locale.ROOT);
    return switch (part) {
      case "year", "quarter", "month", "day", "dayofweek" ->
          Call.of(Dates.class, part, INT, use.as(1, DATE));
      case "week" -> Call.of(Dates.class, "weekofyear", INT, use.as(1, DATE));
      case "dow" -> Call.of(Dates.class, "dayofweek", INT, use.as(1, DATE));
      case "doy" -> Call.of(Dates.class, "dayofyear", INT, use.as(1, DATE));
      case "hour", "minute" -> Call.of(Dates.class, part, INT, use.as(1, TIMESTAMP));
      case "second" ->
          Call.of(Dates.class, "secondWithFraction", new Decimal(8, 6), use.as(1, TIMESTAMP));
      default ->
          throw use.error(
              "The parts of a date are YEAR, QUARTER, MONTH, WEEK, DAY, DOW, DOY, HOUR, MINUTE and SECOND");
    };
  }
}
