package dev.sheaf.internal.codec;

import org.jspecify.annotations.Nullable;

/**
 * Has objects fetched into the processor's cache. The elements of a collection often lie far apart,
 * and writing one after another waits for each in turn; fetched together, they share one wait.
 */
final class Prefetch {
  /** Further on in a long list, the processor runs ahead by itself. */
  private static final int MAX_PARTS = 32;

  private Prefetch() {}

  /** Java has no such instruction, so this is a test of each class that the JIT cannot drop. */
  static void all(@Nullable Object[] parts) {
    for (int i = 0; i < Math.min(parts.length, MAX_PARTS); i++) {
      if (parts[i] instanceof Prefetch) {
        throw new AssertionError("It has no instances");
      }
    }
  }
}
