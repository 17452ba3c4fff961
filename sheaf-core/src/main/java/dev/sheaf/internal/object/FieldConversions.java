package dev.sheaf.internal.object;

import static dev.sheaf.internal.plan.Kind.boxed;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fits a stored value to a field whose type has changed. Nothing is ever rounded. */
final class FieldConversions {
  static final Object IMPOSSIBLE = new Object();

  /**
   * The boxes that hold every value of a box. A long is not exact in a double, nor an int in a
   * float.
   */
  private static final Map<Class<?>, List<Class<?>>> WIDER =
      Map.of(
          Byte.class, List.of(Short.class, Integer.class, Long.class, Float.class, Double.class),
          Short.class, List.of(Integer.class, Long.class, Float.class, Double.class),
          Character.class, List.of(Integer.class, Long.class, Float.class, Double.class),
          Integer.class, List.of(Long.class, Double.class),
          Float.class, List.of(Double.class));

  private FieldConversions() {}

  static boolean alwaysFits(Class<?> stored, Class<?> declared) {
    return boxed(declared).isAssignableFrom(boxed(stored))
        || WIDER.getOrDefault(boxed(stored), List.of()).contains(boxed(declared));
  }

  /** Returns the value for the field, or {@link #IMPOSSIBLE}. */
  static @Nullable Object convert(@Nullable Object value, String storedType, StoredField target) {
    if (value == null) {
      return target.type.isPrimitive() ? IMPOSSIBLE : null;
    }
    Class<?> box = boxed(target.type);
    if (box.isInstance(value)) {
      boolean sameArguments = arguments(storedType).equals(arguments(target.plan.type()));
      return sameArguments || conforms(value, target.genericType) ? value : IMPOSSIBLE;
    }
    if (!alwaysFits(value.getClass(), box)) {
      return IMPOSSIBLE;
    }
    Number number = value instanceof Character c ? Integer.valueOf(c) : (Number) value;
    if (box == Short.class) {
      return number.shortValue();
    }
    if (box == Integer.class) {
      return number.intValue();
    }
    if (box == Long.class) {
      return number.longValue();
    }
    return box == Float.class ? (Object) number.floatValue() : (Object) number.doubleValue();
  }

  private static String arguments(String type) {
    return type.indexOf('<') < 0 ? "" : type.substring(type.indexOf('<'));
  }

  /** Erasure would let a list of integers into a list of strings, so the contents are checked. */
  private static boolean conforms(@Nullable Object value, Type type) {
    if (value == null || type instanceof TypeVariable) {
      return true;
    }
    if (type instanceof WildcardType wildcard) {
      return conforms(value, wildcard.getUpperBounds()[0]);
    }
    if (type instanceof GenericArrayType array) {
      return value instanceof Object[] elements
          && Stream.of(elements).allMatch(each -> conforms(each, array.getGenericComponentType()));
    }
    if (!(type instanceof ParameterizedType generic)) {
      return boxed((Class<?>) type).isInstance(value);
    }
    Type[] arguments = generic.getActualTypeArguments();
    if (!conforms(value, generic.getRawType())) {
      return false;
    }
    if (arguments.length == 1 && value instanceof Collection<?> elements) {
      return elements.stream().allMatch(each -> conforms(each, arguments[0]));
    }
    if (arguments.length == 1 && value instanceof Optional<?> optional) {
      return conforms(optional.orElse(null), arguments[0]);
    }
    if (arguments.length == 2 && value instanceof Map<?, ?> map) {
      return map.keySet().stream().allMatch(each -> conforms(each, arguments[0]))
          && map.values().stream().allMatch(each -> conforms(each, arguments[1]));
    }
    return Stream.of(arguments).allMatch(argument -> conforms(IMPOSSIBLE, argument));
  }
}
