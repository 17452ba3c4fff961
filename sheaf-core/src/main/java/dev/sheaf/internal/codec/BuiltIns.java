package dev.sheaf.internal.codec;

import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.object.JavaCodec;
import dev.sheaf.internal.object.ReplacedCodec;
import dev.sheaf.internal.object.Sentinels;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The codecs that Sheaf brings, by class and by their number in the format. */
final class BuiltIns {
  private static final Map<Class<?>, Codec> BY_CLASS = new HashMap<>(FixedContainers.codecs());
  private static final @Nullable Codec[] BY_NUMBER = new Codec[128];

  /** Codecs that also serve the JDK's private subclasses of their type. */
  private static final List<Codec> FAMILIES =
      List.of(Times.ZONE, Scalars.CHARSET, ByteBuffers.CODEC, MutableContainers.ENUM_SET);

  /** Codecs for other libraries' classes, which are known by name and reached by reflection. */
  private static final List<Codecs.Source> LIBRARIES =
      List.of(SchemaCodec::find, ScalaCodecs::find, SingletonCodec::find, LibraryValues::find);

  static {
    for (List<Codec> codecs :
        List.of(
            Scalars.codecs(),
            SmallValues.codecs(),
            Times.codecs(),
            PrimitiveArrays.codecs(),
            NarrowArrays.codecs(),
            MutableContainers.codecs())) {
      codecs.forEach(codec -> BY_CLASS.put(codec.type(), codec));
    }
    BY_CLASS.values().forEach(BuiltIns::number);
    FAMILIES.forEach(BuiltIns::number);
    Views.codecs().forEach(BuiltIns::number);
    number(ReplacedCodec.INSTANCE);
    number(JavaCodec.INSTANCE);
    number(Sentinels.CODEC);
    number(Calendars.CALENDAR);
    number(Calendars.ZONE);
  }

  private BuiltIns() {}

  private static void number(Codec codec) {
    if (BY_NUMBER[codec.number()] != null && BY_NUMBER[codec.number()] != codec) {
      throw new IllegalStateException("Two codecs have the number " + codec.number());
    }
    BY_NUMBER[codec.number()] = codec;
  }

  static Codec numbered(int number) {
    Codec codec = number < BY_NUMBER.length ? BY_NUMBER[number] : null;
    if (codec == null) {
      throw new MalformedException("no type has the number " + number);
    }
    return codec;
  }

  static @Nullable Codec find(Class<?> type) {
    Codec codec = BY_CLASS.get(type);
    if (codec != null) {
      return codec;
    }
    if (type.isArray()) {
      return new ArrayCodec(type);
    }
    if (type != Enum.class && Enum.class.isAssignableFrom(type)) {
      return new EnumCodec(type.isEnum() ? type : type.getSuperclass()); // A constant with a body.
    }
    if (type.getClassLoader() == null) {
      return findInJdk(type);
    }
    for (Codecs.Source library : LIBRARIES) {
      codec = library.find(type);
      if (codec != null) {
        return codec;
      }
    }
    return null;
  }

  private static @Nullable Codec findInJdk(Class<?> type) {
    for (Codec family : FAMILIES) {
      if (family.type().isAssignableFrom(type)) {
        return family;
      }
    }
    boolean mayBeView =
        ((type.getPackageName().startsWith("java.util") && type.getEnclosingClass() != null)
                || type.getName().equals("java.util.ReverseOrderListView")
                || type.getName().equals("jdk.internal.util.NullableKeyValueHolder"))
            && !Serializable.class.isAssignableFrom(type);
    return mayBeView ? Views.find(type) : null;
  }
}
