package dev.sheaf.internal.object;

import static java.lang.invoke.MethodType.methodType;

import dev.sheaf.internal.graph.CodecCatalog.Refusal;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.reflect.Supertypes;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.Externalizable;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Interfaces through which a class writes all of itself, each fitted to the shape of Java's hooks.
 */
final class SelfWriting {
  private static final String KRYO_SERIALIZABLE = "com.esotericsoftware.kryo.KryoSerializable";
  private static final MethodType WRITE =
      methodType(void.class, Object.class, ObjectOutputStream.class);
  private static final MethodType READ =
      methodType(void.class, Object.class, ObjectInputStream.class);

  private SelfWriting() {}

  static ClassInfo externalizable(Class<?> type, Convention convention) throws Refusal {
    return new ClassInfo(
        type,
        Plan.Form.EXTERNALIZABLE,
        convention,
        method(Externalizable.class, "writeExternal", ObjectOutput.class, WRITE),
        method(Externalizable.class, "readExternal", ObjectInput.class, READ));
  }

  static boolean isKryoSerializable(Class<?> type) {
    return Supertypes.named(type, KRYO_SERIALIZABLE::equals) != null;
  }

  /** The layout of a {@code KryoSerializable} or a Hadoop {@code Writable}, otherwise null. */
  static @Nullable ClassInfo foreign(Class<?> type, Convention convention) throws Refusal {
    if (isKryoSerializable(type)) {
      try {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        return new ClassInfo(
            type,
            Plan.Form.KRYO_SERIALIZABLE,
            convention,
            lookup.findStatic(KryoBridge.class, "write", WRITE),
            lookup.findStatic(KryoBridge.class, "read", READ));
      } catch (ReflectiveOperationException | LinkageError e) {
        throw new Refusal("is KryoSerializable, but Sheaf's class loader has no Kryo 4: " + e);
      }
    }
    Class<?> writable = Supertypes.named(type, "org.apache.hadoop.io.Writable"::equals);
    if (writable == null || !Writables.needsOwnMethods(type)) {
      return null;
    }
    MethodHandle write = method(writable, "write", DataOutput.class, WRITE);
    MethodHandle read = method(writable, "readFields", DataInput.class, READ);
    // Kryo keeps the fields that those methods leave out.
    return convention == Convention.KRYO && Writables.canKeepFields(type)
        ? new ClassInfo(
            type, convention, true, new ClassInfo.Layer(writable, List.of(), write, read, null))
        : new ClassInfo(type, Plan.Form.WRITABLE, convention, write, read);
  }

  private static MethodHandle method(Class<?> owner, String name, Class<?> stream, MethodType shape)
      throws Refusal {
    try {
      return MethodHandles.publicLookup().unreflect(owner.getMethod(name, stream)).asType(shape);
    } catch (ReflectiveOperationException e) {
      throw new Refusal("has no usable method " + name + ": " + e);
    }
  }
}
