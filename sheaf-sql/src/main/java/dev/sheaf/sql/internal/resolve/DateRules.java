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
  static Node addDays(Invocation invocation, String method) {
    SqlType days = invocation.type(1);
    if (days != VOID && (days == BIGINT || !days.isIntegral())) {
      throw invocation.error("A number of days must be INT, SMALLINT or TINYINT, not " + days);
    }
    return Call.of(
        Dates.class, method + "Days", DATE, invocation.as(0, DATE), invocation.as(1, INT));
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

  static Node addMonths(Invocation invocation) {
    return Call.of(
        Dates.class,
        "addMonths",
        DATE,
        invocation.as(0, DATE),
        Casting.cast(invocation.as(1, INT), BIGINT));
  }

  static Node truncateDate(Invocation invocation) {
    Node unit = Call.of(Dates.class, "dateUnit", OBJECT, invocation.as(1, STRING));
    Node date = invocation.as(0, DATE);
    return Invocation.isConstantNull(unit)
        ? new Literal(null, DATE)
        : Call.of(Dates.class, "truncateDate", DATE, date, unit);
  }

  static Node truncateTimestamp(Invocation invocation) {
    Node unit = Call.of(Dates.class, "timestampUnit", OBJECT, invocation.as(0, STRING));
    return Trees.columns(unit).isEmpty()
        ? Call.of(Dates.class, "truncateTimestamp", TIMESTAMP, unit, invocation.as(1, TIMESTAMP))
        : Call.of(
            Dates.class,
            "truncateTimestampTo",
            TIMESTAMP,
            invocation.as(0, STRING),
            invocation.as(1, TIMESTAMP));
  }

  /** A count of seconds or milliseconds since 1970, which has to be an integer. */
  static Node fromEpoch(Invocation invocation, long microsPerUnit) {
    if (!invocation.type(0).isIntegral() && invocation.type(0) != VOID) {
      throw invocation.wrong(0, "an integer");
    }
    return Call.of(
        Arithmetic.class,
        "multiply",
        TIMESTAMP,
        invocation.as(0, BIGINT),
        new Literal(microsPerUnit, BIGINT));
  }

  static Node unixMicros(Invocation invocation) {
    if (invocation.type(0) != TIMESTAMP && invocation.type(0) != VOID) {
      throw invocation.wrong(0, "TIMESTAMP");
    }
    return Call.of(Dates.class, "reinterpret", BIGINT, invocation.as(0, TIMESTAMP));
  }

  /** {@code date_part} and {@code EXTRACT}. */
  static Node part(Invocation invocation) {
    String part = String.valueOf(invocation.constant(0, STRING)).toLowerCase(Locale.ROOT);
    return switch (part) {
      case "year", "quarter", "month", "day", "dayofweek" ->
          Call.of(Dates.class, part, INT, invocation.as(1, DATE));
      case "week" -> Call.of(Dates.class, "weekofyear", INT, invocation.as(1, DATE));
      case "dow" -> Call.of(Dates.class, "dayofweek", INT, invocation.as(1, DATE));
      case "doy" -> Call.of(Dates.class, "dayofyear", INT, invocation.as(1, DATE));
      case "hour", "minute" -> Call.of(Dates.class, part, INT, invocation.as(1, TIMESTAMP));
      case "second" ->
          Call.of(
              Dates.class, "secondWithFraction", new Decimal(8, 6), invocation.as(1, TIMESTAMP));
      default ->
          throw invocation.error(
              "The parts of a date are YEAR, QUARTER, MONTH, WEEK, DAY, DOW, DOY, HOUR, MINUTE and SECOND");
    };
  }
}
