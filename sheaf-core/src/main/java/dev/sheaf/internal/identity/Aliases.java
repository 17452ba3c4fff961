package dev.sheaf.internal.identity;

/** Knows, for one record, which objects count as one that was met before. */
public interface Aliases {
  /** The first object met that is one with this; mostly the object itself. */
  Object first(Object object);
}
