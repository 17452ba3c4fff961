package dev.sheaf.spark.internal;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import dev.sheaf.SheafException;
import dev.sheaf.internal.codec.SurrogateCodec;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.object.Convention;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.reflect.DeclaredFields;
import dev.sheaf.internal.trust.Trust;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.io.EnumSetWritable;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes that are left to Kryo: those that the user lists, and those that a registrator
 * or one of Kryo's annotations gives a serializer, which may hold their only correct encoding. Such
 * a value is stored as the bytes that Kryo makes of it.
 */
final class KryoRegistrators {
  static final String KEY = "spark.kryo.registrator";
  static final String CLASSES = "spark.sheaf.kryoClasses";
  private static final int MAX_ID = 1 << 20;

  private final Convention convention;
  private final boolean hasRegistrators;
  private final List<String> patterns;
  private final KryoPool configured;
  private final KryoPool stock = new KryoPool(Map.of(), kryo -> {});
  private final ClassCache<Optional<Codec>> codecs = new ClassCache<>(this::choose);

  KryoRegistrators(Map<String, String> settings, Convention convention) {
    this.convention = convention;
    hasRegistrators = !settings.getOrDefault(KEY, "").isBlank();
    patterns = Settings.split(settings.getOrDefault(CLASSES, ""));
    configured = new KryoPool(settings, kryo -> {});
  }

  /** Returns Kryo's codec for a class if it takes precedence over Sheaf's built-in one. */
  @Nullable Codec findFirst(Class<?> type) {
    return convention == Convention.KRYO || isListed(type) ? find(type) : null;
  }

  @Nullable Codec find(Class<?> type) {
    return codecs.get(type).orElse(null);
  }

  /** The names of the classes that Spark and the registrators register. */
  List<String> registeredNames() {
    return configured.with(
        kryo -> {
          List<String> names = new ArrayList<>();
          // Kryo cannot list its registrations, so try every id that is used in practice.
          for (int id = 0; id < MAX_ID; id++) {
            Registration registration = kryo.getRegistration(id);
            if (registration != null) {
              names.add(registration.getType().getName());
            }
          }
          return names;
        });
  }

  private Optional<Codec> choose(Class<?> type) {
    if (type == byte[].class || type == String.class || !(isListed(type) || isCustomised(type))) {
      return Optional.empty();
    }
    return Optional.of(
        new SurrogateCodec(
            Plan.Form.KRYO_REGISTERED,
            type,
            value -> configured.with(kryo -> write(kryo, value)),
            bytes -> configured.with(kryo -> kryo.readObject(new Input((byte[]) bytes), type))));
  }

  private boolean isListed(Class<?> type) {
    return Stream.<Class<?>>iterate(
            type, at -> at != null && at != Object.class, Class::getSuperclass)
        .anyMatch(at -> patterns.stream().anyMatch(pattern -> Trust.matches(pattern, at)));
  }

  private boolean isCustomised(Class<?> type) {
    if (convention == Convention.JAVA && Serializable.class.isAssignableFrom(type)) {
      return false;
    }
    // EnumSetWritable learns its element type only from add(), which Kryo calls.
    if (convention == Convention.KRYO && type == EnumSetWritable.class) {
      return true;
    }
    return isAnnotated(type) || (hasRegistrators && isChangedByRegistrator(type));
  }

  private boolean isAnnotated(Class<?> type) {
    DefaultSerializer annotation = type.getAnnotation(DefaultSerializer.class);
    if (convention != Convention.KRYO) {
      return annotation != null
          && !FieldSerializer.class.isAssignableFrom(annotation.value())
          && annotation.value() != JavaSerializer.class;
    }
    return (annotation != null && annotation.value() != FieldSerializer.class)
        || DeclaredFields.of(type).stream()
            .flatMap(field -> Stream.of(field.getAnnotations()))
            .anyMatch(
                each ->
                    each.annotationType()
                        .getPackageName()
                        .equals(FieldSerializer.class.getPackageName()));
  }

  /** Whether the registrators change how the class is written, and do not just give it an id. */
  private boolean isChangedByRegistrator(Class<?> type) {
    Serializer<?> chosen = configured.with(kryo -> serializerOf(kryo, type));
    if (chosen == null) {
      return false;
    }
    if (chosen.getClass() == FieldSerializer.class) {
      return convention == Convention.KRYO && writesOtherFields((FieldSerializer<?>) chosen, type);
    }
    Serializer<?> usual = stock.with(kryo -> serializerOf(kryo, type));
    return usual == null || usual.getClass() != chosen.getClass();
  }

  private boolean writesOtherFields(FieldSerializer<?> chosen, Class<?> type) {
    return (chosen.getSerializeTransient() && chosen.getTransientFields().length > 0)
        || (stock.with(kryo -> serializerOf(kryo, type)) instanceof FieldSerializer<?> usual
            && usual.getFields().length != chosen.getFields().length);
  }

  private static @Nullable Serializer<?> serializerOf(Kryo kryo, Class<?> type) {
    try {
      Registration registration = kryo.getClassResolver().getRegistration(type);
      return registration != null ? registration.getSerializer() : kryo.getDefaultSerializer(type);
    } catch (RuntimeException | LinkageError e) {
      return null; // Kryo cannot write the class at all.
    }
  }

  private static byte[] write(Kryo kryo, @Nullable Object value) {
    Output output = new Output(64, -1);
    try {
      kryo.writeObject(output, value);
    } catch (RuntimeException e) {
      throw new SheafException(
          "Kryo failed, to which " + KEY + " or " + CLASSES + " leaves it: " + e, e);
    }
    return output.toBytes();
  }
}
