package dev.sheaf.sql.internal.object;

import static dev.sheaf.sql.internal.function.Trait.CHEAP;
import static dev.sheaf.sql.internal.function.Trait.NULLABLE;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.sql.internal.function.SqlFunction;
import dev.sheaf.sql.internal.type.JavaConversions;
import dev.sheaf.sql.internal.type.JavaLeaves;
import dev.sheaf.sql.internal.type.ScalaValues;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType.ArrayOf;
import dev.sheaf.sql.internal.type.SqlType.MapOf;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import dev.sheaf.sql.internal.type.SqlType.Struct;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The SQL type of a Java class, with the steps that read its fields. Declared types decide. */
public final class ClassSchema {
  private static final ClassCache<ClassSchema> SCHEMAS = new ClassCache<>(ClassSchema::new);
  private static final SqlFunction ENUM_NAME = SqlFunction.of(JavaConversions.class, "nameOf");

  private final Map<DeclaredType, Struct> structs = new ConcurrentHashMap<>();
  private final Map<SqlFunction, Class<?>> enums = new ConcurrentHashMap<>();
  private final Slot row;

  private ClassSchema(Class<?> type) {
    row = slot(DeclaredType.of(Kind.boxed(type), Map.of()), false, 0);
  }

  public static ClassSchema of(Class<?> type) {
    return SCHEMAS.get(type);
  }

  public Slot row() {
    return row;
  }

  /** The enum class, if the step converts that enum's constants to their names. */
  @Nullable Class<?> enumOf(SqlFunction step) {
    return enums.get(step);
  }

  /**
   * The slot for a declared type. {@code certain} says that the JVM guarantees the value's class,
   * as it does for a field but not for an element or a type variable.
   */
  private Slot slot(DeclaredType declared, boolean certain, int depth) {
    Class<?> type = declared.type();
    String name = type.getName();
    Slot leaf = certain ? JavaLeaves.ofCertain(name) : JavaLeaves.of(name);
    if (leaf != null) {
      return leaf;
    } else if (type.isEnum() && certain) {
      SqlFunction step = ENUM_NAME.bound(); // One of its own, for enumOf.
      enums.put(step, type);
      return Slot.of(Scalar.STRING, true, step);
    } else if (Enum.class.isAssignableFrom(type)) {
      return JavaLeaves.ENUM;
    } else if (type == Object.class || type == Number.class) {
      return type == Object.class ? JavaLeaves.ANY : Slot.of(Scalar.OBJECT, true);
    } else if (depth > Slot.DEEPEST_CONTAINER) {
      return Slot.TOO_DEEP;
    } else if (JavaLeaves.isOptional(name)) {
      return slot(declared.argument(name, 0), false, depth + 1).after(JavaLeaves.CONTENT);
    } else if (type.isArray()) {
      return array(declared.component(), depth).after(JavaLeaves.ARRAY_ELEMENTS);
    } else if (Collection.class.isAssignableFrom(type)) {
      return array(declared.argument("java.util.Collection", 0), depth);
    } else if (Map.class.isAssignableFrom(type)) {
      return map(declared, "java.util.Map", depth);
    } else if (ScalaValues.is(type, "scala.collection.Map")) {
      return map(declared, "scala.collection.Map", depth).after(JavaLeaves.CONTENT);
    } else if (ScalaValues.is(type, "scala.collection.Iterable")) {
      return array(declared.argument("scala.collection.Iterable", 0), depth)
          .after(JavaLeaves.CONTENT);
    } else if (type.isInterface()) {
      return Slot.unsupported(name + " is an interface, which has no fields");
    } else if (name.startsWith("java.") || name.startsWith("javax.")) {
      return Slot.unsupported(name + " has no SQL type");
    }
    return Slot.of(
        structs.computeIfAbsent(
            declared, key -> new Struct(type.getSimpleName(), () -> fields(key))),
        true);
  }

  private Slot array(DeclaredType element, int depth) {
    return Slot.of(new ArrayOf(slot(element, element.type().isPrimitive(), depth + 1)), true);
  }

  private Slot map(DeclaredType map, String as, int depth) {
    return Slot.of(
        new MapOf(
            slot(map.argument(as, 0), false, depth + 1),
            slot(map.argument(as, 1), false, depth + 1)),
        true);
  }

  /**
   * A class's fields, the topmost superclass's first. A field hides an inherited one of its name.
   */
  private List<Struct.Field> fields(DeclaredType struct) {
    Map<String, Struct.Field> fields = new LinkedHashMap<>();
    addFields(struct, fields);
    return List.copyOf(fields.values());
  }

  private void addFields(DeclaredType owner, Map<String, Struct.Field> fields) {
    Type parent = owner.type().getGenericSuperclass();
    if (parent != null) {
      addFields(owner.resolve(parent), fields);
    }
    for (Field field : owner.type().getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
        fields.put(field.getName(), new Struct.Field(field.getName(), field(owner, field)));
      }
    }
  }

  private Slot field(DeclaredType owner, Field field) {
    if (Modifier.isTransient(field.getModifiers())) {
      return Slot.unsupported("it is transient, so a stored object would not have it");
    } else if (hasMethod(owner.type(), field.getName() + "$lzycompute")) {
      return Slot.unsupported("it is a lazy val, which may not have been computed");
    } else if (!field.trySetAccessible()) {
      return Slot.unsupported("the module of " + owner.type().getName() + " is not open to Sheaf");
    }
    try {
      DeclaredType declared = owner.resolve(field.getGenericType());
      return slot(declared, declared.type() == field.getType(), 0).after(getter(field));
    } catch (ReflectiveOperationException | TypeNotPresentException e) {
      return Slot.unsupported("it cannot be read: " + e.getMessage());
    }
  }

  private static boolean hasMethod(Class<?> owner, String prefix) {
    try {
      return Arrays.stream(owner.getDeclaredMethods())
          .anyMatch(method -> method.getName().startsWith(prefix));
    } catch (NoClassDefFoundError e) {
      return false; // A method names a class that is absent, which its fields may not need.
    }
  }

  private static SqlFunction getter(Field field) throws ReflectiveOperationException {
    Class<?> owner = field.getDeclaringClass();
    // Scala's specialised subclasses, such as its pairs of primitives, leave such a field null.
    MethodHandle getter =
        hasMethod(owner, field.getName() + "$mc")
            ? MethodHandles.lookup().unreflect(owner.getMethod(field.getName()))
            : MethodHandles.lookup().unreflectGetter(field);
    getter = getter.asType(getter.type().erase());
    // The JIT does not merge two loads of a reference through a handle, so those are not CHEAP.
    return SqlFunction.getter(
        field.getName(), getter, TOTAL, field.getType().isPrimitive() ? CHEAP : NULLABLE);
  }
}
