package dev.sheaf.internal.object;

import dev.sheaf.SheafException;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.CodecCatalog.Refusal;
import dev.sheaf.internal.graph.ErrorContext;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.reflect.JdkClasses;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows one Serializable object as Java serialization would see it, hooks included. */
public final class JavaView {
  private static final int PLACEHOLDER_BYTES = 25;
  private static final int DESCRIPTION_BYTES = 16;

  private static final ErrorContext BLAME =
      (type, reason, cause) -> new SheafException(reason, cause);

  private static final ClassCache<Optional<ClassInfo>> LAYOUTS =
      new ClassCache<>(JavaView::layoutOf);

  private static final ClassCache<MethodHandle> RESOLVERS =
      new ClassCache<>(
          type -> Objects.requireNonNull(ReflectionFactories.hook("readResolve", type)));

  /** Is told of all that an object writes. */
  public interface Visitor {
    Visitor NONE =
        new Visitor() {
          @Override
          public void bytes(long count) {}

          @Override
          public void reference(String step, @Nullable Object value) {}
        };

    void bytes(long count);

    void reference(String step, @Nullable Object value);
  }

  private JavaView() {}

  /** What {@code writeReplace} puts in the object's place, or the object itself. */
  public static @Nullable Object standIn(Object object) {
    return ReplacedCodec.applies(object.getClass()) ? ReplacedCodec.standIn(object, BLAME) : object;
  }

  /** Calls the {@code readResolve} of an object that has one. */
  public static Object resolve(Object standIn) throws Throwable {
    return (Object) RESOLVERS.get(standIn.getClass()).invokeExact(standIn);
  }

  /** The class whose missing no-argument constructor would fail the reading of this one. */
  public static @Nullable Class<?> lacksConstructor(Class<?> type) {
    if (type.isRecord() || JdkClasses.isJdk(type)) {
      return null;
    }
    boolean external = Externalizable.class.isAssignableFrom(type);
    Class<?> built = type;
    while (!external && Serializable.class.isAssignableFrom(built)) {
      built = built.getSuperclass();
    }
    boolean samePackage = built.getPackageName().equals(type.getPackageName());
    boolean usable =
        Stream.of(built.getDeclaredConstructors())
            .filter(constructor -> constructor.getParameterCount() == 0)
            .mapToInt(constructor -> constructor.getModifiers())
            .anyMatch(
                access ->
                    Modifier.isPublic(access)
                        || (!external
                            && (Modifier.isProtected(access)
                                || (samePackage && !Modifier.isPrivate(access)))));
    return usable ? null : built;
  }

  /** Throws a {@link SheafException} if a hook does. */
  public static void visit(Object object, Visitor visitor) {
    ClassInfo layout = LAYOUTS.get(object.getClass()).orElse(null);
    if (layout == null) {
      try {
        JavaStreams.Split split = JavaStreams.split(object);
        visitor.bytes(ownBytes(split));
        split
            .parts()
            .forEach(
                part ->
                    visitor.reference("[]", part instanceof StandIn hidden ? hidden.value : part));
      } catch (IOException | RuntimeException e) {
        throw UserCode.failure(BLAME, object.getClass(), "Java serialization", e);
      }
      return;
    }
    for (ClassInfo.Layer layer : layout.layers) {
      if (Serializable.class.isAssignableFrom(layer.owner())) {
        HookOutput.of(layer, new Watcher(layer.members(), visitor), BLAME).writeLayer(object);
      }
    }
  }

  /** Leaves out placeholders and class descriptions, which a real stream would not repeat. */
  private static long ownBytes(JavaStreams.Split split) {
    long bytes = split.bytes().length - (long) PLACEHOLDER_BYTES * split.parts().size();
    for (Class<?> type : split.classes()) {
      bytes -= DESCRIPTION_BYTES + type.getName().length();
      for (ObjectStreamField field : ObjectStreamClass.lookupAny(type).getFields()) {
        bytes -=
            3
                + field.getName().length()
                + (field.isPrimitive() ? 0 : 3 + field.getTypeString().length());
      }
    }
    return Math.max(bytes, 0);
  }

  private static Optional<ClassInfo> layoutOf(Class<?> type) {
    try {
      Codec codec = ObjectCodecs.withHooks(type);
      if (!(codec instanceof FieldsCodec)) {
        return Optional.empty();
      }
      // Java knows nothing of Writable or KryoSerializable, which Sheaf's own codec may use.
      boolean external = Externalizable.class.isAssignableFrom(type) && !type.isRecord();
      return Optional.of(
          external ? SelfWriting.externalizable(type, Convention.SHEAF) : new ClassInfo(type));
    } catch (Refusal refusal) {
      return Optional.empty();
    }
  }

  private record Watcher(List<StoredField> members, Visitor visitor) implements Script.Steps {
    @Override
    public void bytes(byte[] bytes, int offset, int length) {
      visitor.bytes(length);
    }

    @Override
    public void object(@Nullable Object object, boolean unshared) {
      visitor.reference("[]", object);
    }

    @Override
    public void fields(@Nullable Object[] values) {
      for (int i = 0; i < values.length; i++) {
        Kind kind = members.get(i).kind();
        if (kind.javaType().isPrimitive()) {
          visitor.bytes(kind.width());
        } else {
          visitor.reference("." + members.get(i).plan.name(), values[i]);
        }
      }
    }

    @Override
    public void end() {}
  }
}
