package dev.sheaf.internal.codec;

import dev.sheaf.internal.shape.ContainerLayout.Places;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A collection or map that is created empty, from at most one setting, and then filled. */
class MutableCodec extends ContainerCodec {
  /** Creates the empty container. */
  interface Factory {
    Object create(@Nullable Object setting, int size);
  }

  private final Stage stage;
  private final Function<Object, @Nullable Object> setting;
  private final Factory factory;

  MutableCodec(
      int number,
      Class<?> type,
      Places places,
      Stage stage,
      Function<Object, @Nullable Object> setting,
      Factory factory) {
    super(number, type, places);
    this.stage = stage;
    this.setting = setting;
    this.factory = factory;
  }

  @Override
  @Nullable Object[] parts(Object container) {
    @Nullable Object[] parts =
        entryWidth == 2
            ? CollectionParts.ofMap((Map<?, ?>) container, headCount)
            : CollectionParts.ofCollection((Collection<?>) container, headCount);
    if (headCount > 0) {
      parts[0] = setting.apply(container);
    }
    return parts;
  }

  /**
   * Not inert where application code runs: without open packages, finding a linked map's order
   * hashes its keys, and a sorted set that is a range compares them.
   */
  @Override
  public final boolean isInert() {
    return type() == LinkedHashMap.class
        ? JdkInternals.isOpen()
        : !SortedSet.class.isAssignableFrom(type());
  }

  @Override
  public final Stage stage() {
    return stage;
  }

  @Override
  public final int needs(@Nullable Object[] parts) {
    return headCount;
  }

  @Override
  public final Object create(@Nullable Object[] parts) {
    return factory.create(headCount == 0 ? null : parts[0], size(parts));
  }

  @Override
  @SuppressWarnings("unchecked")
  public void fill(Object target, @Nullable Object[] parts) {
    int size;
    if (entryWidth == 2) {
      Map<@Nullable Object, @Nullable Object> map =
          (Map<@Nullable Object, @Nullable Object>) target;
      map.clear();
      for (int i = headCount; i < parts.length; i += 2) {
        map.put(parts[i], parts[i + 1]);
      }
      size = map.size();
    } else {
      Collection<@Nullable Object> collection = (Collection<@Nullable Object>) target;
      collection.clear();
      if (target instanceof CopyOnWriteArrayList) { // Each single add would copy it all.
        collection.addAll(Arrays.asList(parts));
      } else {
        for (int i = headCount; i < parts.length; i++) {
          collection.add(parts[i]);
        }
      }
      size = collection.size();
    }
    checkSize(size, parts);
  }
}
