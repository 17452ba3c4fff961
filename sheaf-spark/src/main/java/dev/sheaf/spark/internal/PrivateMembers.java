package dev.sheaf.spark.internal;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * Reflective access to the private members of one of Spark's objects. A missing member is a {@link
 * LinkageError}.
 */
public record PrivateMembers(Class<?> declarer, Object holder) {
  public @Nullable Object get(String field) {
    try {
      return open(field).get(holder);
    } catch (ReflectiveOperationException e) {
      throw unknown(field, e);
    }
  }

  public void set(String field, Object value) {
    try {
      open(field).set(holder, value);
    } catch (ReflectiveOperationException e) {
      throw unknown(field, e);
    }
  }

  private Field open(String name) throws NoSuchFieldException {
    Field field = declarer.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Calls a method that has no parameters. */
  public @Nullable Object call(String name) {
    try {
      Method method = declarer.getDeclaredMethod(name);
      method.setAccessible(true);
      return method.invoke(holder);
    } catch (ReflectiveOperationException e) {
      throw unknown(name, e);
    }
  }

  private LinkageError unknown(String member, Exception cause) {
    return new LinkageError("Cannot use " + declarer.getSimpleName() + "." + member, cause);
  }
}
