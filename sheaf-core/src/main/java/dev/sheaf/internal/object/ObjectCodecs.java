package dev.sheaf.internal.object;

import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.CodecCatalog.Refusal;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.reflect.DeclaredFields;
import dev.sheaf.internal.reflect.JdkClasses;
import java.io.Externalizable;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks the codec for a class that Sheaf does not know: by its hooks, or else by its fields. */
public final class ObjectCodecs {
  private static final Map<Convention, ClassCache<Choice>> CHOICES =
      new EnumMap<>(Convention.class);
  private static final ClassCache<Choice> WITH_HOOKS =
      new ClassCache<>(type -> tryToChoose(type, Convention.SHEAF, true));

  static {
    for (Convention convention : Convention.values()) {
      CHOICES.put(
          convention,
          new ClassCache<>(
              type -> tryToChoose(type, convention, !LibraryHooks.areSkipped(type, convention))));
    }
  }

  private record Choice(@Nullable Codec codec, @Nullable Refusal refusal) {
    Codec get() throws Refusal {
      if (codec == null) {
        throw Objects.requireNonNull(refusal);
      }
      return codec;
    }
  }

  private ObjectCodecs() {}

  /** The codec for the object itself, once any {@code writeReplace} has had its turn. */
  public static Codec of(Class<?> type, Convention convention) throws Refusal {
    return Objects.requireNonNull(CHOICES.get(convention)).get(type).get();
  }

  /** The codec that reads a class that a stream describes, even if this JVM would not do so. */
  public static Codec described(Class<?> type, Convention convention) throws Refusal {
    Codec codec = of(type, convention);
    return codec == JavaCodec.INSTANCE
        ? new SerialFormCodec(type, Plan.of(Plan.Form.FIELDS, type))
        : codec;
  }

  /** The codec that skips no library's hooks, as Java does and as version 1 of the format did. */
  public static Codec withHooks(Class<?> type) throws Refusal {
    return WITH_HOOKS.get(type).get();
  }

  /** Whether the class has a {@code writeReplace} that is to run. */
  public static boolean isReplaced(Class<?> type, Convention convention) {
    return ReplacedCodec.applies(type)
        && !LibraryHooks.areSkipped(type, convention)
        && !prefersKryoSerializable(type, convention);
  }

  private static Choice tryToChoose(Class<?> type, Convention convention, boolean hooked) {
    try {
      return new Choice(choose(type, convention, hooked), null);
    } catch (Refusal refusal) {
      return new Choice(null, refusal);
    }
  }

  private static Codec choose(Class<?> type, Convention convention, boolean hooked) throws Refusal {
    if (type.isHidden()) {
      throw Refusal.ofLive("is a lambda that is not Serializable. Cast it to (Serializable & ...)");
    }
    if (Modifier.isAbstract(type.getModifiers())) {
      throw new Refusal("is abstract");
    }
    boolean byJava = hooked && !prefersKryoSerializable(type, convention);
    if (byJava
        && Externalizable.class.isAssignableFrom(type)
        && !type.isRecord()
        && !isClosed(type)) {
      return new FieldsCodec(SelfWriting.externalizable(type, convention));
    }
    if (byJava && needsJava(type)) {
      return bySerialForm(type, convention);
    }
    boolean ignoresForeign =
        type.isRecord()
            || (byJava && hasStreamHooks(type))
            || (convention == Convention.JAVA && Serializable.class.isAssignableFrom(type));
    ClassInfo foreign = ignoresForeign ? null : SelfWriting.foreign(type, convention);
    return new FieldsCodec(
        foreign != null ? foreign : new ClassInfo(type, convention, hooked, null));
  }

  /** Spark's classes write the same either way, and are faster as {@link Externalizable}. */
  private static boolean prefersKryoSerializable(Class<?> type, Convention convention) {
    return convention == Convention.KRYO
        && !type.isRecord()
        && SelfWriting.isKryoSerializable(type)
        && !type.getName().startsWith("org.apache.spark.");
  }

  /**
   * Java's streams take microseconds to describe a class, and cannot run the constructor that a
   * subclass's transient fields need in place of Kryo. So Sheaf runs the JDK's hooks itself where
   * it can reach their fields, as it can in Spark.
   */
  private static Codec bySerialForm(Class<?> type, Convention convention) throws Refusal {
    if (!ReplacedCodec.hasHook(type) && serialClasses(type).anyMatch(ObjectCodecs::needsProxy)) {
      throw new Refusal(
          "extends a class of the JDK that can be read only through a serial proxy, which"
              + " subclasses do not inherit. Give it a writeReplace or a custom codec");
    }
    boolean constructs =
        convention == Convention.KRYO
            && DeclaredFields.anyTransient(type)
            && Instantiators.byConstructor(type) != null;
    if (!constructs && !hasOpenSerialForm(type)) {
      return JavaCodec.INSTANCE;
    }
    try {
      return new FieldsCodec(
          new ClassInfo(type, constructs ? Convention.KRYO : Convention.JAVA, true, null));
    } catch (Refusal closed) {
      return JavaCodec.INSTANCE;
    }
  }

  /**
   * Whether a JDK class can be read only through its serialization proxy, like {@code LongAdder},
   * whose {@code readObject} only throws.
   */
  private static boolean needsProxy(Class<?> owner) {
    return JdkClasses.isJdk(owner)
        && Stream.of(owner.getDeclaredMethods())
            .filter(method -> Modifier.isPrivate(method.getModifiers()))
            .map(Method::getName)
            .toList()
            .containsAll(List.of("writeReplace", "readObject"));
  }

  /** Whether the class is no special case to Java's streams, and all its serial state is open. */
  private static boolean hasOpenSerialForm(Class<?> type) {
    return !Proxy.isProxyClass(type)
        && !Externalizable.class.isAssignableFrom(type)
        && !type.isRecord()
        && type != ObjectStreamClass.class
        && ReplacedCodec.hasHook(type) == ReplacedCodec.applies(type)
        && JavaView.lacksConstructor(type) == null
        && serialClasses(type).allMatch(at -> isOpen(at) || JdkClasses.isStateless(at));
  }

  /** Whether the class has serial state that, without a flag, only Java's own streams can reach. */
  static boolean needsJava(Class<?> type) {
    return serialClasses(type).anyMatch(ObjectCodecs::hasClosedState);
  }

  static boolean hasClosedState(Class<?> owner) {
    return isClosed(owner) && !JdkClasses.isStateless(owner);
  }

  /** The JDK counts as closed even where a flag opens it, since a reader may lack the flag. */
  private static boolean isClosed(Class<?> type) {
    return JdkClasses.isJdk(type) || !isOpen(type);
  }

  private static boolean isOpen(Class<?> type) {
    return type.getModule().isOpen(type.getPackageName(), ObjectCodecs.class.getModule());
  }

  private static Stream<Class<?>> serialClasses(Class<?> type) {
    return Stream.iterate(
        type, at -> at != null && Serializable.class.isAssignableFrom(at), Class::getSuperclass);
  }

  private static boolean hasStreamHooks(Class<?> type) {
    return serialClasses(type)
        .anyMatch(
            at ->
                ReflectionFactories.hook("writeObject", at) != null
                    || ReflectionFactories.hook("readObject", at) != null);
  }
}
