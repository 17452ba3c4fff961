package dev.sheaf.sql.internal.resolve;

import static dev.sheaf.sql.internal.type.SqlType.Scalar.BIGINT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.DATE;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.DOUBLE;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.INT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.SMALLINT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.STRING;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.TIMESTAMP;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.TINYINT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.VOID;

import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Coalesce;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.Decimal;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the common type of operands, by Spark's rules for ANSI mode. */
final class Coercion {
  /** A result with too many digits loses scale, but keeps at least this much. */
  private static final int LEAST_SCALE = 6;

  private Coercion() {}

  /** Whether a function's argument is cast implicitly to its parameter's type. */
  static boolean isImplicit(SqlType from, SqlType to) {
    return from.equals(to)
        || from == VOID
        || from == STRING
        || (from.isAtomic() && to == STRING)
        || (from.isNumeric() && to.isNumeric())
        || (isTemporal(from) && isTemporal(to));
  }

  static boolean isTemporal(SqlType type) {
    return type == DATE || type == TIMESTAMP;
  }

  /** The common type of two, without parsing text or making a new decimal type. */
  static @Nullable SqlType tightest(SqlType a, SqlType b) {
    if (!a.isAtomic() || !b.isAtomic()) {
      return null;
    } else if (a.equals(b) || b == VOID) {
      return a;
    } else if (a == VOID) {
      return b;
    } else if (isTemporal(a) && isTemporal(b)) {
      return TIMESTAMP;
    } else if (!a.isNumeric() || !b.isNumeric()) {
      return null;
    } else if (a instanceof Scalar x && b instanceof Scalar y) {
      return x.isFloating() || y.isFloating() ? DOUBLE : x.compareTo(y) > 0 ? x : y;
    }
    SqlType decimal = a instanceof Decimal ? a : b;
    SqlType other = a instanceof Decimal ? b : a;
    return other.isIntegral() && holds(asDecimal(decimal), asDecimal(other)) ? decimal : null;
  }

  static @Nullable SqlType wider(SqlType a, SqlType b) {
    SqlType tightest = tightest(a, b);
    if (tightest != null || !a.isAtomic() || !b.isAtomic()) {
      return tightest;
    } else if (a.isNumeric() && b.isNumeric()) {
      return a.isFloating() || b.isFloating() ? DOUBLE : wider(asDecimal(a), asDecimal(b));
    } else if (a != STRING && b != STRING) {
      return null;
    }
    SqlType other = a == STRING ? b : a;
    return other.isIntegral() ? BIGINT : other.isNumeric() ? DOUBLE : other;
  }

  static Decimal wider(Decimal a, Decimal b) {
    int range = Math.max(a.range(), b.range());
    int scale = Math.min(Math.max(a.scale(), b.scale()), Decimal.MAX_PRECISION - range);
    return new Decimal(range + scale, scale);
  }

  static boolean holds(Decimal outer, Decimal inner) {
    return outer.range() >= inner.range() && outer.scale() >= inner.scale();
  }

  /** A decimal type as it is, or the one that an integer type counts as. */
  static Decimal asDecimal(SqlType type) {
    if (type instanceof Decimal decimal) {
      return decimal;
    }
    return new Decimal(type == TINYINT ? 3 : type == SMALLINT ? 5 : type == INT ? 10 : 20, 0);
  }

  /** The type of a result that would need these digits to be exact. */
  static Decimal result(int precision, int scale) {
    if (precision <= Decimal.MAX_PRECISION) {
      return new Decimal(precision, scale);
    }
    int room = Decimal.MAX_PRECISION - (precision - scale);
    return new Decimal(Decimal.MAX_PRECISION, Math.max(room, Math.min(scale, LEAST_SCALE)));
  }

  /** Casts the two operands of an operator to one type, or to two decimal types. */
  static Invocation operands(Invocation invocation) {
    SqlType a = invocation.type(0);
    SqlType b = invocation.type(1);
    boolean exact = a.isNumeric() && b.isNumeric() && !a.isFloating() && !b.isFloating();
    if (exact && (a instanceof Decimal || b instanceof Decimal)) {
      return invocation.with(toDecimal(invocation.get(0)), toDecimal(invocation.get(1)));
    }
    SqlType common = wider(a, b);
    if (common == null) {
      throw invocation.clash(a, b);
    }
    return invocation.with(
        Casting.cast(invocation.get(0), common), Casting.cast(invocation.get(1), common));
  }

  /**
   * Wraps a literal that an operator produced, so that it gets its type's precision, not its own.
   */
  static Node computed(Node node) {
    return node instanceof Literal ? new Coalesce(List.of(node), node.type()) : node;
  }

  /** Converts to a decimal. An integer literal gets only as much precision as it has digits. */
  private static Node toDecimal(Node node) {
    if (node instanceof Literal literal
        && node.type() != TINYINT
        && node.type().isIntegral()
        && literal.value() instanceof Number number) {
      BigDecimal value = BigDecimal.valueOf(number.longValue());
      return new Literal(value, new Decimal(value.precision(), 0));
    }
    return Casting.cast(node, asDecimal(node.type()));
  }
}
