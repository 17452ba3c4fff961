package dev.sheaf.sql.internal.stored;

import static dev.sheaf.sql.internal.function.Trait.NULLABLE;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.internal.plan.StoredObject.Shape;
import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.function.Is;
import dev.sheaf.sql.internal.object.Steps;
import dev.sheaf.sql.internal.type.Conversions;
import dev.sheaf.sql.internal.type.JavaLeaves;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType;
import java.math.BigDecimal;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The steps that lead through what a class-free reader returns. A scan knows them by their names:
 * each starts with {@code stored}, unless it takes a field.
 */
public final class StoredValues {
  /** Only a wrapper that holds itself is deeper. */
  private static final int MAX_WRAPPERS = 64;

  private StoredValues() {}

  /** What a wrapper, an option or an enum's constant stands for. */
  @Is({TOTAL, NULLABLE})
  public static @Nullable Object storedContent(@Nullable Object value) {
    for (int i = 0; i < MAX_WRAPPERS; i++) {
      if (!(value instanceof StoredObject object) || object.shape() != Shape.ALIAS) {
        break;
      }
      value = object.parts().get(0);
    }
    return value;
  }

  /** NULL in a class, or a version of one, that lacks the field. */
  public static @Nullable Object field(String name, Object holder) {
    if (!(holder instanceof StoredObject object)) {
      return null;
    }
    int index = object.names().lastIndexOf(name);
    return index < 0 ? null : object.parts().get(index);
  }

  /** A field of a class whose hook may have written something else in place of its fields. */
  public static @Nullable Object hookedField(String name, Object holder, String column) {
    if (holder instanceof StoredObject object
        && !object.names().contains(name)
        && object.names().contains(StoredObject.WRITTEN)) {
      throw new ExpressionException(
          "Column %s needs the class %s, whose writeObject stores it in a form of its own"
              .formatted(column, object.className()));
    }
    return field(name, holder);
  }

  @Is(TOTAL)
  public static Object storedElements(Object value) {
    return value instanceof StoredObject object ? object.parts() : Steps.arrayElements(value);
  }

  @Is(TOTAL)
  public static Object storedEntries(Object value) {
    return new Entries(((StoredObject) value).parts());
  }

  /** A value of one of several classes, as the one SQL type that holds them all exactly. */
  public static @Nullable Object widen(SqlType type, Object stored, String column) {
    Slot own = JavaLeaves.of(stored.getClass().getName());
    Object value = own == null ? stored : own.read(stored, column);
    if (value == null || (own != null && own.type().equals(type))) {
      return value;
    }
    Number number = Conversions.expect(Number.class, value, column);
    if (!(type instanceof SqlType.Scalar scalar)) {
      return Conversions.decimal(
          number instanceof BigDecimal ? number : BigDecimal.valueOf(number.longValue()), column);
    }
    return switch (scalar) {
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
