package dev.sheaf.internal.object;

import dev.sheaf.internal.graph.WritePlace;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.shape.FieldColumns;
import java.io.ObjectStreamField;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One stored field of a class. */
final class StoredField {
  final Plan.Field plan;
  final Class<?> type;
  final Type genericType;

  /** Whether a constructor also sets the field, so that a live resource in it can be left out. */
  final boolean omissible;

  /** Whether {@code serialPersistentFields} asks that the value be written as a new object. */
  final boolean unshared;

  /** Null where {@code serialPersistentFields} names a field that the class does not have. */
  private final @Nullable Field field;

  /** Takes a field that has been made accessible. */
  StoredField(Field field, boolean omissible) {
    this(field.getName(), field.getType(), declaredType(field), field, omissible, false);
  }

  /** Takes an entry of {@code serialPersistentFields}, and the field that it names, if any. */
  StoredField(ObjectStreamField named, @Nullable Field field) {
    this(
        named.getName(),
        named.getType(),
        field == null ? named.getType() : declaredType(field),
        field,
        false,
        named.isUnshared());
  }

  private StoredField(
      String name,
      Class<?> type,
      Type genericType,
      @Nullable Field field,
      boolean omissible,
      boolean unshared) {
    this.plan = new Plan.Field(name, Kind.of(type), genericType.getTypeName());
    this.type = type;
    this.genericType = genericType;
    this.field = field;
    this.omissible = omissible && plan.kind() == Kind.REFERENCE;
    this.unshared = unshared && plan.kind() == Kind.REFERENCE;
  }

  /** The generic type; the raw one if its signature is broken or names a missing class. */
  private static Type declaredType(Field field) {
    try {
      Type type = field.getGenericType();
      return type.getTypeName().isEmpty() || field.getType().isPrimitive() ? field.getType() : type;
    } catch (RuntimeException | LinkageError e) {
      return field.getType();
    }
  }

  Kind kind() {
    return plan.kind();
  }

  boolean isTransient() {
    return field != null && Modifier.isTransient(field.getModifiers());
  }

  boolean isReal() {
    return field != null;
  }

  /** Of a member that {@link #isReal}. */
  Field field() {
    return Objects.requireNonNull(field);
  }

  /** Adds a value of the field to the column that {@link FieldColumns#sink} made for it. */
  void write(Object column, @Nullable Object value) {
    if (unshared && value != null) {
      ((WritePlace) column).writeUnshared(value);
    } else {
      FieldColumns.write(kind(), omissible, column, value);
    }
  }

  /** {@code (Object) kind}. */
  MethodHandle getter() {
    try {
      return MethodHandles.lookup()
          .unreflectGetter(field)
          .asType(MethodType.methodType(kind().javaType(), Object.class));
    } catch (IllegalAccessException e) {
      throw new LinkageError(field + " was accessible", e);
    }
  }

  /** {@code (Object, kind) void}. It sets final fields too, except those of records. */
  MethodHandle setter() {
    try {
      return MethodHandles.lookup()
          .unreflectSetter(field)
          .asType(MethodType.methodType(void.class, Object.class, kind().javaType()));
    } catch (IllegalAccessException e) {
      throw new LinkageError(field + " was accessible", e);
    }
  }

  /** Uses reflection, since the JVM spins a class for each handle that is called often. */
  @Nullable Object get(Object owner) {
    try {
      return field().get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError(field + " was accessible", e);
    }
  }

  void set(Object owner, @Nullable Object value) {
    try {
      field().set(owner, value);
    } catch (IllegalAccessException | IllegalArgumentException refused) {
      try {
        setter().invoke(owner, value); // Fails as generated code would.
      } catch (Throwable t) {
        throw UserCode.unchecked(t);
      }
    }
  }

  /** Whether the field holds this very object, or this primitive. */
  boolean holds(Object owner, @Nullable Object value) {
    return type.isPrimitive() ? Objects.equals(get(owner), value) : get(owner) == value;
  }

  boolean isUnset(Object owner) {
    Object value = get(owner);
    return value == null || (type.isPrimitive() && value.equals(zero()));
  }

  /** What the field holds before anything sets it. */
  @Nullable Object zero() {
    return Kind.zero(type);
  }
}
