package dev.sheaf.internal.codec;

import java.util.Arrays;
import java.util.Collection;
import java.util.Hashtable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes collections and maps apart into arrays. */
final class Parts {
  private Parts() {}

  static @Nullable Object[] of(@Nullable Object... parts) {
    return parts;
  }

  /** The elements, or the keys and values by turns, after {@code heads} empty slots. */
  static @Nullable Object[] entries(Object container, int heads) {
    return container instanceof Map<?, ?> map
        ? ofMap(map, heads)
        : ofCollection((Collection<?>) container, heads);
  }

  static @Nullable Object[] ofCollection(Collection<?> collection, int heads) {
    Object[] elements = collection.toArray();
    if (heads == 0) {
      return elements;
    }
    Object[] parts = new Object[heads + elements.length];
    System.arraycopy(elements, 0, parts, heads, elements.length);
    return parts;
  }

  static @Nullable Object[] ofMap(Map<?, ?> map, int heads) {
    if (map instanceof Hashtable) {
      synchronized (map) {
        return ofEntries(map, heads);
      }
    }
    return ofEntries(map, heads);
  }

  private static @Nullable Object[] ofEntries(Map<?, ?> map, int heads) {
    @Nullable Object[] parts = new Object[heads + 2 * map.size()];
    int count = heads;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (count == parts.length) { // A concurrent map may grow or shrink meanwhile.
        parts = Arrays.copyOf(parts, 2 * count + 2);
      }
      parts[count++] = entry.getKey();
      parts[count++] = entry.getValue();
    }
    return count == parts.length ? parts : Arrays.copyOf(parts, count);
  }
}
