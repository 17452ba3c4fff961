package dev.sheaf.internal.codec;

import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.plan.Plan;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * A Scala {@code object}, or Hadoop's {@code NullWritable}. Its class says all, so it has no
 * column.
 */
final class SingletonCodec extends Codec {
  private final Field instance;

  private SingletonCodec(Class<?> type, Field instance) {
    super(type, Nature.VALUE, Plan.of(Plan.Form.SINGLETON, type));
    this.instance = instance;
  }

  static @Nullable Codec find(Class<?> type) {
    String name = type.getName();
    String instance =
        name.endsWith("$")
            ? "MODULE$"
            : name.equals("org.apache.hadoop.io.NullWritable") ? "THIS" : null;
    if (instance != null) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(instance)
            && Modifier.isStatic(field.getModifiers())
            && field.trySetAccessible()) {
          return new SingletonCodec(type, field);
        }
      }
    }
    return null;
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
