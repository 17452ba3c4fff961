package dev.sheaf.internal.codec;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Caches the results of the last few slow look-ups by name at one place. */
final class RecentLookups<T> implements Function<String, T> {
  private static final int SLOTS = 32;

  private final Function<String, T> lookUp;

  @SuppressWarnings("unchecked")
  private final @Nullable Entry<T>[] entries = (Entry<T>[]) new Entry<?>[SLOTS];

  private record Entry<T>(String name, T value) {}

  RecentLookups(Function<String, T> lookUp) {
    this.lookUp = lookUp;
  }

  @Override
  public T apply(String name) {
    int slot = name.hashCode() & (SLOTS - 1);
    Entry<T> entry = entries[slot];
    if (entry == null || !entry.name.equals(name)) {
      entries[slot] = entry = new Entry<>(name, lookUp.apply(name));
    }
    return entry.value;
  }
}
