package dev.sheaf.sql.internal.function;

import static dev.sheaf.sql.internal.function.Trait.CHEAP;
import static dev.sheaf.sql.internal.function.Trait.NULLABLE;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import dev.sheaf.sql.ExpressionException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The functions of arrays and maps, whose elements are still Java objects. */
public final class CollectionFunctions {
  /** Converts an element or key to the boxed representation of the value that is searched for. */
  public interface Keys {
    @Nullable Object read(Object element);

    /** Whether the conversion is the identity, and Java's {@code equals} agrees with SQL's. */
    boolean plain();
  }

  private static final Class<?> IMMUTABLE_MAP = Map.of().getClass();

  private CollectionFunctions() {}

  @Traits({TOTAL, CHEAP})
  public static int size(Object container) {
    return container instanceof Collection<?> array ? array.size() : ((Map<?, ?>) container).size();
  }

  /** {@code array[index]}, which counts from 0. */
  @Traits({NULLABLE, CHEAP})
  public static @Nullable Object element(Collection<?> array, int index) {
    if (index < 0 || index >= array.size()) {
      throw outside(array, index);
    }
    return get(array, index);
  }

  /** Counts from 1, or back from -1. */
  @Traits({NULLABLE, CHEAP})
  public static @Nullable Object elementAt(Collection<?> array, int position) {
    if (Math.abs((long) position) > array.size()) {
      throw outside(array, position);
    }
    return tryElementAt(array, position);
  }

  @Traits({NULLABLE, CHEAP})
  public static @Nullable Object tryElementAt(Collection<?> array, int position) {
    if (position == 0) {
      throw new ExpressionException(
          "element_at counts from 1, or back from -1: there is no element 0");
    }
    int index = position > 0 ? position - 1 : array.size() + position;
    return index >= 0 && index < array.size() ? get(array, index) : null;
  }

  private static @Nullable Object get(Collection<?> array, int index) {
    return array instanceof List<?> list ? list.get(index) : array.toArray()[index];
  }

  private static ExpressionException outside(Collection<?> array, int index) {
    return new ExpressionException(
        "Index "
            + index
            + " is outside an array of "
            + array.size()
            + " elements. try_element_at gives NULL there");
  }

  /** NULL if the value is not found and some element is NULL. */
  @Traits(NULLABLE)
  public static @Nullable Boolean arrayContains(Collection<?> array, Object value, Keys keys) {
    boolean sawNull = false;
    for (Object element : array) {
      Object candidate = read(element, value, keys);
      if (candidate == null) {
        sawNull = true;
      } else if (equal(candidate, value)) {
        return true;
      }
    }
    return sawNull ? null : false;
  }

  @Traits(NULLABLE)
  public static @Nullable Object valueOf(Map<?, ?> map, Object key, Keys keys) {
    if (keys.plain() && isHashed(map)) {
      return map.get(key);
    }
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Object candidate = read(entry.getKey(), key, keys);
      if (candidate != null && equal(candidate, key)) {
        return entry.getValue();
      }
    }
    return null;
  }

  public static boolean containsKey(Map<?, ?> map, Object key, Keys keys) {
    return (keys.plain() && isHashed(map))
        ? map.containsKey(key)
        : Objects.equals(arrayContains(map.keySet(), key, keys), true);
  }

  /** Whether a map looks keys up by {@code equals}, and a look-up does not reorder it. */
  private static boolean isHashed(Map<?, ?> map) {
    Class<?> type = map.getClass();
    return type == HashMap.class || type == ConcurrentHashMap.class || type == IMMUTABLE_MAP;
  }

  private static @Nullable Object read(@Nullable Object element, Object wanted, Keys keys) {
    return element == null || (keys.plain() && element.getClass() == wanted.getClass())
        ? element
        : keys.read(element);
  }

  private static boolean equal(Object a, Object b) {
    return a instanceof String ? a.equals(b) : Ordering.compareBoxed(a, b) == 0;
  }
}
