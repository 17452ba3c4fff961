package dev.sheaf.testing;

/** A mutable holder that is not {@code Serializable} and is equal only to itself. */
public final class Box {
  public Object value;

  public Box(Object value) {
    this.value = value;
  }
}
