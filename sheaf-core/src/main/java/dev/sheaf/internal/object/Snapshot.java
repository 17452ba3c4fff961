package dev.sheaf.internal.object;

import dev.sheaf.internal.graph.Captures;
import dev.sheaf.internal.graph.ErrorContext;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An object's own state at one moment: its fields or elements, but nothing inside those. */
final class Snapshot {
  /**
   * The containers whose elements are compared. Others may be changed by other threads, or create
   * their elements on demand.
   */
  private static final Set<Class<?>> PLAIN_CONTAINERS =
      Set.of(
          ArrayList.class,
          LinkedList.class,
          ArrayDeque.class,
          HashSet.class,
          LinkedHashSet.class,
          TreeSet.class,
          HashMap.class,
          LinkedHashMap.class,
          TreeMap.class);

  /** How many objects {@link #unlessChanged} watches. */
  private static final int WATCHED = 64;

  private final Object object;
  private final boolean withTransients;
  private final List<@Nullable Object> state;

  Snapshot(Object object, boolean withTransients) {
    this.object = object;
    this.withTransients = withTransients;
    state = state();
  }

  /**
   * For an object whose write hook cannot run before the hooks around it have returned. Gives the
   * object, unless it or one of its nearest parts has changed by then.
   */
  static Supplier<Object> unlessChanged(Object object, Captures captures, ErrorContext site) {
    List<Snapshot> watched = new ArrayList<>(List.of(new Snapshot(object, false)));
    for (int i = 0; i < watched.size(); i++) {
      watched.get(i).state.stream()
          .filter(Objects::nonNull)
          .filter(part -> !(part instanceof Primitives) && !captures.isKnown(part))
          .limit(WATCHED - watched.size())
          .forEach(part -> watched.add(new Snapshot(part, false)));
    }
    return () -> {
      if (watched.stream().anyMatch(Snapshot::hasChanged)) {
        throw site.failure(
            object.getClass(),
            "is changed by a write hook, and hooks nest deeper here than the stack allows."
                + " Write it on a thread with a larger stack (-Xss)",
            null);
      }
      return object;
    };
  }

  boolean hasChanged() {
    List<@Nullable Object> now = state();
    return now.size() != state.size()
        || IntStream.range(0, now.size()).anyMatch(i -> !isSame(now.get(i), state.get(i)));
  }

  private static boolean isSame(@Nullable Object a, @Nullable Object b) {
    return a == b || (a instanceof Primitives && a.equals(b));
  }

  /** A box, or an array of primitives, to be compared by value. */
  private record Primitives(@Nullable Object value) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Primitives that && Objects.deepEquals(value, that.value);
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  private List<@Nullable Object> state() {
    List<@Nullable Object> values = new ArrayList<>();
    Class<?> type = object.getClass();
    if (object instanceof Object[] array) {
      values.addAll(Arrays.asList(array));
    } else if (type.isArray()) {
      int length = Array.getLength(object);
      Object copy = Array.newInstance(type.getComponentType(), length);
      System.arraycopy(object, 0, copy, 0, length);
      values.add(new Primitives(copy));
    } else if (PLAIN_CONTAINERS.contains(type) && object instanceof Collection<?> collection) {
      values.addAll(collection);
    } else if (object instanceof Map<?, ?> map && PLAIN_CONTAINERS.contains(type)) {
      values.addAll(map.keySet());
      values.addAll(map.values());
    } else {
      for (StoredField field : OpenFields.of(object)) {
        if (withTransients || !field.isTransient()) {
          Object value = field.get(object);
          values.add(field.type.isPrimitive() ? new Primitives(value) : value);
        }
      }
    }
    return values;
  }
}
