package dev.sheaf.internal.reflect;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the declarations of a class's fields say, before any instance is seen. */
public final class DeclaredFields {
  private DeclaredFields() {}

  /** Whether a field is part of what is written of its object. */
  public static boolean isStored(Field field) {
    return (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0;
  }

  /** The instance fields of a class and of its ancestors, up to the first that is the JDK's. */
  public static List<Field> of(Class<?> type) {
    return JdkClasses.ownClasses(type)
        .flatMap(at -> Stream.of(at.getDeclaredFields()))
        .filter(field -> !Modifier.isStatic(field.getModifiers()))
        .toList();
  }

  public static boolean anyTransient(Class<?> type) {
    return !of(type).stream().allMatch(DeclaredFields::isStored);
  }

  /**
   * Whether the declared types of a class's stored fields reach a type that Sheaf may refuse, as
   * those of Hadoop's {@code Configuration} do.
   */
  public static boolean leadToRefusal(Class<?> type) {
    return leadToRefusal(type, new HashSet<>());
  }

  private static boolean leadToRefusal(Class<?> owner, Set<Class<?>> seen) {
    return of(owner).stream()
        .anyMatch(field -> isStored(field) && mayBeRefused(field.getType(), seen));
  }

  private static boolean mayBeRefused(Class<?> type, Set<Class<?>> seen) {
    if (type.isArray()) {
      return mayBeRefused(type.getComponentType(), seen);
    }
    if (JdkClasses.isJdk(type)) {
      boolean concrete = !Modifier.isAbstract(type.getModifiers()) && type != Object.class;
      return JdkClasses.isLive(type) || (concrete && !Serializable.class.isAssignableFrom(type));
    }
    return seen.add(type) && (JdkClasses.isTiedToProcess(type) || leadToRefusal(type, seen));
  }
}
