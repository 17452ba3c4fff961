package dev.sheaf.internal.graph;

/** Turns names from a stream into classes. Equal finders give the same answers. */
public interface ClassFinder {
  /** Finds a class without initialising it, or throws a {@code SheafException}. */
  Class<?> find(String name);

  /** Throws a {@code SheafException} unless the class is trusted. */
  void admit(Class<?> type);

  /** Whether the data may choose any class, and so could take any time and memory anyway. */
  default boolean admitsAll() {
    return false;
  }
}
