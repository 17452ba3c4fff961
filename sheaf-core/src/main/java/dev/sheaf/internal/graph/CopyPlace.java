package dev.sheaf.internal.graph;

import dev.sheaf.internal.cycle.Draft;
import org.jspecify.annotations.Nullable;

/**
 * A position in the record, as a copy passes through it. The {@code copy} package has its only
 * subclass, so the JIT calls it directly.
 */
public abstract class CopyPlace {
  /** Returns the copy, or a {@link Draft} of it. */
  public abstract @Nullable Object copy(@Nullable Object value);

  /** Like {@link #copy}, for a field that its owner's constructor can supply instead. */
  public abstract @Nullable Object copyOrOmit(@Nullable Object value);

  /** Copies a value as a new object, whether or not the record has met it. */
  public abstract @Nullable Object copyUnshared(Object value);

  /** Copies a value as a new object, by a codec other than the one for its class. */
  public abstract @Nullable Object copyAs(Object value, Codec codec);
}
