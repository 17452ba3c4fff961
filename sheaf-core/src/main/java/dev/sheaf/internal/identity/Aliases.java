package dev.sheaf.internal.identity;

/**
 * Tells which different objects of one record stand for the same original, as an object and its
 * {@code writeReplace} result do.
 */
public interface Aliases {
  /**
   * The first object met that stands for the same original as this one; usually the object itself.
   */
  Object first(Object object);
}
