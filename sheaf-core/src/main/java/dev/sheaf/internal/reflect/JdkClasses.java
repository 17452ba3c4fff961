package dev.sheaf.internal.reflect;

import java.io.FileDescriptor;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.List;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Classifies the classes of the JDK, Scala and Guava without reading their fields. */
public final class JdkClasses {
  /** Live resources, which are tied to this process. A copy of their fields would not work. */
  private static final List<Class<?>> LIVE =
      List.of(
          AccessibleObject.class,
          AutoCloseable.class,
          Buffer.class,
          ClassLoader.class,
          Executor.class,
          FileDescriptor.class,
          Future.class,
          Logger.class,
          MethodHandle.class,
          Module.class,
          ModuleLayer.class,
          Process.class,
          ProcessHandle.class,
          Reference.class,
          Runtime.class,
          Thread.class,
          ThreadGroup.class,
          ThreadLocal.class,
          Timer.class,
          TimerTask.class);

  /** Scala's collections but the lazy ones, which call stored functions when read or hashed. */
  public static final Pattern STRICT_SCALA_COLLECTION =
      Pattern.compile("scala\\.collection\\.(?!.*(Lazy|Stream|View|Iterator|parallel)).+");

  private static final List<String> LIBRARIES =
      List.of("java.", "javax.", "jdk.", "sun.", "scala.", "com.google.common.");

  private JdkClasses() {}

  public static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == ClassLoader.getPlatformClassLoader();
  }

  /** Whether the name is that of a class of the JDK, Scala or Guava, and not the application's. */
  public static boolean isLibrary(String className) {
    return LIBRARIES.stream().anyMatch(className::startsWith);
  }

  /**
   * Whether a class that {@link #isLive} holds only memory, as {@code StringWriter} does. Its
   * fields must be accessible, and must not lead to another live class.
   */
  public static boolean isInMemory(Class<?> type) {
    return LIVE.stream()
            .filter(live -> live.isAssignableFrom(type))
            .allMatch(Set.of(AutoCloseable.class, Buffer.class, ThreadLocal.class)::contains)
        && !type.getName().startsWith("java.nio.Direct")
        && Stream.of(type.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .allMatch(
                field ->
                    DeclaredFields.isStored(field)
                        && field.trySetAccessible()
                        && !isLive(field.getType()));
  }

  /**
   * Whether the object holds a resource, such as a file descriptor, that a copy of it would not
   * own.
   */
  public static boolean holdsResource(Object object) {
    return object instanceof FileDescriptor
        || object instanceof AccessibleObject
        || object instanceof ClassLoader
        || object instanceof Thread
        || (object instanceof Buffer buffer && buffer.isDirect());
  }

  /**
   * Whether the class is a fail-fast iterator or view. It checks its collection's modification
   * count, which a copy does not keep.
   */
  public static boolean isFailFast(Class<?> type) {
    return isJdk(type)
        && Stream.<Class<?>>iterate(type, at -> at != null, Class::getSuperclass)
            .flatMap(at -> Stream.of(at.getDeclaredFields()))
            .anyMatch(field -> field.getName().equals("expectedModCount"));
  }

  public static boolean isLive(Class<?> type) {
    return isJdk(type) && LIVE.stream().anyMatch(live -> live.isAssignableFrom(type));
  }

  /**
   * Whether a class, the JDK's or not, is tied to its process, so that no serial form could restore
   * it.
   */
  public static boolean isTiedToProcess(Class<?> type) {
    return AutoCloseable.class.isAssignableFrom(type)
        || Stream.<Class<?>>iterate(type, at -> at != null, Class::getSuperclass)
            .anyMatch(JdkClasses::isLive);
  }

  /** A class and its ancestors, up to the first that is the JDK's. */
  public static Stream<Class<?>> ownClasses(Class<?> type) {
    return Stream.iterate(type, at -> at != null && !isJdk(at), Class::getSuperclass);
  }

  /** Whether the nearest ancestor that is the JDK's is {@linkplain #isStateless stateless}. */
  public static boolean inheritsNoState(Class<?> type) {
    return isJdk(type) ? isStateless(type) : inheritsNoState(type.getSuperclass());
  }

  /** Whether the class is the JDK's and adds nothing, or only caches, to its subclasses' state. */
  public static boolean isStateless(Class<?> type) {
    return type == AbstractList.class
        || type == AbstractMap.class
        || (isJdk(type)
            && (Modifier.isAbstract(type.getModifiers()) || type == Object.class)
            && type != ClassLoader.class // Reflection hides its fields.
            && Stream.of(type.getDeclaredFields())
                .allMatch(field -> Modifier.isStatic(field.getModifiers())));
  }
}
