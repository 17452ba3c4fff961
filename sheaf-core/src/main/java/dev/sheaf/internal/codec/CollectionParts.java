package dev.sheaf.internal.codec;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Takes collections and maps apart into arrays. */
final class CollectionParts {
  private CollectionParts() {}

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
    if (map instanceof HashMap<?, ?> common) { // With calls that the JIT can follow.
      Entries entries = new Entries(heads, common.size());
      common.forEach(entries);
      return entries.parts();
    }
    Entries entries = new Entries(heads, map.size());
    map.forEach(entries);
    return entries.parts();
  }

  private static final class Entries implements BiConsumer<@Nullable Object, @Nullable Object> {
    private @Nullable Object[] parts;
    private int count;

    Entries(int heads, int size) {
      parts = new Object[heads + 2 * size];
      count = heads;
    }

    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
      if (count == parts.length) { // A concurrent map may grow or shrink meanwhile.
        parts = Arrays.copyOf(parts, 2 * (count + 1) + count % 2);
      }
      parts[count++] = key;
      parts[count++] = value;
    }

    @Nullable Object[] parts() {
      return count == parts.length ? parts : Arrays.copyOf(parts, count);
    }
  }
}
