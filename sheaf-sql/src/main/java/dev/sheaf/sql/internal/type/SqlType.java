package dev.sheaf.sql.internal.type;

import dev.sheaf.sql.internal.function.Dates;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The type of an expression or column. It prints as SQL spells it. */
public sealed interface SqlType {
  /** The class that holds a value during evaluation. The interpreter holds its box. */
  default Class<?> representation() {
    return Object.class;
  }

  /** Turns a boxed representation into what users see. */
  default @Nullable Object toResult(@Nullable Object value) {
    return value;
  }

  /** Whether values can be compared, cast and returned. */
  default boolean isAtomic() {
    return false;
  }

  default boolean isIntegral() {
    return false;
  }

  default boolean isFloating() {
    return false;
  }

  default boolean isNumeric() {
    return isIntegral() || isFloating() || this instanceof Decimal;
  }

  /** The types without parameters. Numbers stand in order of width. */
  enum Scalar implements SqlType {
    /** The type of a bare NULL. */
    VOID(Object.class),
    BOOLEAN(boolean.class),
    TINYINT(byte.class),
    SMALLINT(short.class),
    INT(int.class),
    BIGINT(long.class),
    FLOAT(float.class),
    DOUBLE(double.class),
    STRING(String.class),
    /** Days since 1970. */
    DATE(int.class),
    /** Microseconds since 1970, in UTC. */
    TIMESTAMP(long.class),
    /**
     * Not a SQL type: a Java object that has yet to be converted, or a function's constant
     * argument.
     */
    OBJECT(Object.class);

    private final Class<?> representation;

    Scalar(Class<?> representation) {
      this.representation = representation;
    }

    @Override
    public Class<?> representation() {
      return representation;
    }

    @Override
    public @Nullable Object toResult(@Nullable Object value) {
      if (value != null && this == DATE) {
        return LocalDate.ofEpochDay((Integer) value);
      }
      return value != null && this == TIMESTAMP ? Dates.instant((Long) value) : value;
    }

    @Override
    public boolean isAtomic() {
      return this != OBJECT;
    }

    @Override
    public boolean isIntegral() {
      return this == TINYINT || this == SMALLINT || this == INT || this == BIGINT;
    }

    @Override
    public boolean isFloating() {
      return this == FLOAT || this == DOUBLE;
    }
  }

  /**
   * DECIMAL. A value is a {@link BigDecimal} that fits the type exactly but may have any scale.
   * Only a final result is given the type's scale: at 18 places most numbers would leave
   * BigDecimal's fast, 64-bit form.
   */
  record Decimal(int precision, int scale) implements SqlType {
    public static final int MAX_PRECISION = 38;

    /** What Spark makes of a {@code BigDecimal} field. */
    public static final Decimal DEFAULT = new Decimal(MAX_PRECISION, 18);

    /** The digits before the point. */
    public int range() {
      return precision - scale;
    }

    @Override
    public Class<?> representation() {
      return BigDecimal.class;
    }

    @Override
    public @Nullable Object toResult(@Nullable Object value) {
      return value == null ? null : ((BigDecimal) value).setScale(scale);
    }

    @Override
    public boolean isAtomic() {
      return true;
    }

    @Override
    public String toString() {
      return "DECIMAL(" + precision + "," + scale + ")";
    }
  }

  /** ARRAY. A value is a {@link java.util.Collection}, and the slot reads one of its elements. */
  record ArrayOf(Slot element) implements SqlType {
    @Override
    public String toString() {
      return "ARRAY<" + element.type() + ">";
    }
  }

  /** MAP. A value is a {@link java.util.Map}, and the slots read one of its keys or values. */
  record MapOf(Slot key, Slot value) implements SqlType {
    @Override
    public String toString() {
      return "MAP<" + key.type() + ", " + value.type() + ">";
    }
  }

  /** STRUCT. Its fields are found at first use, so a struct may hold itself. Equal by identity. */
  final class Struct implements SqlType {
    /** A field, whose slot reads it from the struct's value. */
    public record Field(String name, Slot slot) {}

    private final String name;
    private final Supplier<List<Field>> finder;
    private volatile @Nullable List<Field> fields;

    public Struct(String name, Supplier<List<Field>> finder) {
      this.name = name;
      this.finder = finder;
    }

    public String name() {
      return name;
    }

    public List<Field> fields() {
      List<Field> found = fields;
      if (found == null) {
        fields = found = List.copyOf(finder.get());
      }
      return found;
    }

    @Override
    public String toString() {
      return "STRUCT " + name;
    }
  }

  /**
   * What has no SQL type. It is refused only when an expression names it.
   *
   * @param reason completes "cannot be used, because ..."
   */
  record Unsupported(String reason) implements SqlType {
    @Override
    public String toString() {
      return "UNSUPPORTED";
    }
  }
}
