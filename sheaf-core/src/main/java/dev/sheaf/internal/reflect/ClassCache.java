package dev.sheaf.internal.reflect;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Remembers a value per class without keeping any loader alive. The value lives with the class or
 * with Sheaf, whichever can be unloaded first.
 */
public final class ClassCache<V> {
  private final Function<Class<?>, V> compute;
  private final Map<Class<?>, V> withSheaf = new ConcurrentHashMap<>();
  private final ClassValue<V> withClass;

  public ClassCache(Function<Class<?>, V> compute) {
    this.compute = compute;
    this.withClass =
        new ClassValue<>() {
          @Override
          protected V computeValue(Class<?> type) {
            return compute.apply(type);
          }
        };
  }

  public V get(Class<?> type) {
    V value = withSheaf.get(type);
    if (value != null) {
      return value;
    }
    if (!outlivesSheaf(type)) {
      return withClass.get(type);
    }
    value = compute.apply(type); // Not under the map's lock: it may run a static initialiser.
    V earlier = withSheaf.putIfAbsent(type, value);
    return earlier != null ? earlier : value;
  }

  private static boolean outlivesSheaf(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    ClassLoader at = ClassCache.class.getClassLoader();
    while (at != null && at != loader) {
      at = at.getParent();
    }
    return at == loader && !type.isHidden();
  }
}
