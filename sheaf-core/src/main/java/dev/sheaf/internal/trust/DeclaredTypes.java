package dev.sheaf.internal.trust;

import dev.sheaf.internal.reflect.DeclaredFields;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;

/**
 * The classes that are trusted because of the expected class: the types that its fields declare,
 * and their packages.
 */
final class DeclaredTypes {
  private final Set<Class<?>> classes = new HashSet<>();
  private final Set<String> packages = new HashSet<>();

  DeclaredTypes(Class<?> expected) {
    while (expected.isArray()) {
      expected = expected.getComponentType();
    }
    vouchFor(expected);
    Set<Type> seen = new HashSet<>();
    Queue<Type> queue = new ArrayDeque<>(Set.of(expected));
    for (Type type = queue.poll(); type != null; type = queue.poll()) {
      if (seen.add(type)) {
        try {
          visit(type, queue);
        } catch (TypeNotPresentException | NoClassDefFoundError ignored) {
          // A class that is missing here cannot be built either.
        }
      }
    }
  }

  boolean admits(Class<?> type) {
    if (classes.contains(type)) {
      return true;
    }
    String name = type.getPackageName();
    return !LibraryTypes.isLibrary(type)
        && !LibraryTypes.isBesidePlainValues(type)
        && packages.stream().anyMatch(open -> name.equals(open) || name.startsWith(open + "."));
  }

  private void vouchFor(Class<?> type) {
    classes.add(type);
    if (!LibraryTypes.isLibrary(type)) {
      packages.add(type.getPackageName());
    }
  }

  private void visit(Type type, Queue<Type> queue) {
    if (type instanceof ParameterizedType generic) {
      queue.add(generic.getRawType());
      Collections.addAll(queue, generic.getActualTypeArguments());
    } else if (type instanceof GenericArrayType array) {
      queue.add(array.getGenericComponentType());
    } else if (type instanceof WildcardType wildcard) {
      Collections.addAll(queue, wildcard.getUpperBounds());
    } else if (type instanceof TypeVariable<?> variable) {
      Collections.addAll(queue, variable.getBounds());
    } else if (type instanceof Class<?> array && array.isArray()) {
      queue.add(array.getComponentType());
    } else if (type instanceof Class<?> plain) {
      visitClass(plain, queue);
    }
  }

  private void visitClass(Class<?> type, Queue<Type> queue) {
    if (!Modifier.isAbstract(type.getModifiers()) || type.isEnum()) {
      vouchFor(type);
    }
    for (Class<?> at = type; at != null && !LibraryTypes.isLibrary(at); at = at.getSuperclass()) {
      if (at.getGenericSuperclass() instanceof ParameterizedType parent) {
        Collections.addAll(queue, parent.getActualTypeArguments());
      }
      for (Field field : at.getDeclaredFields()) {
        if (DeclaredFields.isStored(field)) {
          queue.add(field.getGenericType());
        }
      }
    }
    if (type.isSealed() && !LibraryTypes.isLibrary(type)) {
      Collections.addAll(queue, type.getPermittedSubclasses());
    }
  }
}
