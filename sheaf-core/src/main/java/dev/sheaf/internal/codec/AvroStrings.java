package dev.sheaf.internal.codec;

import static java.lang.invoke.MethodType.methodType;

import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.object.UserCode;
import dev.sheaf.internal.plan.Plan;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Avro's {@code Utf8}. Its own hook writes the whole buffer, stale bytes too, as if it were text.
 */
final class AvroStrings {
  private final MethodHandle buffer;
  private final MethodHandle length;
  private final MethodHandle constructor;

  private AvroStrings(Class<?> type) throws ReflectiveOperationException {
    MethodHandles.Lookup lookup = MethodHandles.publicLookup();
    buffer = lookup.findVirtual(type, "getBytes", methodType(byte[].class));
    length = lookup.findVirtual(type, "getByteLength", methodType(int.class));
    constructor = lookup.findConstructor(type, methodType(void.class, byte[].class));
  }

  static @Nullable Codec find(Class<?> type) {
    if (!type.getName().equals("org.apache.avro.util.Utf8")) {
      return null;
    }
    try {
      AvroStrings strings = new AvroStrings(type);
      return new SurrogateCodec(Plan.Form.CUSTOM, type, strings::bytesOf, strings::fromBytes);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This Avro's Utf8 lacks a method", e);
    }
  }

  private Object bytesOf(@Nullable Object text) {
    try {
      return Arrays.copyOf((byte[]) buffer.invoke(text), (int) length.invoke(text));
    } catch (Throwable t) {
      throw UserCode.unchecked(t);
    }
  }

  private Object fromBytes(@Nullable Object bytes) {
    try {
      return constructor.invoke(bytes);
    } catch (Throwable t) {
      throw UserCode.unchecked(t);
    }
  }
}
