package dev.sheaf.sql.internal.resolve;

import static dev.sheaf.sql.internal.type.SqlType.Scalar.BIGINT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.BOOLEAN;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.DATE;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.DOUBLE;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.INT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.STRING;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.VOID;

import dev.sheaf.sql.internal.function.Arithmetic;
import dev.sheaf.sql.internal.function.Casts;
import dev.sheaf.sql.internal.function.Decimals;
import dev.sheaf.sql.internal.function.Numbers;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.Coalesce;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.Decimal;
import java.util.Arrays;
import java.util.List;

/** The types of arithmetic and of the functions of numbers. */
final class NumberRules {
  private NumberRules() {}

  static Node plus(Invocation invocation) {
    if (invocation.size() == 1) {
      return Coercion.computed(number(invocation));
    } else if ((invocation.type(0) == DATE && invocation.type(1) == VOID)
        || (invocation.type(0) == VOID && invocation.type(1) == DATE)) {
      throw invocation.error("This NULL would be an INTERVAL. Cast it to INT");
    } else if (invocation.type(0) == DATE) {
      return DateRules.addDays(invocation, "add");
    }
    return invocation.type(1) == DATE
        ? DateRules.addDays(invocation.with(invocation.get(1), invocation.get(0)), "add")
        : arithmetic(invocation, "add");
  }

  static Node minus(Invocation invocation) {
    if (invocation.size() == 1) {
      return unary(invocation, "negate");
    } else if (Coercion.isTemporal(invocation.type(1))
        || (Coercion.isTemporal(invocation.type(0)) && !invocation.type(1).isNumeric())) {
      throw invocation.error(
          "The difference would be an INTERVAL. Use datediff, or unix_micros on each side");
    }
    return invocation.type(0) == DATE
        ? DateRules.addDays(invocation, "subtract")
        : arithmetic(invocation, "subtract");
  }

  /** The first argument; text and NULL count as DOUBLE. */
  private static Node number(Invocation invocation) {
    if (invocation.type(0) != STRING
        && invocation.type(0) != VOID
        && !invocation.type(0).isNumeric()) {
      throw invocation.wrong(0, "a number");
    }
    return invocation.type(0).isNumeric() ? invocation.get(0) : invocation.as(0, DOUBLE);
  }

  private static Invocation numbers(Invocation invocation) {
    Invocation sides = Coercion.operands(invocation);
    if (sides.type(0) == VOID) {
      return invocation.with(invocation.as(0, DOUBLE), invocation.as(1, DOUBLE));
    } else if (!sides.type(0).isNumeric()) {
      throw invocation.clash(invocation.type(0), invocation.type(1));
    }
    return sides;
  }

  static Node unary(Invocation invocation, String method) {
    Node value = number(invocation);
    return value.type() instanceof Decimal
        ? Call.of(Decimals.class, method, value.type(), value)
        : widened(method, value);
  }

  /** Adds, subtracts, multiplies or takes a remainder. */
  static Node arithmetic(Invocation invocation, String method) {
    Invocation sides = numbers(invocation);
    if (!(sides.type(0) instanceof Decimal a && sides.type(1) instanceof Decimal b)) {
      return widened(method, sides.get(0), sides.get(1));
    }
    int scale = method.equals("multiply") ? a.scale() + b.scale() : Math.max(a.scale(), b.scale());
    int range =
        switch (method) {
          case "multiply" -> a.range() + b.range() + 1;
          case "remainder" -> Math.min(a.range(), b.range());
          default -> Math.max(a.range(), b.range()) + 1;
        };
    Decimal type = Coercion.result(range + scale, scale);
    Node exact = Call.of(Decimals.class, method, type, sides.get(0), sides.get(1));
    if (range > type.range()) {
      return Casting.fit(exact, type);
    }
    // Only sums and products lose scale. Their range has a digit to spare for the rounding.
    return scale > type.scale()
        ? Call.of(Decimals.class, "round", type, exact, Literal.of(type.scale()))
        : exact;
  }

  /** Computes in a wider type for which the function is implemented, and casts the result back. */
  private static Node widened(String method, Node... operands) {
    SqlType type = operands[0].type();
    SqlType wide = type.isFloating() ? DOUBLE : type == INT ? INT : BIGINT;
    Node[] cast =
        Arrays.stream(operands).map(operand -> Casting.cast(operand, wide)).toArray(Node[]::new);
    return Casting.cast(Call.of(Arithmetic.class, method, wide, cast), type);
  }

  static Node divide(Invocation invocation) {
    Invocation sides = numbers(invocation);
    if (invocation.type(0) == VOID
        || !(sides.type(0) instanceof Decimal a && sides.type(1) instanceof Decimal b)) {
      return Call.of(Arithmetic.class, "divide", DOUBLE, sides.as(0, DOUBLE), sides.as(1, DOUBLE));
    }
    int scale = Math.max(6, a.scale() + b.precision() + 1);
    Decimal type = Coercion.result(a.range() + b.scale() + scale, scale);
    return Casting.fit(
        Call.of(
            Decimals.class, "divide", type, sides.get(0), sides.get(1), Literal.of(type.scale())),
        type);
  }

  static Node div(Invocation invocation) {
    Invocation sides =
        invocation.type(0) == VOID && invocation.type(1) == VOID
            ? invocation.with(invocation.as(0, BIGINT), invocation.as(1, BIGINT))
            : numbers(invocation);
    if (sides.type(0) instanceof Decimal) {
      Decimal whole = new Decimal(Decimal.MAX_PRECISION, 0);
      Node quotient =
          Casting.fit(Call.of(Decimals.class, "div", whole, sides.get(0), sides.get(1)), whole);
      return Call.of(Casts.class, "asLong", BIGINT, quotient);
    } else if (!sides.type(0).isIntegral()) {
      throw invocation.clash(invocation.type(0), invocation.type(1));
    }
    return Call.of(Arithmetic.class, "div", BIGINT, sides.as(0, BIGINT), sides.as(1, BIGINT));
  }

  static Node bitwise(Invocation invocation, String method) {
    Invocation sides = invocation.size() == 1 ? invocation : Coercion.operands(invocation);
    if (sides.type(0) == VOID) {
      sides =
          sides.with(
              sides.arguments().stream().map(side -> Casting.cast(side, INT)).toArray(Node[]::new));
    }
    if (!sides.type(0).isIntegral()) {
      throw invocation.wrong(invocation.type(0).isIntegral() ? 1 : 0, "an integer");
    }
    Node[] wide =
        sides.arguments().stream().map(side -> Casting.cast(side, BIGINT)).toArray(Node[]::new);
    return Casting.narrow(Call.of(Arithmetic.class, method, BIGINT, wide), sides.type(0), true);
  }

  static Node round(Invocation invocation) {
    Node value = number(invocation);
    SqlType type = value.type();
    Integer places =
        invocation.size() == 1 ? Integer.valueOf(0) : (Integer) invocation.constant(1, INT);
    if (type instanceof Decimal decimal) {
      int asked = places == null ? 0 : places;
      int scale = Math.max(0, Math.min(decimal.scale(), asked));
      long precision = Math.max(decimal.range() + 1 + scale, 1L - asked);
      Decimal result = new Decimal((int) Math.min(precision, Decimal.MAX_PRECISION), scale);
      return places == null
          ? new Literal(null, result)
          : Casting.fit(
              Call.of(Decimals.class, "round", result, value, Literal.of(places)), result);
    } else if (places == null) {
      return new Literal(null, type);
    }
    SqlType wide = type.isIntegral() ? BIGINT : type;
    return Casting.cast(
        Call.of(Numbers.class, "round", wide, Casting.cast(value, wide), Literal.of(places)), type);
  }

  /** {@code floor} or {@code ceil}. */
  static Node whole(Invocation invocation, String method) {
    Node value = number(invocation);
    if (value.type() instanceof Decimal decimal) {
      Decimal type = decimal.scale() == 0 ? decimal : new Decimal(decimal.range() + 1, 0);
      return Call.of(Decimals.class, method, type, value);
    }
    return value.type().isIntegral()
        ? Coercion.computed(Casting.cast(value, BIGINT))
        : Call.of(Numbers.class, method, BIGINT, Casting.cast(value, DOUBLE));
  }

  static Node isNan(Invocation invocation) {
    return new Coalesce(
        List.of(Call.of(Numbers.class, "isnan", BOOLEAN, invocation.as(0, DOUBLE)), Literal.FALSE),
        BOOLEAN);
  }
}
