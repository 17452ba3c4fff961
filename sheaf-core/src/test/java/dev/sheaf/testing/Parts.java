package dev.sheaf.testing;

import com.google.common.collect.ImmutableCollection;
import com.google.common.collect.ImmutableMap;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Lists what an object holds: a user's classes by field, a library's through its public API. */
final class Parts {
  record Part(Object name, Object value) {}

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> at = type; !isLibrary(at); at = at.getSuperclass()) {
            for (Field field : at.getDeclaredFields()) {
              if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                field.setAccessible(true);
                fields.add(field);
              }
            }
          }
          return fields;
        }
      };

  private Parts() {}

  static boolean isLibrary(Class<?> type) {
    return type.getModule().isNamed() || type.getName().startsWith("com.google.");
  }

  /** Whether only {@code equals} can tell what the object holds. */
  static boolean isOpaque(Object value) {
    return isLibrary(value.getClass())
        && value.getClass() != Object.class
        && !(value instanceof Object[]
            || value instanceof Collection
            || value instanceof Map
            || value instanceof Map.Entry
            || value instanceof Optional
            || value instanceof AtomicReference
            || value instanceof Throwable);
  }

  static List<Part> of(Object value) {
    List<Part> parts = new ArrayList<>();
    for (Field field : FIELDS.get(value.getClass())) {
      try {
        parts.add(new Part(field.getName(), field.get(value)));
      } catch (IllegalAccessException e) {
        throw new LinkageError(field.toString(), e);
      }
    }
    if (value instanceof Object[] array) {
      addAll(parts, Arrays.asList(array));
    } else if (value instanceof Collection<?> collection) {
      addAll(parts, inOrder(value, collection, element -> element));
    } else if (value instanceof Map<?, ?> map) {
      inOrder(value, map.entrySet(), Map.Entry::getKey).forEach(entry -> addEntry(parts, entry));
    } else if (value instanceof Map.Entry<?, ?> entry) {
      addEntry(parts, entry);
    } else if (value instanceof Optional<?> optional) {
      parts.add(new Part("value", optional.orElse(null)));
    } else if (value instanceof AtomicReference<?> reference) {
      parts.add(new Part("value", reference.get()));
    } else if (value instanceof Throwable throwable) {
      parts.add(new Part("message", throwable.getMessage()));
      parts.add(new Part("cause", throwable.getCause()));
      addAll(parts, Arrays.asList(throwable.getSuppressed()));
      addAll(parts, Arrays.asList(throwable.getStackTrace()));
    }
    return parts;
  }

  private static void addEntry(List<Part> parts, Map.Entry<?, ?> entry) {
    parts.add(new Part("key", entry.getKey()));
    parts.add(new Part("value", entry.getValue()));
  }

  private static void addAll(List<Part> parts, Collection<?> elements) {
    int index = 0;
    for (Object element : elements) {
      parts.add(new Part(index++, element));
    }
  }

  private static <T> Collection<T> inOrder(
      Object container, Collection<T> members, Function<T, Object> key) {
    if (hasDefinedOrder(container)) {
      return members;
    }
    return members.stream()
        .map(member -> new Ranked<>(rank(key.apply(member)), member))
        .sorted(Comparator.comparing(Ranked::rank))
        .map(Ranked::member)
        .toList();
  }

  private record Ranked<T>(String rank, T member) {}

  private static boolean hasDefinedOrder(Object container) {
    return container instanceof List
        || container instanceof LinkedHashSet
        || container instanceof LinkedHashMap
        || container instanceof SortedSet
        || container instanceof SortedMap
        || container instanceof ImmutableCollection
        || container instanceof ImmutableMap
        || (container instanceof Queue
            && !(container instanceof PriorityQueue || container instanceof PriorityBlockingQueue));
  }

  private static String rank(Object key) {
    if (key instanceof Identified identified) {
      return "#" + identified.id();
    }
    return key == null ? "" : key.getClass().getName() + key;
  }
}
