package dev.sheaf.sql.internal.function;

import dev.sheaf.sql.ExpressionException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The implementation of an operator, function or cast: a public static method, or a method handle.
 * The interpreter and generated code both call it. There is one instance for each method, so
 * equality is identity.
 */
public final class SqlFunction {
  private static final Map<Class<?>, Map<String, List<SqlFunction>>> BODIES =
      new ConcurrentHashMap<>();

  private final String name;
  private final MethodType type;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private final @Nullable Method method;
  private final @Nullable MethodHandle handle;
  private final @Nullable String field;
  private @Nullable MethodHandle spreader;
  private @Nullable SqlFunction lenient;

  private SqlFunction(Method method) {
    this.name = method.getName();
    this.type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    this.method = method;
    this.handle = null;
    this.field = null;
    for (AnnotatedElement place : List.of(method, method.getDeclaringClass())) {
      Traits is = place.getAnnotation(Traits.class);
      if (is != null) {
        Collections.addAll(traits, is.value());
      }
    }
  }

  private SqlFunction(String name, @Nullable String field, MethodHandle handle, Trait... traits) {
    this.name = name;
    this.type = handle.type();
    this.method = null;
    this.handle = handle;
    this.field = field;
    Collections.addAll(this.traits, traits);
  }

  /** A field's getter. The handle's type may name only public classes that Sheaf's loader sees. */
  public static SqlFunction getter(String field, MethodHandle handle, Trait... traits) {
    SqlFunction getter = new SqlFunction("." + field, field, handle, traits);
    getter.traits.add(Trait.STEP);
    return getter;
  }

  /**
   * The public static method of that name in one of Sheaf's public classes. Among overloads, the
   * one whose parameters start with the given classes, of which {@code Object} matches any.
   */
  public static SqlFunction of(Class<?> owner, String name, Class<?>... leading) {
    List<SqlFunction> overloads =
        BODIES.computeIfAbsent(owner, SqlFunction::bodies).getOrDefault(name, List.of());
    for (SqlFunction overload : overloads) {
      if (overloads.size() == 1 || overload.startsWith(leading)) {
        return overload;
      }
    }
    throw new IllegalArgumentException(owner.getName() + " has no " + name + List.of(leading));
  }

  private boolean startsWith(Class<?>[] leading) {
    for (int i = 0; i < Math.min(leading.length, arity()); i++) {
      if (leading[i] != type.parameterType(i) && leading[i] != Object.class) {
        return false;
      }
    }
    return true;
  }

  private static Map<String, List<SqlFunction>> bodies(Class<?> owner) {
    Map<String, List<SqlFunction>> bodies = new HashMap<>();
    for (Method method : owner.getMethods()) {
      if (Modifier.isStatic(method.getModifiers())) {
        bodies
            .computeIfAbsent(method.getName(), k -> new ArrayList<>())
            .add(new SqlFunction(method));
      }
    }
    return bodies;
  }

  public String name() {
    return name;
  }

  /** The name of the field, if this is a {@link #getter}. */
  public @Nullable String field() {
    return field;
  }

  public MethodType type() {
    return type;
  }

  public int arity() {
    return type.parameterCount();
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public boolean mayFail() {
    return !is(Trait.TOTAL);
  }

  public boolean mayReturnNull() {
    return is(Trait.NULLABLE);
  }

  /** The index of the argument that is evaluated at this position in the order of evaluation. */
  public int argumentAt(int turn) {
    return turn < 2 && is(Trait.DIVIDES) ? 1 - turn : turn;
  }

  /** The class of the static method, or null for a method handle. */
  public @Nullable Class<?> owner() {
    return method == null ? null : method.getDeclaringClass();
  }

  public MethodHandle handle() {
    try {
      return handle != null ? handle : MethodHandles.lookup().unreflect(method);
    } catch (IllegalAccessException e) {
      throw new LinkageError(method + " is public", e);
    }
  }

  /** This function with its first arguments fixed. */
  public SqlFunction bound(Object... leading) {
    MethodHandle rest = MethodHandles.insertArguments(handle(), 0, leading);
    return new SqlFunction(name, null, rest, traits.toArray(Trait[]::new));
  }

  /** This function, but with NULL in place of each error. */
  public SqlFunction lenient() {
    SqlFunction known = mayFail() ? lenient : this;
    if (known == null) {
      MethodType boxed = type.changeReturnType(Object.class);
      MethodHandle nothing =
          MethodHandles.empty(boxed.insertParameterTypes(0, ExpressionException.class));
      MethodHandle guarded =
          MethodHandles.catchException(handle().asType(boxed), ExpressionException.class, nothing);
      lenient = known = new SqlFunction("try " + name, null, guarded, Trait.TOTAL, Trait.NULLABLE);
    }
    return known;
  }

  /** Calls the function with boxed arguments. */
  public @Nullable Object invoke(@Nullable Object... arguments) {
    MethodHandle spread = spreader;
    if (spread == null) {
      spreader = spread = handle().asType(type.generic()).asSpreader(Object[].class, arity());
    }
    try {
      return (Object) spread.invokeExact(arguments);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable t) {
      throw new IllegalStateException(name + " threw a checked exception", t);
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
