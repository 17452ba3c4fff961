package dev.sheaf.internal.object;

import java.io.OptionalDataException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's support for serialization libraries, {@code sun.reflect.ReflectionFactory}. It is
 * reached by reflection because naming it draws a compiler warning that cannot be turned off.
 */
final class ReflectionFactories {
  private static final Object[] NO_ARGUMENTS = {};
  private static final Object FACTORY;
  private static final Method[] METHODS;
  private static final MethodHandle INSTANTIATE;

  static {
    try {
      Class<?> type = Class.forName("sun.reflect.ReflectionFactory");
      FACTORY = type.getMethod("getReflectionFactory").invoke(null);
      METHODS = type.getMethods();
      INSTANTIATE =
          MethodHandles.lookup()
              .findStatic(
                  ReflectionFactories.class,
                  "instantiate",
                  MethodType.methodType(Object.class, Constructor.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Sheaf needs the jdk.unsupported module", e);
    }
  }

  private ReflectionFactories() {}

  /** A serialization hook such as {@code readResolve}, with its receiver erased to Object. */
  static @Nullable MethodHandle hook(String name, Class<?> type) {
    MethodHandle hook = (MethodHandle) call(name + "ForSerialization", type);
    return hook == null ? null : hook.asType(hook.type().changeParameterType(0, Object.class));
  }

  /** Like {@link #hook}. The factory of JDK 17 looks for this one under the wrong signature. */
  static @Nullable MethodHandle noDataHook(Class<?> type) {
    try {
      Method method = type.getDeclaredMethod("readObjectNoData");
      if (!Modifier.isPrivate(method.getModifiers())
          || Modifier.isStatic(method.getModifiers())
          || !method.trySetAccessible()) {
        return null;
      }
      return MethodHandles.lookup()
          .unreflect(method)
          .asType(MethodType.methodType(void.class, Object.class));
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }

  /** Makes instances by running the no-argument constructor of an ancestor, if it has one. */
  static @Nullable MethodHandle creator(Class<?> type, Class<?> ancestor) {
    for (Constructor<?> constructor : ancestor.getDeclaredConstructors()) {
      if (constructor.getParameterCount() == 0) {
        // Such a constructor works only through Constructor.newInstance, not as a handle.
        return INSTANTIATE.bindTo(call("newConstructorForSerialization", type, constructor));
      }
    }
    return null;
  }

  @SuppressWarnings("unused") // Used through INSTANTIATE.
  private static Object instantiate(Constructor<?> constructor) throws Throwable {
    try {
      return constructor.newInstance(NO_ARGUMENTS);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNullElse(e.getCause(), e);
    }
  }

  /** What {@code readObject} throws where a hook's data has ended, or bytes come next. */
  static OptionalDataException noObject(int bytesAhead) {
    OptionalDataException exception =
        (OptionalDataException)
            Objects.requireNonNull(
                call("newOptionalDataExceptionForSerialization", bytesAhead == 0));
    exception.length = bytesAhead;
    return exception;
  }

  private static @Nullable Object call(String name, Object... arguments) {
    Method method =
        Stream.of(METHODS)
            .filter(each -> each.getName().equals(name))
            .filter(each -> each.getParameterCount() == arguments.length)
            .findAny()
            .orElseThrow();
    try {
      return method.invoke(FACTORY, arguments);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("ReflectionFactory." + name + " failed", e);
    }
  }
}
