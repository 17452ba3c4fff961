package dev.sheaf.internal.cycle;

import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.reflect.JdkClasses;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts the values that {@code hashCode} would visit. A shared part is visited once for each way
 * to it, so a hundred nested sets can take longer than any process lives.
 */
final class HashCost {
  /** Only a path longer than this is checked for a cycle, which spares most keys a table. */
  private static final int UNCHECKED_DEPTH = 32;

  /** A part that takes more steps is walked only once. */
  private static final int REMEMBERED_STEPS = 64;

  private static final int BITS_PER_STEP = 256;

  private static final Pattern SCALA_PRODUCT =
      Pattern.compile("scala\\.(Tuple\\d+|Some|util\\.(Left|Right|Success))");

  /** Empty for a class that hashes by identity, or by code that Sheaf cannot see through. */
  private static final ClassCache<Optional<Opener>> OPENERS =
      new ClassCache<>(type -> Optional.ofNullable(openerOf(type)));

  private interface Opener {
    Iterator<?> parts(Object value);
  }

  private record Level(Object owner, Iterator<?> parts, long stepsBefore) {}

  private HashCost() {}

  /** The number of values that hashing a key visits, or some number above the limit. */
  static long of(@Nullable Object key, long limit) {
    if (key == null || OPENERS.get(key.getClass()).isEmpty()) {
      return ownSteps(key);
    }
    Deque<Level> path = new ArrayDeque<>();
    Set<Object> deep = Collections.newSetFromMap(new IdentityHashMap<>(0));
    IdentityHashMap<Object, Long> known = new IdentityHashMap<>(0);
    path.push(new Level(path, List.of(key).iterator(), 0));
    long steps = 0;
    try {
      while (!path.isEmpty() && steps <= limit) {
        Level level = path.getFirst();
        if (!level.parts.hasNext()) {
          if (path.size() > UNCHECKED_DEPTH) {
            deep.remove(level.owner);
          }
          if (steps - level.stepsBefore > REMEMBERED_STEPS) {
            known.put(level.owner, steps - level.stepsBefore);
          }
          path.pop();
          continue;
        }
        Object part = level.parts.next();
        steps += ownSteps(part);
        Opener opener = part == null ? null : OPENERS.get(part.getClass()).orElse(null);
        Long cost = opener == null || known.isEmpty() ? null : known.get(part);
        if (cost != null) {
          steps += cost;
        } else if (part != null && opener != null) {
          if (path.size() >= UNCHECKED_DEPTH && !deep.add(part)) {
            break; // Hashing ends here too, by overflowing the stack.
          }
          path.push(new Level(part, opener.parts(part), steps));
        }
      }
    } catch (RuntimeException ignored) {
      // A part of a cycle is unfinished, and hashing it fails at the same point.
    }
    return steps;
  }

  /** Unlike a string, a large number does not remember its hash. */
  private static int ownSteps(@Nullable Object value) {
    Object number = value instanceof BigDecimal decimal ? decimal.unscaledValue() : value;
    return number instanceof BigInteger integer ? 1 + integer.bitLength() / BITS_PER_STEP : 1;
  }

  private static @Nullable Opener openerOf(Class<?> type) {
    Method hashCode = method(type, "hashCode");
    if (hashCode == null || hashCode.getDeclaringClass() == Object.class) {
      return null;
    }
    if (type.isRecord()) { // The compiler's own method is final.
      return Modifier.isFinal(hashCode.getModifiers()) ? fieldsOf(type) : null;
    }
    if (SCALA_PRODUCT.matcher(type.getName()).matches()) {
      return fieldsOf(type);
    }
    if (JdkClasses.STRICT_SCALA_COLLECTION.matcher(type.getName()).matches()) {
      return scalaElementsOf(type);
    }
    Class<?> hasher = hashCode.getDeclaringClass();
    return hasher.getClassLoader() == null || hasher.getName().startsWith("com.google.common.")
        ? containerOpener(type)
        : null;
  }

  private static @Nullable Opener containerOpener(Class<?> type) {
    if (Collection.class.isAssignableFrom(type)) {
      return value -> ((Collection<?>) value).iterator();
    }
    if (Map.class.isAssignableFrom(type)) {
      return value -> ((Map<?, ?>) value).entrySet().iterator();
    }
    if (Map.Entry.class.isAssignableFrom(type)) {
      return value ->
          Arrays.asList(((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue())
              .iterator();
    }
    if (type == Optional.class) {
      return value -> Collections.singleton(((Optional<?>) value).orElse(null)).iterator();
    }
    // Guava's multimaps, containers and optionals hash as one of their views does.
    return Stream.of("asMap", "cellSet", "asSet")
        .map(name -> method(type, name))
        .filter(view -> view != null && view.trySetAccessible())
        .<Opener>map(view -> value -> List.of(call(view, value)).iterator())
        .findFirst()
        .orElse(null);
  }

  private static Opener fieldsOf(Class<?> type) {
    List<Field> fields =
        Stream.of(type.getDeclaredFields())
            .filter(
                field -> !Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive())
            .filter(Field::trySetAccessible)
            .toList();
    return value -> {
      List<@Nullable Object> parts = new ArrayList<>(fields.size());
      try {
        for (Field field : fields) {
          parts.add(field.get(value));
        }
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
      return parts.iterator();
    };
  }

  private static @Nullable Opener scalaElementsOf(Class<?> type) {
    Method iterator = method(type, "iterator");
    if (iterator == null) {
      return null;
    }
    Method hasNext = method(iterator.getReturnType(), "hasNext");
    Method next = method(iterator.getReturnType(), "next");
    if (hasNext == null || next == null) {
      return null;
    }
    return value -> {
      Object cursor = call(iterator, value);
      return new Iterator<Object>() {
        @Override
        public boolean hasNext() {
          return (Boolean) call(hasNext, cursor);
        }

        @Override
        public Object next() {
          return call(next, cursor);
        }
      };
    };
  }

  private static @Nullable Method method(Class<?> type, String name) {
    try {
      return type.getMethod(name);
    } catch (NoSuchMethodException e) {
      return null;
    }
  }

  private static Object call(Method method, Object target) {
    try {
      return method.invoke(target);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
