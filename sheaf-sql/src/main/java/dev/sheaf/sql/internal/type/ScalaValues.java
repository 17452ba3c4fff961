package dev.sheaf.sql.internal.type;

import dev.sheaf.internal.reflect.ClassCache;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Opens Scala's options, numbers and collections by reflection, as Scala may be absent. */
public final class ScalaValues {
  private static final MethodType OPENER = MethodType.genericMethodType(1);

  private static final ClassCache<MethodHandle> OPENERS = new ClassCache<>(ScalaValues::opener);

  private ScalaValues() {}

  /** Whether a class is, or inherits from, the type of this name, which may be absent. */
  public static boolean is(Class<?> type, String supertype) {
    try {
      return Class.forName(supertype, false, type.getClassLoader()).isAssignableFrom(type);
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  static boolean isOption(Object value) {
    String name = value.getClass().getName();
    return name.equals("scala.Some") || name.equals("scala.None$");
  }

  /** The Java number inside a Scala one; any other value as it is. */
  static Object number(Object value) {
    Object inner = value.getClass().getName().startsWith("scala.math.") ? content(value) : null;
    return inner == null ? value : inner;
  }

  /** What an option holds, the Java number inside a Scala one, or a Java view of a collection. */
  public static @Nullable Object content(Object value) {
    try {
      return (Object) OPENERS.get(value.getClass()).invokeExact(value);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable t) {
      throw new IllegalStateException(t);
    }
  }

  private static MethodHandle opener(Class<?> type) {
    try {
      return switch (type.getName()) {
        case "scala.None$" -> MethodHandles.empty(OPENER);
        case "scala.Some" -> getter(type, "value");
        case "scala.math.BigDecimal" -> getter(type, "bigDecimal");
        case "scala.math.BigInt" -> getter(type, "bigInteger");
        default -> {
          if (is(type, "scala.collection.Map")) {
            yield view(type, "mapAsJavaMap", "scala.collection.Map");
          } else if (is(type, "scala.collection.Seq")) {
            yield view(type, "seqAsJavaList", "scala.collection.Seq");
          } else if (is(type, "scala.collection.Iterable")) {
            yield view(type, "asJavaCollection", "scala.collection.Iterable");
          }
          yield MethodHandles.identity(Object.class);
        }
      };
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot open " + type.getName(), e);
    }
  }

  private static MethodHandle getter(Class<?> type, String name)
      throws ReflectiveOperationException {
    return MethodHandles.publicLookup().unreflect(type.getMethod(name)).asType(OPENER);
  }

  private static MethodHandle view(Class<?> type, String converter, String parameter)
      throws ReflectiveOperationException {
    ClassLoader loader = type.getClassLoader();
    Class<?> converters = Class.forName("scala.collection.JavaConverters", true, loader);
    return MethodHandles.publicLookup()
        .unreflect(converters.getMethod(converter, Class.forName(parameter, false, loader)))
        .asType(OPENER);
  }
}
