package dev.sheaf.internal.codec;

import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.reflect.DeclaredFields;
import dev.sheaf.internal.reflect.JdkClasses;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Scala or Kotlin {@code object}, or Hadoop's {@code NullWritable}. The class identifies the
 * value, so it needs no column.
 */
final class SingletonCodec extends Codec {
  private final Field instance;

  private SingletonCodec(Class<?> type, Field instance) {
    super(type, Nature.VALUE, Plan.of(Plan.Form.SINGLETON, type));
    this.instance = instance;
  }

  static @Nullable Codec find(Class<?> type) {
    String name = type.getName();
    if (name.endsWith("$")) {
      return heldBy(type, "MODULE$", type);
    }
    return name.equals("org.apache.hadoop.io.NullWritable")
        ? heldBy(type, "THIS", type)
        : ofKotlin(type);
  }

  /**
   * Kotlin keeps an object's properties in static fields, and a companion in its enclosing class.
   * An object that inherits a variable has state of its own to carry, and goes by its fields.
   */
  static @Nullable Codec ofKotlin(Class<?> type) {
    if (Stream.of(type.getDeclaredAnnotations())
            .noneMatch(each -> each.annotationType().getName().endsWith("kotlin.Metadata"))
        || !Stream.of(type.getDeclaredConstructors())
            .allMatch(
                each ->
                    each.isSynthetic()
                        || (each.getParameterCount() == 0
                            && Modifier.isPrivate(each.getModifiers())))
        || !(JdkClasses.inheritsNoState(type) || Throwable.class.isAssignableFrom(type))
        || DeclaredFields.of(type).stream()
            .anyMatch(
                field ->
                    field.getDeclaringClass() == type || !Modifier.isFinal(field.getModifiers()))) {
      return null;
    }
    Codec object = heldBy(type, "INSTANCE", type);
    Class<?> outer = type.getDeclaringClass();
    return object != null || outer == null ? object : heldBy(outer, type.getSimpleName(), type);
  }

  private static @Nullable Codec heldBy(Class<?> holder, String name, Class<?> type) {
    return Stream.of(holder.getDeclaredFields())
        .filter(field -> field.getName().equals(name) && field.getType() == type)
        .filter(field -> Modifier.isStatic(field.getModifiers()) && field.trySetAccessible())
        .findAny()
        .map(field -> new SingletonCodec(type, field))
        .orElse(null);
  }

  @Override
  public boolean isInert() {
    return true;
  }

  @Override
  public ValueWriter writer(WriteSite site) {
    return ValueWriter.of(value -> {});
  }

  @Override
  public ValueReader reader(ReadSite site) {
    try {
      Object module = instance.get(null);
      return ValueReader.ofEach(() -> module);
    } catch (IllegalAccessException e) {
      throw site.failure(type(), "hides its instance", e);
    }
  }
}
