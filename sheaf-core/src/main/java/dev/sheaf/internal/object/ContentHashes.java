package dev.sheaf.internal.object;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LRETURN;

import dev.sheaf.internal.bytecode.GeneratedClass;
import dev.sheaf.internal.identity.ContentHash;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.reflect.DeclaredFields;
import dev.sheaf.internal.reflect.JdkClasses;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;

/** Generates a class's {@link ContentHash}, over fields that hold numbers or strings. */
public final class ContentHashes {
  private static final ClassCache<Optional<ContentHash>> BY_FINAL_FIELDS =
      new ClassCache<>(type -> Optional.ofNullable(generate(type, false)));
  private static final ClassCache<Optional<ContentHash>> BY_ANY_FIELDS =
      new ClassCache<>(type -> Optional.ofNullable(generate(type, true)));

  private static final int MAX_NUMBERS = 8;

  /** Strings and boxes cost more, so they only make the fields up to this many. */
  private static final int ENOUGH_FIELDS = 4;

  /** Generic fields, such as a tuple's, are of type Object. */
  private static final Set<Class<?>> VALUE_HOLDERS =
      Set.of(String.class, Long.class, Integer.class, Double.class, Object.class);

  /** Of a longer string, only this many of the last characters count. */
  private static final int MAX_CHARS = 16;

  private ContentHashes() {}

  /** Null if the class has no such field. Unless its objects are stable, only final ones count. */
  public static @Nullable ContentHash of(Class<?> type, boolean stable) {
    if (type.isArray()) {
      return stable ? ArrayHash.forType(type) : null;
    }
    return (stable ? BY_ANY_FIELDS : BY_FINAL_FIELDS).get(type).orElse(null);
  }

  private static @Nullable ContentHash generate(Class<?> type, boolean stable) {
    List<Field> fields = type.isHidden() ? List.of() : choose(steadyFields(type, stable));
    if (fields.isEmpty()) {
      return null;
    }
    GeneratedClass generated =
        new GeneratedClass(MethodHandles.lookup(), "GeneratedHash", ContentHash.class)
            .constructor();
    MethodVisitor code = generated.method("of", methodType(long.class, Object.class));
    code.visitInsn(LCONST_0);
    for (Field field : fields) {
      Class<?> declared = field.getType();
      Class<?> taken =
          !declared.isPrimitive()
              ? Object.class
              : declared == double.class || declared == float.class ? double.class : long.class;
      MethodHandle getter =
          new StoredField(field, false).getter().asType(methodType(taken, Object.class));
      generated.pushConstant(code, getter, MethodHandle.class);
      code.visitVarInsn(ALOAD, 1);
      GeneratedClass.invoke(code, INVOKEVIRTUAL, MethodHandle.class, "invokeExact", getter.type());
      GeneratedClass.invoke(
          code,
          INVOKESTATIC,
          ContentHashes.class,
          "mix",
          methodType(long.class, long.class, taken));
    }
    code.visitInsn(LRETURN);
    GeneratedClass.end(code);
    ContentHash hash = (ContentHash) generated.instantiate();
    return fields.stream().allMatch(field -> Modifier.isFinal(field.getModifiers()))
        ? hash
        : hash.ofMutableState();
  }

  /**
   * Other threads may change a volatile field, and fill a cache in an object that they only read.
   */
  private static List<Field> steadyFields(Class<?> type, boolean stable) {
    List<Field> fields = new ArrayList<>();
    try {
      for (Class<?> at = type; at != null && !JdkClasses.isJdk(at); at = at.getSuperclass()) {
        Field[] declared = at.getDeclaredFields();
        boolean settled = stable && Stream.of(declared).noneMatch(ContentHashes::isCache);
        Stream.of(declared)
            .filter(field -> settled || Modifier.isFinal(field.getModifiers()))
            .filter(field -> !Modifier.isVolatile(field.getModifiers()))
            .filter(field -> DeclaredFields.isStored(field) && field.trySetAccessible())
            .forEach(fields::add);
      }
    } catch (NoClassDefFoundError e) {
      return List.of(); // A custom codec can write a class whose fields' types are missing.
    }
    return fields;
  }

  private static boolean isCache(Field field) {
    String name = field.getName();
    return DeclaredFields.isStored(field)
        && (Plan.isLazyFlags(name) || name.toLowerCase(Locale.ROOT).contains("hash"));
  }

  private static List<Field> choose(List<Field> fields) {
    List<Field> numbers =
        fields.stream()
            .filter(field -> field.getType().isPrimitive() && field.getType() != boolean.class)
            .limit(MAX_NUMBERS)
            .toList();
    Stream<Field> others = fields.stream().filter(field -> VALUE_HOLDERS.contains(field.getType()));
    return Stream.concat(
            numbers.stream(), others.limit(Math.max(0, ENOUGH_FIELDS - numbers.size())))
        .toList();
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
