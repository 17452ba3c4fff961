package dev.sheaf.internal.cycle;

import org.jspecify.annotations.Nullable;

/** Gives an object's hooks their parts, each at the moment that they ask for it. */
public interface PartSupplier {
  /** For parts that are whole already. */
  PartSupplier WHOLE = part -> part;

  /** Turns a part that may be a draft into a value, as finished as it can be made now. */
  @Nullable Object get(@Nullable Object part);

  /** Takes the unfinished object, so that its parts can point back at it. */
  default void show(Object early) {}

  /** Whether the object's fields were set ahead of its hooks, for others in its cycle. */
  default boolean isPrefilled() {
    return false;
  }

  /** Whether the parts were built before the hooks started, because the stack had run low. */
  default boolean isLate() {
    return false;
  }
}
