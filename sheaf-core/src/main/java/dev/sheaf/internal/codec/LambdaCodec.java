package dev.sheaf.internal.codec;

import static java.lang.invoke.MethodType.methodType;

import dev.sheaf.SheafException;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.object.JavaView;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.shape.ContainerLayout.Places;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A serializable lambda, stored as the values that it captures. The names that its {@link
 * SerializedLambda} would repeat for each instance stand once, in the plan.
 */
final class LambdaCodec extends ContainerCodec {
  static final Places PLACES = new Places(List.of(), List.of(".capturedArgs[]"));

  private static final int PLAN_CONSTANTS = 8;

  /**
   * By capturing class. A lambda that was read has another class than the original, but one codec.
   */
  private static final ClassCache<Map<Plan, LambdaCodec>> CODECS =
      new ClassCache<>(capturing -> new ConcurrentHashMap<>());

  private final Class<?> capturing;
  private final List<String> names;

  /** Builds the lambda from an array of captured values. Null until one was built the slow way. */
  private volatile @Nullable MethodHandle shortcut;

  private LambdaCodec(Class<?> capturing, Plan plan) {
    super(plan, SerializedLambda.class, PLACES);
    this.capturing = capturing;
    names = plan.constants();
  }

  /**
   * Null for any other class, and for a lambda in a closed package, which has no way to its names.
   */
  static @Nullable Codec find(Class<?> type) {
    Constructor<?> constructor = constructorOf(type);
    if (constructor == null) {
      return null;
    }
    try {
      Object[] zeros = Stream.of(constructor.getParameterTypes()).map(Kind::zero).toArray();
      if (!(JavaView.standIn(constructor.newInstance(zeros)) instanceof SerializedLambda form)) {
        return null;
      }
      String name = form.getCapturingClass().replace('/', '.');
      List<String> names =
          List.of(
              form.getFunctionalInterfaceClass(),
              form.getFunctionalInterfaceMethodName(),
              form.getFunctionalInterfaceMethodSignature(),
              String.valueOf(form.getImplMethodKind()),
              form.getImplClass(),
              form.getImplMethodName(),
              form.getImplMethodSignature(),
              form.getInstantiatedMethodType());
      return of(
          Class.forName(name, false, type.getClassLoader()),
          new Plan(Plan.Form.LAMBDA, name, List.of(), names));
    } catch (ReflectiveOperationException e) {
      return null; // Its writeReplace is then used like any other.
    }
  }

  static Codec of(Class<?> capturing, Plan plan) {
    if (plan.constants().size() != PLAN_CONSTANTS || !plan.constants().get(3).matches("[1-9]")) {
      throw new MalformedException("the description of a lambda is incomplete");
    }
    return CODECS.get(capturing).computeIfAbsent(plan, key -> new LambdaCodec(capturing, plan));
  }

  /** The JDK gives a lambda's class one constructor, which takes the captured values. */
  private static @Nullable Constructor<?> constructorOf(Class<?> type) {
    if (!type.isHidden() || !type.isSynthetic() || !type.getName().contains("$$Lambda")) {
      return null;
    }
    Constructor<?>[] constructors = type.getDeclaredConstructors();
    return constructors.length == 1 && constructors[0].trySetAccessible() ? constructors[0] : null;
  }

  @Override
  protected Object typeKey() {
    return this;
  }

  @Override
  Class<?> codeOwner() {
    return capturing;
  }

  @Override
  protected boolean isDescribedInFull() {
    return true;
  }

  @Override
  public boolean isInert() {
    return true;
  }

  @Override
  @Nullable Object[] parts(Object lambda) {
    SerializedLambda form = (SerializedLambda) Objects.requireNonNull(JavaView.standIn(lambda));
    @Nullable Object[] captured = new Object[form.getCapturedArgCount()];
    for (int i = 0; i < captured.length; i++) {
      captured[i] = form.getCapturedArg(i);
    }
    return captured;
  }

  @Override
  public int needs(@Nullable Object[] captured) {
    return captured.length;
  }

  @Override
  public boolean fills() {
    return false;
  }

  @Override
  public boolean looksInside() {
    return false;
  }

  @Override
  public Object create(@Nullable Object[] captured) {
    try {
      MethodHandle known = shortcut;
      if (known != null) {
        return (Object) known.invokeExact(captured);
      }
      Object lambda = resolve(captured);
      shortcut = shortcutTo(lambda, captured);
      return lambda;
    } catch (Error e) {
      throw e;
    } catch (Throwable t) {
      throw new SheafException("Cannot read a lambda of " + capturing.getName() + ": " + t, t);
    }
  }

  /** Asks the capturing class, as Java does. That checks the names, and takes microseconds. */
  private Object resolve(@Nullable Object[] captured) throws Throwable {
    return JavaView.resolve(
        new SerializedLambda(
            capturing,
            names.get(0),
            names.get(1),
            names.get(2),
            Integer.parseInt(names.get(3)),
            names.get(4),
            names.get(5),
            names.get(6),
            names.get(7),
            captured));
  }

  /**
   * Null unless the capturing class did no more than pass the values to the lambda's constructor.
   */
  private @Nullable MethodHandle shortcutTo(Object lambda, @Nullable Object[] captured)
      throws IllegalAccessException {
    Constructor<?> constructor = constructorOf(lambda.getClass());
    if (constructor == null || constructor.getParameterCount() != captured.length) {
      return null;
    }
    Class<?>[] types = constructor.getParameterTypes();
    @Nullable Object[] held = parts(lambda);
    for (int i = 0; i < captured.length; i++) {
      if (!types[i].isPrimitive() && held[i] != captured[i]) {
        return null;
      }
    }
    MethodHandle factory =
        captured.length == 0
            ? MethodHandles.constant(Object.class, lambda)
            : MethodHandles.lookup().unreflectConstructor(constructor);
    return factory
        .asSpreader(Object[].class, captured.length)
        .asType(methodType(Object.class, Object[].class));
  }
}
