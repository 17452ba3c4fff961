package dev.sheaf.internal.codec;

import static java.lang.invoke.MethodType.methodType;

import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.object.UserCode;
import dev.sheaf.internal.plan.Plan;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values of other libraries that are stored as one of the JDK's. */
final class LibraryValues {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.publicLookup();

  private LibraryValues() {}

  static @Nullable Codec find(Class<?> type) {
    try {
      return switch (type.getName()) {
        case "org.apache.avro.util.Utf8" -> avroText(type);
        case "scala.math.BigInt" -> scalaInteger(type);
        case "com.google.gson.internal.LinkedTreeMap" -> gsonMap(type);
        default -> null;
      };
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This " + type.getName() + " lacks a method", e);
    }
  }

  /** Its own hook writes the whole buffer, stale bytes too, as if it were text. */
  private static Codec avroText(Class<?> type) throws ReflectiveOperationException {
    MethodHandle buffer = LOOKUP.findVirtual(type, "getBytes", methodType(byte[].class));
    MethodHandle length = LOOKUP.findVirtual(type, "getByteLength", methodType(int.class));
    MethodHandle create = LOOKUP.findConstructor(type, methodType(void.class, byte[].class));
    return new SurrogateCodec(
        Plan.Form.CUSTOM,
        type,
        text -> Arrays.copyOf((byte[]) call(buffer, text), (Integer) call(length, text)),
        bytes -> call(create, bytes));
  }

  /** Its fields differ between versions of Scala. */
  private static Codec scalaInteger(Class<?> type) throws ReflectiveOperationException {
    MethodHandle unwrap = LOOKUP.findVirtual(type, "bigInteger", methodType(BigInteger.class));
    MethodHandle wrap = LOOKUP.findStatic(type, "apply", methodType(type, BigInteger.class));
    return new SurrogateCodec(
        Plan.Form.CUSTOM, type, number -> call(unwrap, number), stored -> call(wrap, stored));
  }

  /** Its {@code writeReplace} gives a map that the field of a {@code JsonObject} cannot hold. */
  @SuppressWarnings("unchecked")
  private static Codec gsonMap(Class<?> type) throws ReflectiveOperationException {
    MethodHandle create =
        MethodHandles.dropArguments(
            LOOKUP.findConstructor(type, methodType(void.class)), 0, Object.class);
    return new SurrogateCodec(
        Plan.Form.CUSTOM,
        type,
        map -> new LinkedHashMap<>((Map<?, ?>) map),
        entries -> {
          Map<Object, Object> map = (Map<Object, Object>) call(create, null);
          map.putAll((Map<?, ?>) entries);
          return map;
        });
  }

  private static Object call(MethodHandle method, @Nullable Object argument) {
    try {
      return method.invoke(argument);
    } catch (Throwable t) {
      throw UserCode.unchecked(t);
    }
  }
}
