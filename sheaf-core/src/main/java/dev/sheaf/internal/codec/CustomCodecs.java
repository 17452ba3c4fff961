package dev.sheaf.internal.codec;

import dev.sheaf.CustomCodec;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The user's own codecs. */
public final class CustomCodecs implements Codecs.Source {
  private final List<Codec> codecs;

  public CustomCodecs(List<CustomCodec<?, ?>> codecs) {
    this.codecs = codecs.stream().map(CustomCodecs::adapt).toList();
  }

  /** Returns the codec if Sheaf can use it. */
  public static CustomCodec<?, ?> check(CustomCodec<?, ?> codec) {
    Class<?> type = codec.type();
    if (type.isPrimitive() || type.isAssignableFrom(String.class)) {
      throw new IllegalArgumentException(
          "A custom codec cannot take "
              + type.getName()
              + ": fields of primitives and strings do not use codecs");
    }
    if (codec.storedType().isPrimitive() || type.isAssignableFrom(codec.storedType())) {
      throw new IllegalArgumentException(
          "A custom codec must store "
              + type.getName()
              + " as another class, not as "
              + codec.storedType().getName());
    }
    return codec;
  }

  private static <T, S> Codec adapt(CustomCodec<T, S> codec) {
    return new SurrogateCodec(
        Plan.Form.CUSTOM,
        codec.type(),
        value -> codec.encode(codec.type().cast(value)),
        stored -> codec.decode(codec.storedType().cast(stored)));
  }

  /** A codec for the very class comes first, since streams name a codec by its class. */
  @Override
  public @Nullable Codec find(Class<?> type) {
    Codec found = null;
    for (Codec codec : codecs) {
      if (codec.type() == type) {
        return codec;
      }
      if (found == null && codec.type().isAssignableFrom(type)) {
        found = codec;
      }
    }
    return found;
  }
}
