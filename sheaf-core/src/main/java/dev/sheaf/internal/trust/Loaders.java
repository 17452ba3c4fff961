package dev.sheaf.internal.trust;

import dev.sheaf.SheafException;
import dev.sheaf.internal.graph.ClassFinder;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds classes through up to three loaders in turn, and then Sheaf's own. */
public final class Loaders implements ClassFinder {
  private static final Map<String, Class<?>> PRIMITIVES =
      Stream.of(
              boolean.class,
              byte.class,
              char.class,
              short.class,
              int.class,
              long.class,
              float.class,
              double.class,
              void.class)
          .collect(Collectors.toUnmodifiableMap(Class::getName, type -> type));

  /** Bounds the search for an ancestor, in case loaders refer to one another in a cycle. */
  private static final int MAX_ANCESTORS = 64;

  private final @Nullable ClassLoader first;
  private final @Nullable ClassLoader second;
  private final @Nullable ClassLoader third;
  private final Trust trust;
  private final Type expected;

  public Loaders(
      @Nullable ClassLoader first,
      @Nullable ClassLoader second,
      @Nullable ClassLoader third,
      Trust trust,
      Type expected) {
    this.first = first;
    this.second = second;
    this.third = third;
    this.trust = trust;
    this.expected = expected;
  }

  /**
   * Tries an explicit loader, then the thread's and a default one. A default loader that descends
   * from the thread's goes before it, since it may have its own version of a class.
   */
  public static Loaders withDefault(
      @Nullable ClassLoader explicit, @Nullable ClassLoader defaultLoader, Trust trust) {
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    ClassLoader ancestor = defaultLoader;
    for (int i = 0; i < MAX_ANCESTORS && ancestor != null && ancestor != context; i++) {
      ancestor = parentOf(ancestor);
    }
    return ancestor == context
        ? new Loaders(explicit, defaultLoader, context, trust, Object.class)
        : new Loaders(explicit, context, defaultLoader, trust, Object.class);
  }

  /** Child-first loaders, such as Spark's, report no parent and keep it in a field of their own. */
  private static @Nullable ClassLoader parentOf(ClassLoader loader) {
    if (loader.getParent() != null) {
      return loader.getParent();
    }
    for (Class<?> type = loader.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getClassLoader() == null) {
        break; // The JDK's own fields are closed, and hide no parent.
      }
      for (Field field : type.getDeclaredFields()) {
        if (ClassLoader.class.isAssignableFrom(field.getType()) && field.trySetAccessible()) {
          try {
            return (ClassLoader) field.get(loader);
          } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
          }
        }
      }
    }
    return null;
  }

  @Override
  public Class<?> find(String name) {
    Class<?> primitive = PRIMITIVES.get(name);
    if (primitive != null) {
      return primitive;
    }
    Throwable failure = null;
    for (ClassLoader loader :
        new ClassLoader[] {first, second, third, Loaders.class.getClassLoader()}) {
      if (loader != null) {
        try {
          Class<?> type = Class.forName(name, false, loader);
          if (type.isEnum()) { // An EnumSet or EnumMap initialises the class that it is given.
            admit(type);
          }
          return type;
        } catch (ClassNotFoundException | NoClassDefFoundError e) {
          failure = failure == null ? e : failure;
        }
      }
    }
    throw new SheafException("Cannot read " + name + ": no class loader has it", failure);
  }

  @Override
  public void admit(Class<?> type) {
    trust.check(type, expected);
    SerialFilter.check(type);
  }

  @Override
  public boolean admitsAll() {
    return trust.admitsAll();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Loaders that
        && first == that.first
        && second == that.second
        && third == that.third
        && trust == that.trust
        && expected.equals(that.expected);
  }

  @Override
  public int hashCode() {
    return expected.hashCode() ^ System.identityHashCode(first);
  }
}
