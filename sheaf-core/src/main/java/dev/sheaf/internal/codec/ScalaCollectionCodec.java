package dev.sheaf.internal.codec;

import static java.lang.invoke.MethodType.genericMethodType;
import static java.lang.invoke.MethodType.methodType;

import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.object.UserCode;
import dev.sheaf.internal.plan.Plan;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The everyday collections of Scala 2.12 and 2.13, through their iterators and builders. The others
 * go through their serialization hooks, which is slower and cannot close every cycle.
 */
final class ScalaCollectionCodec extends ContainerCodec {
  /** The first group that matches names the companion object. */
  private static final Pattern CLASSES =
      Pattern.compile(
          "scala\\.collection\\.(?:(immutable\\.\\$colon\\$colon)"
              + "|(immutable\\.Vector)\\d?"
              + "|(immutable\\.Hash(?:Map|Set))(?:\\$Hash(?:Map|Set|Trie)(?:1|Collision1|Map|Set))?"
              + "|(mutable\\.(?:ArrayBuffer|ListBuffer|HashMap|HashSet)))");

  private final boolean mutable;
  private final boolean hashed;
  private final MethodHandle iterator;
  private final MethodHandle size;
  private final MethodHandle hasNext;
  private final MethodHandle next;
  private final MethodHandle key;
  private final MethodHandle value;
  private final MethodHandle pair;

  /** Makes a builder; for a mutable collection, the empty collection, which serves as one. */
  private final MethodHandle start;

  private final MethodHandle clear;
  private final MethodHandle add;
  private final MethodHandle result;

  private ScalaCollectionCodec(Class<?> type, String companionName)
      throws ReflectiveOperationException {
    super(Plan.of(Plan.Form.SCALA_COLLECTION, type), type, shapeOf(type.getName()));
    mutable = companionName.startsWith("mutable");
    hashed = companionName.contains("Hash");
    Class<?> cursor = scala("collection.Iterator");
    Class<?> tuple = scala("Tuple2");
    Class<?> builder = scala("collection.mutable.Builder");
    Class<?> growable = mutable ? type : builder;
    MethodHandles.Lookup lookup = MethodHandles.publicLookup();
    iterator = erased(lookup.findVirtual(type, "iterator", methodType(cursor)));
    size = method(type, "size");
    hasNext =
        lookup
            .findVirtual(cursor, "hasNext", methodType(boolean.class))
            .asType(methodType(boolean.class, Object.class));
    next = method(cursor, "next");
    key = method(tuple, "_1");
    value = method(tuple, "_2");
    pair = erased(lookup.unreflectConstructor(tuple.getConstructor(Object.class, Object.class)));
    clear = method(growable, "clear");
    add = method(growable, "$plus$eq", Object.class);
    result = method(builder, "result");
    Class<?> companion = scala("collection." + companionName + "$");
    start =
        mutable
            ? erased(lookup.unreflectConstructor(type.getConstructor()))
            : method(companion, "newBuilder").bindTo(companion.getField("MODULE$").get(null));
  }

  static Shape shapeOf(String className) {
    return className.contains("HashMap") ? Shape.ENTRIES : Shape.ELEMENTS;
  }

  static @Nullable Codec find(Class<?> type) {
    Matcher name = CLASSES.matcher(type.getName());
    if (!name.matches()) {
      return null;
    }
    int group = 1;
    while (name.group(group) == null) {
      group++;
    }
    try {
      return new ScalaCollectionCodec(type, group == 1 ? "immutable.List" : name.group(group));
    } catch (ReflectiveOperationException e) {
      return null; // An unknown Scala: its hooks still work.
    }
  }

  private Class<?> scala(String name) throws ClassNotFoundException {
    return Class.forName("scala." + name, false, type().getClassLoader());
  }

  private static MethodHandle method(Class<?> owner, String name, Class<?>... parameters)
      throws ReflectiveOperationException {
    return erased(MethodHandles.publicLookup().unreflect(owner.getMethod(name, parameters)));
  }

  private static MethodHandle erased(MethodHandle handle) {
    return handle.asType(genericMethodType(handle.type().parameterCount()));
  }

  @Override
  @Nullable Object[] parts(Object collection) {
    List<@Nullable Object> parts = new ArrayList<>();
    try {
      Object cursor = (Object) iterator.invokeExact(collection);
      while ((boolean) hasNext.invokeExact(cursor)) {
        Object element = (Object) next.invokeExact(cursor);
        if (entryWidth == 1) {
          parts.add(element);
        } else {
          parts.add((Object) key.invokeExact(element));
          parts.add((Object) value.invokeExact(element));
        }
      }
    } catch (Throwable t) {
      throw UserCode.unchecked(t);
    }
    return parts.toArray();
  }

  @Override
  public Stage stage() {
    return mutable && hashed ? Stage.ORDERS : Stage.STORES;
  }

  @Override
  public List<@Nullable Object> keys(@Nullable Object[] parts) {
    return hashed ? Keys.of(this, parts) : List.of();
  }

  @Override
  public boolean fills() {
    return mutable;
  }

  @Override
  public boolean looksInside() {
    return hashed;
  }

  @Override
  public int needs(@Nullable Object[] parts) {
    return mutable ? 0 : parts.length;
  }

  @Override
  public Object create(@Nullable Object[] parts) {
    try {
      Object builder = (Object) start.invokeExact();
      if (mutable) {
        return builder;
      }
      addAll(builder, parts);
      return checked((Object) result.invokeExact(builder), parts);
    } catch (Throwable t) {
      throw UserCode.unchecked(t);
    }
  }

  @Override
  public void fill(Object target, @Nullable Object[] parts) {
    if (mutable) {
      try {
        var unused = (Object) clear.invokeExact(target);
        addAll(target, parts);
        checked(target, parts);
      } catch (Throwable t) {
        throw UserCode.unchecked(t);
      }
    }
  }

  private void addAll(Object builder, @Nullable Object[] parts) throws Throwable {
    for (int i = 0; i < parts.length; i += entryWidth) {
      Object element =
          entryWidth == 1 ? parts[i] : (Object) pair.invokeExact(parts[i], parts[i + 1]);
      var unused = (Object) add.invokeExact(builder, element);
    }
  }

  private Object checked(Object collection, @Nullable Object[] parts) throws Throwable {
    if (hashed) {
      checkSize((Integer) (Object) size.invokeExact(collection), parts);
    }
    return collection;
  }
}
