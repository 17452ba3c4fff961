package dev.sheaf.internal.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object as it was stored, read without its class. Its parts are other such objects, nulls, and
 * the JDK's own values, such as strings, dates and primitive arrays. They can form cycles.
 */
public final class StoredObject {
  /** What the parts mean. */
  public enum Shape {
    /** Fields, one for each name. What a hook wrote beside them is named {@link #WRITTEN}. */
    FIELDS,
    /** The elements of a collection or array. */
    ELEMENTS,
    /** A map's keys and values by turns. */
    ENTRIES,
    /** One part that stands for the object: an enum's name, or what a wrapper holds. */
    ALIAS
  }

  /** The name of each object or run of bytes that a class's own hook wrote. */
  public static final String WRITTEN = "@written";

  private final String className;
  private final Shape shape;
  private List<String> names = List.of();
  private List<@Nullable Object> parts = List.of();

  public StoredObject(String className, Shape shape) {
    this.className = className;
    this.shape = shape;
  }

  /** The name of the class of anything that a class-free reader returns. */
  public static String classNameOf(@Nullable Object value) {
    if (value instanceof StoredObject object) {
      return object.className;
    }
    return value == null ? "null" : value.getClass().getTypeName();
  }

  /** Gives the object its parts. That comes after its creation, so that cycles can close. */
  public StoredObject fill(List<String> names, List<@Nullable Object> parts) {
    this.names = names;
    this.parts = parts;
    return this;
  }

  public String className() {
    return className;
  }

  public Shape shape() {
    return shape;
  }

  /** Empty unless the shape is {@link Shape#FIELDS}. */
  public List<String> names() {
    return names;
  }

  /** The last field of this name, or null if there is none. */
  public @Nullable Object part(String name) {
    int index = names.lastIndexOf(name);
    return index < 0 ? null : parts.get(index);
  }

  public List<@Nullable Object> parts() {
    return parts;
  }
}
