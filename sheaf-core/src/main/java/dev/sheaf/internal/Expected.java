package dev.sheaf.internal;

import dev.sheaf.SheafException;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Holds a record to the class that its reader expects. */
public final class Expected {
  private Expected() {}

  /** Returns the value if it is null or of the type. A primitive type stands for its box. */
  @SuppressWarnings({"unchecked", "NullAway"}) // Null comes back only to those who wrote it.
  public static <T> T cast(@Nullable Object value, Class<T> type) {
    if (value == null
        || type.isInstance(value)
        || MethodType.methodType(type).wrap().returnType().isInstance(value)) {
      return (T) value;
    }
    throw new SheafException(
        "Expected " + type.getTypeName() + ", but the record is " + value.getClass().getTypeName(),
        null);
  }
}
