package dev.sheaf.internal.scan;

/** One step of the way from a record to a value in it. Optionals on the way take no step. */
public sealed interface Step {
  record Field(String name) implements Step {}

  /** An element of a list or array, counted from zero. */
  record Element(int index) implements Step {}

  /** A map's value for a key, or null if it has none. */
  record Entry(String key) implements Step {}

  /** How many elements or entries a container has. */
  record Size() implements Step {}
}
