package dev.sheaf.spark.internal.column;

import dev.sheaf.store.internal.column.ColumnType;
import dev.sheaf.store.internal.column.Ranges;
import dev.sheaf.store.internal.column.RowCondition;
import dev.sheaf.store.internal.column.SortKeys;
import dev.sheaf.store.internal.column.TypeKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A test of a column against constants, whether Catalyst or a source filter states it. */
enum Comparison {
  /** Equal to any of the constants. */
  IN,
  BELOW,
  AT_MOST,
  ABOVE,
  AT_LEAST,
  STARTS_WITH;

  /** The same test with its sides exchanged. */
  Comparison flipped() {
    return switch (this) {
      case BELOW -> ABOVE;
      case AT_MOST -> AT_LEAST;
      case ABOVE -> BELOW;
      case AT_LEAST -> AT_MOST;
      default -> this;
    };
  }

  /**
   * The condition for the test to be true or, if negated, false.
   *
   * @param constants Catalyst's values of the column's type
   */
  RowCondition of(int column, DataType declared, List<?> constants, boolean negated) {
    ColumnType type = ColumnTypes.of("", declared);
    TypeKind kind = type.kind();
    boolean collated = kind == TypeKind.STRING && !DataTypes.StringType.equals(declared);
    // Spark's versions differ on -0.0 and NaN in a long list, and on a null and an empty one.
    boolean unsure =
        negated
            && this == IN
            && (kind == TypeKind.FLOAT || kind == TypeKind.DOUBLE || constants.isEmpty());
    if (collated || unsure || !ColumnTypes.isKnownLeaf(declared)) {
      return RowCondition.ALWAYS;
    }
    SortedSet<byte[]> keys = new TreeSet<>(Arrays::compareUnsigned);
    for (Object constant : constants) {
      byte[] key = keyOf(constant, type);
      if (key == null) {
        return RowCondition.ALWAYS;
      }
      keys.add(key);
    }
    List<byte @Nullable []> edges = new ArrayList<>();
    for (byte[] key : keys) {
      if (this != ABOVE && this != AT_MOST) {
        edges.add(key);
      }
      if (this != BELOW && this != AT_LEAST) {
        edges.add(this == STARTS_WITH ? SortKeys.afterPrefix(key) : SortKeys.after(key, kind));
      }
    }
    Ranges ranges = new Ranges(column, edges);
    return negated != (this == BELOW || this == AT_MOST) ? ranges.complement() : ranges;
  }

  private static byte @Nullable [] keyOf(@Nullable Object value, ColumnType type) {
    return switch (type.kind()) {
      case BOOLEAN -> value instanceof Boolean flag ? SortKeys.of(flag ? 1 : 0) : null;
      case FLOAT -> value instanceof Float number ? SortKeys.ofFraction(number) : null;
      case DOUBLE -> value instanceof Double number ? SortKeys.ofFraction(number) : null;
      case DECIMAL, WIDE_DECIMAL ->
          value instanceof Decimal number ? keyOf(number.toJavaBigDecimal(), type.scale()) : null;
      case STRING -> value instanceof UTF8String text ? text.getBytes() : null;
      case BINARY -> value instanceof byte[] bytes ? bytes : null;
      default -> {
        boolean integral =
            value instanceof Long
                || value instanceof Integer
                || value instanceof Short
                || value instanceof Byte;
        yield integral && type.children().isEmpty() && value instanceof Number number
            ? SortKeys.of(number.longValue())
            : null;
      }
    };
  }

  /** A constant has no key if it has more places than the column, or nearly overflows a long. */
  private static byte @Nullable [] keyOf(BigDecimal number, int scale) {
    BigDecimal unscaled = number.scaleByPowerOfTen(scale).stripTrailingZeros();
    return unscaled.scale() <= 0 && unscaled.toBigInteger().bitLength() < Long.SIZE - 1
        ? SortKeys.of(unscaled.longValueExact())
        : null;
  }
}
