package dev.sheaf.internal.graph;

import org.jspecify.annotations.Nullable;

/** Builds values of one type from the columns of one place. Belongs to one stream. */
public interface ValueReader {
  /** Returns the value, or a {@link Draft} if it holds one. */
  @Nullable Object read();
}
