package dev.sheaf.internal.reflect;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds a supertype by name, for libraries that Sheaf does not depend on. */
public final class Supertypes {
  private Supertypes() {}

  /** The class itself, or a parent or interface of it, whose name passes the test. */
  public static @Nullable Class<?> named(@Nullable Class<?> type, Predicate<String> name) {
    if (type == null || name.test(type.getName())) {
      return type;
    }
    for (Class<?> parent : type.getInterfaces()) {
      Class<?> found = named(parent, name);
      if (found != null) {
        return found;
      }
    }
    return named(type.getSuperclass(), name);
  }
}
