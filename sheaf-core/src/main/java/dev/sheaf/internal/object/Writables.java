package dev.sheaf.internal.object;

import java.io.DataInput;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides which of Hadoop's {@code Writable}s go by their own methods. Java and Kryo take their
 * fields, and those methods may leave some out, as {@code FileSplit}'s leave out its hosts.
 */
final class Writables {
  private Writables() {}

  static boolean needsOwnMethods(Class<?> type) {
    // Without such a constructor, as in ArrayWritable, readFields lacks state that it needs.
    if (Stream.of(type.getDeclaredConstructors()).noneMatch(c -> c.getParameterCount() == 0)) {
      return false;
    }
    Class<?> reader = readerOf(type);
    List<Field> fields = instanceFields(type);
    // A subclass's state is unknown to the methods that it inherits.
    if (fields.stream()
        .filter(ObjectCodecs::isStored)
        .anyMatch(field -> !field.getDeclaringClass().isAssignableFrom(reader))) {
      return false;
    }
    // Hadoop's own values keep spare capacity, with stale bytes in it, unless they are numbers.
    Set<Class<?>> seen = new HashSet<>();
    return (reader.getPackageName().equals("org.apache.hadoop.io")
            && !fields.stream().allMatch(field -> field.getType().isPrimitive()))
        || fields.stream()
            .anyMatch(field -> !ObjectCodecs.isStored(field) || isBarred(field.getType(), seen));
  }

  private static Class<?> readerOf(Class<?> type) {
    try {
      return type.getMethod("readFields", DataInput.class).getDeclaringClass();
    } catch (NoSuchMethodException e) {
      throw new LinkageError(type + " is a Writable", e);
    }
  }

  /**
   * Whether a field's declared type leads to one that Sheaf may refuse, as a Configuration does.
   */
  private static boolean isBarred(Class<?> type, Set<Class<?>> seen) {
    if (type.isArray()) {
      return isBarred(type.getComponentType(), seen);
    }
    if (JdkClasses.isJdk(type)) {
      boolean concrete = !Modifier.isAbstract(type.getModifiers()) && type != Object.class;
      return JdkClasses.isLive(type) || (concrete && !Serializable.class.isAssignableFrom(type));
    }
    return seen.add(type)
        && (JdkClasses.isTiedToProcess(type)
            || instanceFields(type).stream()
                .anyMatch(
                    field -> ObjectCodecs.isStored(field) && isBarred(field.getType(), seen)));
  }

  private static List<Field> instanceFields(Class<?> type) {
    return JdkClasses.ownClasses(type)
        .flatMap(at -> Stream.of(at.getDeclaredFields()))
        .filter(field -> !Modifier.isStatic(field.getModifiers()))
        .toList();
  }
}
