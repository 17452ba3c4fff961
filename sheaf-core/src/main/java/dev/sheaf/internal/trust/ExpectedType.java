package dev.sheaf.internal.trust;

import dev.sheaf.GenericType;
import dev.sheaf.SheafException;
import dev.sheaf.internal.plan.Kind;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that a record has the class that its reader expects. */
public final class ExpectedType {
  private ExpectedType() {}

  /** The class that a record of a generic type must have. */
  @SuppressWarnings("unchecked")
  public static <T> Class<T> classOf(GenericType<T> type) {
    return (Class<T>) erasure(type.type());
  }

  private static Class<?> erasure(Type type) {
    if (type instanceof ParameterizedType generic) {
      return erasure(generic.getRawType());
    } else if (type instanceof GenericArrayType array) {
      return erasure(array.getGenericComponentType()).arrayType();
    } else if (type instanceof TypeVariable<?> variable) {
      return erasure(variable.getBounds()[0]);
    }
    return (Class<?>) type;
  }

  /** All the classes that a type names, its arguments included. */
  static Stream<Class<?>> classesIn(Type type) {
    if (type instanceof ParameterizedType generic) {
      return Stream.concat(
              Stream.of(generic.getRawType()), Stream.of(generic.getActualTypeArguments()))
          .flatMap(ExpectedType::classesIn);
    } else if (type instanceof GenericArrayType array) {
      return classesIn(array.getGenericComponentType());
    } else if (type instanceof WildcardType wildcard) {
      return classesIn(wildcard.getUpperBounds()[0]);
    }
    return Stream.of(erasure(type));
  }

  /** The most specific loader among those of a type's classes, which can see the most classes. */
  public static @Nullable ClassLoader loaderOf(Type type) {
    if (type instanceof Class<?> plain) {
      return plain.getClassLoader();
    }
    return classesIn(type)
        .max(Comparator.comparingLong(ExpectedType::loaderDepth))
        .orElseThrow()
        .getClassLoader();
  }

  private static long loaderDepth(Class<?> type) {
    return Stream.iterate(type.getClassLoader(), Objects::nonNull, ClassLoader::getParent).count();
  }

  /** Returns the value if it is null or of the type. A primitive type stands for its box. */
  @SuppressWarnings({"unchecked", "NullAway"}) // Null comes back only to those who wrote it.
  public static <T> T cast(@Nullable Object value, Class<T> type) {
    if (value == null || type.isInstance(value) || Kind.boxed(type).isInstance(value)) {
      return (T) value;
    }
    throw new SheafException(
        "Expected " + type.getTypeName() + ", but the record is " + value.getClass().getTypeName(),
        null);
  }
}
