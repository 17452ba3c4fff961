package dev.sheaf.internal.object;

import dev.sheaf.internal.reflect.DeclaredFields;
import java.io.DataInput;
import java.util.stream.Stream;

/**
 * Decides which of Hadoop's {@code Writable}s go by their own methods. Java and Kryo take their
 * fields, and those methods may leave some out, as {@code FileSplit}'s leave out its hosts.
 */
final class Writables {
  private Writables() {}

  static boolean needsOwnMethods(Class<?> type) {
    return hasUsableMethods(type) && (fieldsWillNotDo(type) || DeclaredFields.anyTransient(type));
  }

  /** Whether its methods may restore transient fields, and its other fields can be kept as well. */
  static boolean canKeepFields(Class<?> type) {
    return !fieldsWillNotDo(type)
        && DeclaredFields.of(type).stream().anyMatch(DeclaredFields::isStored);
  }

  private static boolean hasUsableMethods(Class<?> type) {
    // Without such a constructor, as in ArrayWritable, readFields lacks state that it needs.
    if (Stream.of(type.getDeclaredConstructors()).noneMatch(c -> c.getParameterCount() == 0)) {
      return false;
    }
    // A subclass's state is unknown to the methods that it inherits.
    Class<?> reader = readerOf(type);
    return DeclaredFields.of(type).stream()
        .filter(DeclaredFields::isStored)
        .allMatch(field -> field.getDeclaringClass().isAssignableFrom(reader));
  }

  /**
   * Whether a class must use its own methods: its fields may be refused, or it is one of Hadoop's
   * values that keep stale bytes in spare capacity.
   */
  private static boolean fieldsWillNotDo(Class<?> type) {
    return (readerOf(type).getPackageName().equals("org.apache.hadoop.io")
            && !DeclaredFields.of(type).stream().allMatch(field -> field.getType().isPrimitive()))
        || DeclaredFields.leadToRefusal(type);
  }

  private static Class<?> readerOf(Class<?> type) {
    try {
      return type.getMethod("readFields", DataInput.class).getDeclaringClass();
    } catch (NoSuchMethodException e) {
      throw new LinkageError(type + " is a Writable", e);
    }
  }
}
