package dev.sheaf.internal.codec;

import static java.lang.invoke.MethodType.genericMethodType;
import static java.lang.invoke.MethodType.methodType;

import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.shape.ContainerLayout.Places;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the codecs for the everyday collections of Scala 2.12 and 2.13. Each is stored under its
 * public class, which both versions have. The other collections go through their serialization
 * hooks, which is slower and cannot close every cycle.
 */
final class ScalaCodecs {
  private static final String CONS = "scala.collection.immutable.$colon$colon";

  /** The group is the public class; what follows it names an implementation. */
  private static final Pattern CLASSES =
      Pattern.compile(
          "(scala\\.collection\\.(?:immutable\\.(?:List|Vector|Queue|(?:Hash|List|Tree)(?:Map|Set))"
              + "|mutable\\.(?:ArrayBuffer|ListBuffer|Queue|(?:Hash|LinkedHash|Tree)(?:Map|Set))))"
              + "(?:[1-9]"
              + "|\\$(?:Node|Empty\\w+\\$|Hash(?:Trie)?(?:Map|Set)(?:Collision)?1?))?");

  private static final ClassCache<Codec> CODECS = new ClassCache<>(ScalaCodecs::define);

  /**
   * The methods of one kind of collection, with every reference as an {@code Object}.
   *
   * @param prepends whether a new key comes first in its bucket, as in 2.12's mutable hash map
   * @param ordering gives null for a collection that is not sorted
   * @param start takes that ordering, and makes a builder; or the empty collection, if it is
   *     mutable
   * @param empty null unless a few elements are added faster by {@code plus} than by the builder
   */
  record Methods(
      Class<?> type,
      boolean mutable,
      boolean prepends,
      MethodHandle size,
      MethodHandle ordering,
      MethodHandle iterator,
      MethodHandle next,
      MethodHandle key,
      MethodHandle value,
      MethodHandle pair,
      MethodHandle start,
      MethodHandle clear,
      MethodHandle add,
      MethodHandle result,
      @Nullable Object empty,
      MethodHandle plus) {}

  private ScalaCodecs() {}

  static @Nullable Codec find(Class<?> type) {
    Matcher name =
        CLASSES.matcher(
            type.getName().equals(CONS) ? type.getSuperclass().getName() : type.getName());
    if (!name.matches()) {
      return null;
    }
    for (Class<?> at = type; at != null; at = at.getSuperclass()) {
      if (at.getName().equals(name.group(1))) {
        return CODECS.get(at);
      }
    }
    return null; // The node of a mutable table is no table.
  }

  static Places placesOf(String className) {
    Places places = className.endsWith("Map") ? Places.ENTRIES : Places.ELEMENTS;
    return isSorted(className) ? places.after(".ordering") : places;
  }

  private static boolean isSorted(String className) {
    return className.contains("Tree");
  }

  /** Loads a copy of {@link ScalaCollectionCodec} for this class alone. */
  private static Codec define(Class<?> type) {
    Class<?> template = ScalaCollectionCodec.class;
    try (InputStream bytes = template.getResourceAsStream(template.getSimpleName() + ".class")) {
      return (Codec)
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(
                  Objects.requireNonNull(bytes).readAllBytes(), methodsOf(type), true)
              .lookupClass()
              .getDeclaredConstructor()
              .newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new LinkageError("Cannot make a codec for " + type.getName(), e);
    }
  }

  private static Methods methodsOf(Class<?> type) throws ReflectiveOperationException {
    ClassLoader loader = type.getClassLoader();
    Class<?> iterator = loader.loadClass("scala.collection.Iterator");
    Class<?> tuple = loader.loadClass("scala.Tuple2");
    Class<?> builder = loader.loadClass("scala.collection.mutable.Builder");
    Class<?> companion = loader.loadClass(type.getName() + "$");
    boolean mutable = type.getPackageName().endsWith(".mutable");
    boolean sorted = isSorted(type.getName());
    String starter = mutable ? "empty" : "newBuilder";
    MethodHandle start =
        sorted
            ? method(companion, starter, loader.loadClass("scala.math.Ordering"))
            : MethodHandles.dropArguments(method(companion, starter), 1, Object.class);
    MethodHandles.Lookup lookup = MethodHandles.publicLookup();
    Object module = companion.getField("MODULE$").get(null);
    // The builders of Scala 2.12's tries give each node 32 slots, and trim them at the end.
    boolean wasteful =
        !mutable
            && type.getSimpleName().startsWith("Hash")
            && !Modifier.isFinal(type.getModifiers());
    return new Methods(
        type,
        mutable,
        type.getSimpleName().equals("HashMap")
            && Stream.of(type.getInterfaces())
                .anyMatch(each -> each.getName().equals("scala.collection.mutable.HashTable")),
        lookup
            .findVirtual(type, "size", methodType(int.class))
            .asType(methodType(int.class, Object.class)),
        sorted ? method(type, "ordering") : MethodHandles.empty(genericMethodType(1)),
        method(type, "iterator"),
        method(iterator, "next"),
        method(tuple, "_1"),
        method(tuple, "_2"),
        erased(lookup.unreflectConstructor(tuple.getConstructor(Object.class, Object.class))),
        start.bindTo(module),
        method(mutable ? type : builder, "clear"),
        method(mutable ? type : builder, "$plus$eq", Object.class),
        method(builder, "result"),
        wasteful ? companion.getMethod("empty").invoke(module) : null,
        wasteful
            ? method(type, "$plus", type.getName().endsWith("Map") ? tuple : Object.class)
            : MethodHandles.empty(genericMethodType(2)));
  }

  private static MethodHandle method(Class<?> owner, String name, Class<?>... parameters)
      throws ReflectiveOperationException {
    return erased(MethodHandles.publicLookup().unreflect(owner.getMethod(name, parameters)));
  }

  private static MethodHandle erased(MethodHandle handle) {
    return handle.asType(genericMethodType(handle.type().parameterCount()));
  }
}
