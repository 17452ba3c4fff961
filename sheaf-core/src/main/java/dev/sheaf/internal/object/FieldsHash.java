package dev.sheaf.internal.object;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LRETURN;

import dev.sheaf.internal.bytecode.GeneratedClass;
import dev.sheaf.internal.identity.ContentHash;
import dev.sheaf.internal.shape.CodeCache;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;

/**
 * Hashes some fields of a class: by reflection while it is cold, and then through generated code.
 */
final class FieldsHash extends ContentHash {
  /** Of a longer string, only this many of the last characters count. */
  private static final int MAX_CHARS = 16;

  private final Field[] fields;

  /** Races lose only counts. */
  private int calls;

  /** Takes fields that have been made accessible. */
  FieldsHash(List<Field> fields) {
    this.fields = fields.toArray(new Field[0]);
  }

  @Override
  public long of(Object object) {
    if (CodeCache.isHot(++calls)) {
      delegateTo(generate());
    }
    long hash = 0;
    try {
      for (Field field : fields) {
        Class<?> taken = takenAs(field);
        if (taken == long.class) {
          hash = mix(hash, field.getLong(object));
        } else if (taken == double.class) {
          hash = mix(hash, field.getDouble(object));
        } else {
          hash = mix(hash, field.get(object));
        }
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("The fields were accessible", e);
    }
    return hash;
  }

  /** Which {@code mix} takes the field. */
  private static Class<?> takenAs(Field field) {
    Class<?> declared = field.getType();
    if (!declared.isPrimitive()) {
      return Object.class;
    }
    return declared == double.class || declared == float.class ? double.class : long.class;
  }

  private ContentHash generate() {
    GeneratedClass generated =
        new GeneratedClass(MethodHandles.lookup(), "GeneratedHash", ContentHash.class)
            .constructor();
    MethodVisitor code = generated.method("of", methodType(long.class, Object.class));
    code.visitInsn(LCONST_0);
    for (Field field : fields) {
      Class<?> taken = takenAs(field);
      MethodHandle getter =
          new StoredField(field, false).getter().asType(methodType(taken, Object.class));
      generated.pushConstant(code, getter, MethodHandle.class);
      code.visitVarInsn(ALOAD, 1);
      GeneratedClass.invoke(code, INVOKEVIRTUAL, MethodHandle.class, "invokeExact", getter.type());
      GeneratedClass.invoke(
          code, INVOKESTATIC, FieldsHash.class, "mix", methodType(long.class, long.class, taken));
    }
    code.visitInsn(LRETURN);
    GeneratedClass.end(code);
    return (ContentHash) generated.instantiate();
  }

  static long mix(long hash, long value) {
    return (Long.rotateLeft(hash, 29) + value) * 0x9E3779B97F4A7C15L;
  }

  static long mix(long hash, double value) {
    return mix(hash, Long.reverseBytes(Double.doubleToLongBits(value)));
  }

  /** Leaves out any object that could change. */
  static long mix(long hash, @Nullable Object value) {
    if (value instanceof String text) {
      long chars = text.length();
      for (int i = Math.max(0, text.length() - MAX_CHARS); i < text.length(); i++) {
        chars = Long.rotateLeft(chars, 7) ^ text.charAt(i);
      }
      return mix(hash, chars);
    } else if (value instanceof Long number) {
      return mix(hash, number.longValue());
    } else if (value instanceof Integer number) {
      return mix(hash, number.longValue());
    }
    return value instanceof Double number ? mix(hash, number.doubleValue()) : hash;
  }
}
