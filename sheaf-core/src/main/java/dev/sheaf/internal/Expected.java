package dev.sheaf.internal;

import dev.sheaf.SheafException;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Holds a record to the class that its reader expects. */
public final class Expected {
  private Expected() {}

  /** The box of a primitive type, and any other type as it is. */
  @SuppressWarnings("unchecked")
  public static <T> Class<T> boxed(Class<T> type) {
    return (Class<T>) MethodType.methodType(type).wrap().returnType();
  }

  /** Returns the value if it is null or of the type. A primitive type stands for its box. */
  @SuppressWarnings({"unchecked", "NullAway"}) // Null comes back only to those who wrote it.
  public static <T> T cast(@Nullable Object value, Class<T> type) {
    if (value == null || type.isInstance(value) || boxed(type).isInstance(value)) {
      return (T) value;
    }
    throw new SheafException(
        "Expected " + type.getTypeName() + ", but the record is " + value.getClass().getTypeName(),
        null);
  }
}
