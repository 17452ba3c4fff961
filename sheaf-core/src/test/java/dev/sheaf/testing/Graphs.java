package dev.sheaf.testing;

import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares two object graphs for classes, values, order and sharing, without recursion. */
public final class Graphs {
  private static final Set<Class<?>> LEAVES =
      Set.of(
          String.class,
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          BigDecimal.class,
          BigInteger.class,
          UUID.class,
          Class.class,
          StackTraceElement.class);

  private record Pair(Object original, Object copy, Pair parent, Object step) {}

  private final Deque<Pair> pending = new ArrayDeque<>();
  private final IdentityHashMap<Object, Object> copyOf = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Object> originalOf = new IdentityHashMap<>();

  private Graphs() {}

  public static void assertIsomorphic(Object original, Object copy) {
    var graphs = new Graphs();
    graphs.pending.push(new Pair(original, copy, null, "root"));
    while (!graphs.pending.isEmpty()) {
      graphs.compare(graphs.pending.pop());
    }
  }

  private void compare(Pair pair) {
    Object original = pair.original;
    Object copy = pair.copy;
    if (original == null || copy == null) {
      require(original == copy, pair, "only one is null");
      return;
    }
    require(
        original.getClass() == copy.getClass() || nameable(original) == nameable(copy),
        pair,
        "the class differs");
    if (isLeaf(original)) {
      require(bits(original).equals(bits(copy)), pair, "the value differs");
    } else if (original instanceof Optional || isFirstVisit(pair)) {
      compareInsides(pair);
    }
  }

  private boolean isFirstVisit(Pair pair) {
    Object knownCopy = copyOf.put(pair.original, pair.copy);
    Object knownOriginal = originalOf.put(pair.copy, pair.original);
    require(knownCopy == null || knownCopy == pair.copy, pair, "one object became two");
    require(knownOriginal == null || knownOriginal == pair.original, pair, "two became one");
    return knownCopy == null;
  }

  private void compareInsides(Pair pair) {
    Class<?> type = pair.original.getClass();
    if (type.isArray() && type.getComponentType().isPrimitive()) {
      require(Objects.deepEquals(bits(pair.original), bits(pair.copy)), pair, "elements differ");
      return;
    }
    if (Parts.isOpaque(pair.original)) {
      require(pair.original.equals(pair.copy), pair, "the value differs");
      return;
    }
    require(findsItsKeys(pair.copy), pair, "a lookup misses one of the copy's own keys");
    List<Parts.Part> originals = Parts.of(pair.original);
    List<Parts.Part> copies = Parts.of(pair.copy);
    if (originals.size() != copies.size()) {
      require(false, pair, originals.size() + " parts became " + copies.size());
    }
    for (int i = 0; i < originals.size(); i++) {
      Parts.Part part = originals.get(i);
      pending.push(new Pair(part.value(), copies.get(i).value(), pair, part.name()));
    }
  }

  private static boolean findsItsKeys(Object copy) {
    if (copy instanceof Map<?, ?> map) {
      return map.keySet().stream().allMatch(map::containsKey);
    }
    return !(copy instanceof Set<?> set) || set.stream().allMatch(set::contains);
  }

  private static boolean isLeaf(Object value) {
    return LEAVES.contains(value.getClass())
        || value instanceof Enum
        || value.getClass().getPackageName().equals("java.time");
  }

  /** A library may swap one of its private classes for another; a user's class must stay. */
  private static Class<?> nameable(Object value) {
    Class<?> type = value.getClass();
    while (Parts.isLibrary(type) && !type.isArray() && !Modifier.isPublic(type.getModifiers())) {
      type = type.getSuperclass();
    }
    if (!Parts.isLibrary(type)
        || !type.getName().matches("java\\.(lang\\.Object|util\\.Abstract.*)")) {
      return type;
    }
    return Stream.<Class<?>>of(List.class, Set.class, Map.class)
        .filter(kind -> kind.isInstance(value))
        .findFirst()
        .orElse(Object.class);
  }

  /** Floating-point equality takes all NaNs for one. */
  private static Object bits(Object value) {
    if (value instanceof Double number) {
      return Double.doubleToRawLongBits(number);
    } else if (value instanceof Float number) {
      return Float.floatToRawIntBits(number);
    } else if (value instanceof double[] array) {
      return Arrays.stream(array).mapToLong(Double::doubleToRawLongBits).toArray();
    } else if (value instanceof float[] array) {
      return IntStream.range(0, array.length).map(i -> Float.floatToRawIntBits(array[i])).toArray();
    }
    return value;
  }

  private static void require(boolean holds, Pair pair, String problem) {
    if (holds) {
      return;
    }
    Deque<String> path = new ArrayDeque<>();
    for (Pair at = pair; at != null && path.size() < 12; at = at.parent) {
      path.push(String.valueOf(at.step));
    }
    throw new AssertionError(
        "%s at %s: wrote %s, read %s"
            .formatted(problem, String.join("/", path), show(pair.original), show(pair.copy)));
  }

  /** Never calls {@code toString} on something that may be cyclic. */
  private static String show(Object value) {
    if (value == null) {
      return "null";
    }
    String type = value.getClass().getTypeName();
    return isLeaf(value) || Parts.isOpaque(value) ? "%s %.80s".formatted(type, value) : type;
  }
}
