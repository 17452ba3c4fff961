package dev.sheaf.internal.object;

import dev.sheaf.internal.reflect.JdkClasses;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a class's supertypes and declared fields say of whether its objects form trees. */
final class TreeHints {
  /** Leads to the objects that a hook writes, which are like a collection's elements. */
  private static final String HOOK_STEP = "[]";

  /** The application's types that the class is. */
  final Set<Class<?>> family = new HashSet<>();

  private final Class<?> type;

  /** The steps to those fields that can hold the class itself, directly or as an element. */
  private final Set<String> openSteps = new HashSet<>();

  TreeHints(ClassInfo layout) {
    type = layout.type;
    addFamily(type);
    if (layout.hasWriteHooks()) {
      openSteps.add(HOOK_STEP);
    }
    for (StoredField member : layout.members) {
      String step = "." + member.plan.name();
      noteDeclared(step, member.type);
      noteDeclared(step, member.genericType);
    }
  }

  int openness(String step) {
    if (!openSteps.contains(step)) {
      return 0;
    }
    return step.equals(HOOK_STEP) || JdkClasses.isLibrary(type.getName()) ? 1 : 2;
  }

  boolean isOpen() {
    return !openSteps.isEmpty();
  }

  /** Spark's rows nest by a schema, so its SQL types count only where a field declares them. */
  private void addFamily(@Nullable Class<?> supertype) {
    if (supertype != null
        && !isPlatform(supertype)
        && !supertype.getName().contains(".spark.sql.")
        && family.add(supertype)) {
      addFamily(supertype.getSuperclass());
      List.of(supertype.getInterfaces()).forEach(this::addFamily);
    }
  }

  private static boolean isPlatform(Class<?> type) {
    return JdkClasses.isJdk(type) || type.getName().startsWith("scala.");
  }

  private void noteDeclared(String step, Type declared) {
    if (declared instanceof ParameterizedType generic) {
      noteDeclared(step, generic.getRawType());
      for (Type argument : generic.getActualTypeArguments()) {
        noteDeclared(step, argument);
      }
    } else if (declared instanceof GenericArrayType array) {
      noteDeclared(step, array.getGenericComponentType());
    } else if (declared instanceof WildcardType wildcard) {
      noteDeclared(step, wildcard.getUpperBounds()[0]);
    } else if (declared instanceof TypeVariable<?>) {
      openSteps.add(step);
    } else if (declared instanceof Class<?> array && array.isArray()) {
      noteDeclared(step, array.getComponentType());
    } else if (declared instanceof Class<?> plain && plain.isAssignableFrom(type)) {
      openSteps.add(step);
      if (!isPlatform(plain)) {
        family.add(plain);
      }
    }
  }
}
