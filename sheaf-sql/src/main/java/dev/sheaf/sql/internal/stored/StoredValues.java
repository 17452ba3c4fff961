package dev.sheaf.sql.internal.stored;

import static dev.sheaf.sql.internal.function.Trait.NULLABLE;
import static dev.sheaf.sql.internal.function.Trait.STEP;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.internal.plan.StoredObject.Shape;
import dev.sheaf.internal.plan.StoredRows;
import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.function.Decimals;
import dev.sheaf.sql.internal.function.SqlFunction;
import dev.sheaf.sql.internal.function.Traits;
import dev.sheaf.sql.internal.type.JavaConversions;
import dev.sheaf.sql.internal.type.JavaLeaves;
import dev.sheaf.sql.internal.type.LegacyTimes;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The steps that lead through what a class-free reader returns. */
@Traits(STEP)
public final class StoredValues {
  /** Only a wrapper that holds itself is deeper. */
  private static final int MAX_WRAPPERS = 64;

  private StoredValues() {}

  static SqlFunction step(String name) {
    return SqlFunction.of(StoredValues.class, name);
  }

  /** What a wrapper, an option or an enum's constant stands for. */
  @Traits({TOTAL, NULLABLE})
  public static @Nullable Object content(@Nullable Object value) {
    for (int i = 0; i < MAX_WRAPPERS; i++) {
      if (!(value instanceof StoredObject object) || object.shape() != Shape.ALIAS) {
        break;
      }
      value = object.parts().get(0);
      if (value instanceof byte[] text && object.className().equals(Held.AVRO_TEXT)) {
        return new String(text, StandardCharsets.UTF_8);
      }
    }
    return value;
  }

  /** NULL in a class, or a version of one, that lacks the field. */
  public static @Nullable Object field(String name, Object holder) {
    return holder instanceof StoredObject object ? object.part(name) : null;
  }

  /** A field that no record of the file has. */
  @Traits({TOTAL, NULLABLE})
  public static @Nullable Object nothing(Object holder) {
    return null;
  }

  /** A field of a row, or of a class whose hook may have written something else in its place. */
  public static @Nullable Object unsureField(String name, Object holder, String column) {
    if (!(holder instanceof StoredObject object)) {
      throw misfit(column, holder, "an object");
    } else if (StoredRows.isUnnamed(object)) {
      throw new ExpressionException(
          "Column %s lies in a Row that has no schema, or one that does not match its values"
              .formatted(column));
    }
    Object value = object.part(name);
    if (value == null
        && !object.names().contains(name)
        && object.names().contains(StoredObject.WRITTEN)) {
      throw new ExpressionException(
          "Column %s needs the class %s, whose writeObject stores it in a form of its own"
              .formatted(column, object.className()));
    }
    return value;
  }

  /** A Scala {@code object}'s own name. */
  @Traits(TOTAL)
  public static String objectName(Object value) {
    String name = StoredObject.classNameOf(value);
    int end = name.endsWith("$") ? name.length() - 1 : name.length();
    return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$', end - 1)) + 1, end);
  }

  @Traits(TOTAL)
  public static String className(Object value) {
    return StoredObject.classNameOf(value);
  }

  /** The object, if its hook wrote more than its fields. */
  @Traits({TOTAL, NULLABLE})
  public static @Nullable Object written(Object value) {
    return value instanceof StoredObject object && object.names().contains(StoredObject.WRITTEN)
        ? value
        : null;
  }

  /** Only marks a column, for {@link StoredSchema#isLocalTime}. */
  @Traits(TOTAL)
  public static Object localTime(Object value) {
    return value;
  }

  /** The day that a {@code java.sql.Date} showed in its writer's zone. */
  @Traits(TOTAL)
  public static Object writtenDay(TimeZone zone, Object value) {
    return value instanceof java.sql.Date date ? LegacyTimes.day(date, zone) : value;
  }

  /** A decimal of the type that its row declares. */
  public static BigDecimal decimal(SqlType.Decimal type, Object value, String column) {
    return JavaConversions.fit(
        JavaConversions.expect(BigDecimal.class, value, column), type, column);
  }

  /** NULL for a number that is too large for its type, as in Spark outside ANSI mode. */
  @Traits({TOTAL, NULLABLE})
  public static @Nullable Object nullOnOverflow(SqlType.Decimal type, Object value) {
    Object number = value instanceof BigInteger whole ? new BigDecimal(whole) : value;
    return number instanceof BigDecimal decimal
            && !Decimals.hasRange(Decimals.round(decimal, type.scale()), type.range())
        ? null
        : value;
  }

  /** Checks what a row declares to be an array. */
  public static Object asArray(Object value, String column) {
    if (value instanceof StoredObject object
        ? object.shape() != Shape.ELEMENTS
        : !value.getClass().isArray()) {
      throw misfit(column, value, "an array that can be read without its class");
    }
    return value;
  }

  /** Checks what a row declares to be a map. */
  public static Object asMap(Object value, String column) {
    if (!(value instanceof StoredObject object) || object.shape() != Shape.ENTRIES) {
      throw misfit(column, value, "a map that can be read without its class");
    }
    return value;
  }

  private static ExpressionException misfit(String column, Object value, String expected) {
    return new ExpressionException(
        "Column %s holds a %s where %s is expected"
            .formatted(column, StoredObject.classNameOf(value), expected));
  }

  @Traits(TOTAL)
  public static Object elements(Object value) {
    return value instanceof StoredObject object
        ? object.parts()
        : JavaConversions.arrayElements(value);
  }

  @Traits(TOTAL)
  public static Object entries(Object value) {
    return new Entries(((StoredObject) value).parts());
  }

  /** A value of one of several classes, as the one SQL type that holds them all exactly. */
  @Traits(NULLABLE)
  public static @Nullable Object widen(SqlType type, Object stored, String column) {
    Slot own = JavaLeaves.of(stored.getClass().getName());
    if (own == null || own.type().isNumeric() != type.isNumeric()) { // A row's schema may be false.
      throw misfit(column, stored, type.toString());
    }
    Object value = own.read(stored, column);
    if (value == null || own.type().equals(type)) {
      return value;
    }
    Number number = JavaConversions.expect(Number.class, value, column);
    if (type instanceof SqlType.Decimal decimal) {
      return decimal(
          decimal,
          number instanceof BigDecimal ? number : BigDecimal.valueOf(number.longValue()),
          column);
    }
    return switch ((SqlType.Scalar) type) {
      case SMALLINT -> number.shortValue();
      case INT -> number.intValue();
      case BIGINT -> number.longValue();
      case FLOAT -> number.floatValue();
      default -> number.doubleValue();
    };
  }

  /** Keys and values by turns. It never hashes a key, whose class is not at hand. */
  private static final class Entries extends AbstractMap<@Nullable Object, @Nullable Object> {
    private final List<@Nullable Object> parts;

    Entries(List<@Nullable Object> parts) {
      this.parts = parts;
    }

    @Override
    public Set<Map.Entry<@Nullable Object, @Nullable Object>> entrySet() {
      return new AbstractSet<>() {
        @Override
        public int size() {
          return parts.size() / 2;
        }

        @Override
        public Iterator<Map.Entry<@Nullable Object, @Nullable Object>> iterator() {
          return IntStream.range(0, size()).mapToObj(Entries.this::entry).iterator();
        }
      };
    }

    private Map.Entry<@Nullable Object, @Nullable Object> entry(int index) {
      return new SimpleImmutableEntry<>(parts.get(2 * index), parts.get(2 * index + 1));
    }
  }
}
