package dev.sheaf.sql.internal.resolve;

import static dev.sheaf.sql.internal.type.SqlType.Scalar.BIGINT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.BOOLEAN;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.DATE;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.DOUBLE;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.FLOAT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.INT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.OBJECT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.SMALLINT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.STRING;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.TIMESTAMP;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.TINYINT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.VOID;

import dev.sheaf.sql.internal.function.Casts;
import dev.sheaf.sql.internal.function.Decimals;
import dev.sheaf.sql.internal.function.Parsing;
import dev.sheaf.sql.internal.syntax.Syntax;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.Case;
import dev.sheaf.sql.internal.tree.Node.Compare;
import dev.sheaf.sql.internal.tree.Node.IsNull;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.tree.Relation;
import dev.sheaf.sql.internal.type.JavaLeaves;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.Decimal;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Builds each cast from a few functions: most go by way of BIGINT or DOUBLE. */
final class Casting {
  private Casting() {}

  static Node explicit(Node value, Syntax.Cast cast) {
    Node typed =
        value.type() == OBJECT
            ? PathRules.through(value, JavaLeaves.usual(cast.type()), Resolver.name(cast.value()))
            : value;
    if (!isAllowed(typed.type(), cast.type())) {
      throw cast.at().error("Cannot cast " + typed.type() + " to " + cast.type());
    }
    Node result = cast(typed, cast.type());
    return Coercion.computed(cast.lenient() ? lenient(result, typed) : result);
  }

  /** Makes the calls above the operand give NULL where they fail. The operand still may fail. */
  private static Node lenient(Node cast, Node operand) {
    if (cast == operand || cast.children().isEmpty()) {
      return cast;
    }
    List<Node> children = new ArrayList<>(cast.children());
    children.set(0, lenient(children.get(0), operand));
    return cast instanceof Call call
        ? new Call(call.function().lenient(), children, call.type())
        : cast.with(children);
  }

  private static boolean isAllowed(SqlType from, SqlType to) {
    return Coercion.isImplicit(from, to)
        || (from.isNumeric() && (to == BOOLEAN || to == TIMESTAMP))
        || (to.isNumeric() && (from == BOOLEAN || from == TIMESTAMP));
  }

  /** Casts a value. The caller has checked that the cast is allowed. */
  static Node cast(Node value, SqlType to) {
    SqlType from = value.type();
    if (from.equals(to)) {
      return value;
    } else if (from == VOID) {
      Literal nothing = new Literal(null, to);
      return value.mayFail()
          ? new Case(List.of(new IsNull(value)), List.of(nothing), nothing, to)
          : nothing;
    } else if (to instanceof Decimal decimal) {
      return toDecimal(value, decimal);
    } else if (from == STRING && !to.isIntegral()) {
      String name = to.toString();
      return Call.of(
          Parsing.class,
          "parse" + name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT),
          to,
          value);
    }
    return switch ((Scalar) to) {
      case BOOLEAN ->
          new Compare(
              Relation.UNEQUAL,
              value,
              cast(Literal.of(0), from instanceof Decimal ? Decimal.DEFAULT : from));
      case TINYINT, SMALLINT, INT ->
          narrow(
              cast(value, BIGINT),
              to,
              from == BOOLEAN || (from.isIntegral() && Coercion.tightest(from, to) == to));
      case BIGINT -> toLong(value);
      case FLOAT -> method("toFloat", from == TIMESTAMP ? cast(value, DOUBLE) : widest(value), to);
      case DOUBLE ->
          from == TIMESTAMP
              ? method("timestampToDouble", value, to)
              : method("toDouble", from == FLOAT || from == INT ? value : widest(value), to);
      case STRING -> toText(value);
      case DATE -> method("timestampToDate", value, to);
      case TIMESTAMP ->
          from == DATE
              ? method("dateToTimestamp", value, to)
              : method("toTimestamp", widest(value), to);
      case VOID, OBJECT -> throw new IllegalArgumentException("No cast leads to " + to);
    };
  }

  /** From BIGINT to an integer type, with a check unless the value is sure to fit. */
  static Node narrow(Node value, SqlType to, boolean fits) {
    String name = to == INT ? "Int" : to == SMALLINT ? "Short" : "Byte";
    return to == BIGINT ? value : method((fits ? "as" : "to") + name, value, to);
  }

  /** A number or boolean as BIGINT, DOUBLE or its decimal type. */
  private static Node widest(Node value) {
    return value.type() instanceof Decimal
        ? value
        : cast(value, value.type().isFloating() ? DOUBLE : BIGINT);
  }

  private static Node toLong(Node value) {
    if (value.type() == STRING) {
      return Call.of(Parsing.class, "parseLong", BIGINT, value);
    }
    return value.type() == TIMESTAMP
        ? method("timestampToLong", value, BIGINT)
        : method("toLong", value.type() == FLOAT ? widest(value) : value, BIGINT);
  }

  private static Node toText(Node value) {
    if (value.type() instanceof Decimal decimal) {
      return Call.of(Casts.class, "decimalToString", STRING, value, Literal.of(decimal.scale()));
    }
    return method(
        value.type() == DATE
            ? "dateToString"
            : value.type() == TIMESTAMP ? "timestampToString" : "toText",
        value,
        STRING);
  }

  private static Node toDecimal(Node value, Decimal to) {
    SqlType from = value.type();
    if (from instanceof Decimal decimal) {
      return Coercion.holds(to, decimal)
          ? Call.of(Decimals.class, "widen", to, value)
          : fit(value, to);
    } else if (from == STRING) {
      return fit(Call.of(Parsing.class, "parseDecimal", to, value), to);
    }
    Node exact =
        from == TIMESTAMP
            ? method("timestampToDecimal", value, to)
            : method("toDecimal", widest(value), to);
    return from.isIntegral() && Coercion.holds(to, Coercion.asDecimal(from))
        ? exact
        : fit(exact, to);
  }

  /** Rounds any {@code BigDecimal} into a type, or fails. */
  static Node fit(Node value, Decimal to) {
    return Call.of(
        Decimals.class, "fit", to, value, Literal.of(to.precision()), Literal.of(to.scale()));
  }

  private static Node method(String name, Node value, SqlType to) {
    return Call.of(Casts.class, name, to, value);
  }
}
