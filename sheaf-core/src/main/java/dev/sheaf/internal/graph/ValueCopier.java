package dev.sheaf.internal.graph;

import org.jspecify.annotations.Nullable;

/** Copies values of one type at one place. Belongs to one {@link Copier}. */
public interface ValueCopier {
  /** Returns the copy, or a {@link Draft} if it holds one. */
  @Nullable Object copy(Object value);
}
