package dev.sheaf.internal.plan;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** How a field is stored. The order of the constants is part of the format. */
public enum Kind {
  BOOLEAN(boolean.class),
  BYTE(byte.class),
  CHAR(char.class),
  SHORT(short.class),
  INT(int.class),
  LONG(long.class),
  FLOAT(float.class),
  DOUBLE(double.class),
  STRING(String.class),
  /** Any other type: the field is a place, whose values say what they are. */
  REFERENCE(Object.class);

  private static final Kind[] ALL = values();

  private final Class<?> javaType;

  Kind(Class<?> javaType) {
    this.javaType = javaType;
  }

  public static Kind of(Class<?> declaredType) {
    for (Kind kind : ALL) {
      if (kind.javaType == declaredType) {
        return kind;
      }
    }
    return REFERENCE;
  }

  /** The box of a primitive type, and any other type as it is. */
  @SuppressWarnings("unchecked")
  public static <T> Class<T> boxed(Class<T> type) {
    return (Class<T>) MethodType.methodType(type).wrap().returnType();
  }

  /** What a field of this type holds before anything sets it. */
  public static @Nullable Object zero(Class<?> type) {
    return type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0) : null;
  }

  /** The type in which generated code handles the field. */
  public Class<?> javaType() {
    return javaType;
  }

  /** The class of the field's values as objects. */
  public Class<?> box() {
    return boxed(javaType);
  }

  /** The bytes that a primitive of this kind takes in an array. */
  public int width() {
    return switch (this) {
      case BOOLEAN, BYTE -> 1;
      case CHAR, SHORT -> 2;
      case INT, FLOAT -> 4;
      default -> 8;
    };
  }
}
