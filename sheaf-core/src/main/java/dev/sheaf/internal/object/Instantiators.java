package dev.sheaf.internal.object;

import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways to make an instance before its fields are set. Each handle is {@code () Object}. */
final class Instantiators {
  private Instantiators() {}

  /** Java's rule: only the nearest ancestor that is not Serializable runs its constructor. */
  static @Nullable MethodHandle byAncestor(Class<?> type) {
    Class<?> ancestor = type;
    while (Serializable.class.isAssignableFrom(ancestor)) {
      ancestor = ancestor.getSuperclass();
    }
    return ReflectionFactories.creator(type, ancestor);
  }

  /** The class's own no-argument constructor, if it has one. */
  static @Nullable MethodHandle byConstructor(Class<?> type) {
    Constructor<?> constructor =
        Stream.of(type.getDeclaredConstructors())
            .filter(each -> each.getParameterCount() == 0 && each.trySetAccessible())
            .findAny()
            .orElse(null);
    if (constructor == null) {
      return null;
    }
    try {
      return MethodHandles.lookup()
          .unreflectConstructor(constructor)
          .asType(MethodType.methodType(Object.class));
    } catch (IllegalAccessException e) {
      throw new LinkageError(constructor + " was accessible", e);
    }
  }

  /** Kryo's rule: the class's no-argument constructor if it has one, otherwise none. */
  static MethodHandle likeKryo(Class<?> type) {
    MethodHandle constructor = byConstructor(type);
    return constructor != null ? constructor : bare(type);
  }

  static MethodHandle bare(Class<?> type) {
    return Objects.requireNonNull(ReflectionFactories.creator(type, Object.class));
  }
}
