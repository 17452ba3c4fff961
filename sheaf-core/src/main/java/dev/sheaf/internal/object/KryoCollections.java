package dev.sheaf.internal.object;

import static java.lang.invoke.MethodType.methodType;

import dev.sheaf.internal.reflect.DeclaredFields;
import dev.sheaf.internal.reflect.JdkClasses;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Kryo makes a collection with its constructor and then adds each element. A class may count on
 * that to fill its transient fields, so under Kryo's convention its elements are added again.
 */
@SuppressWarnings({"unchecked", "BanSerializableRead"})
final class KryoCollections {
  private KryoCollections() {}

  static boolean isCollection(Class<?> type) {
    return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
  }

  /** The layer that follows the class's fields, or null if they or its hooks restore everything. */
  static ClassInfo.@Nullable Layer refill(Class<?> type) {
    boolean needed =
        isCollection(type)
            && DeclaredFields.anyTransient(type)
            && JdkClasses.ownClasses(type)
                .noneMatch(at -> ReflectionFactories.hook("readObject", at) != null)
            && Stream.of(type.getMethods())
                .anyMatch(
                    method ->
                        List.of("add", "put").contains(method.getName())
                            && !JdkClasses.isJdk(method.getDeclaringClass()));
    return needed
        ? new ClassInfo.Layer(
            Collection.class,
            List.of(),
            own("write", methodType(void.class, Object.class, ObjectOutputStream.class)),
            own("read", methodType(void.class, Object.class, ObjectInputStream.class)),
            null)
        : null;
  }

  /** Drops what the constructor has added, since a read hook expects to start from nothing. */
  static MethodHandle emptied(MethodHandle constructor) {
    return MethodHandles.filterReturnValue(
        constructor, own("empty", methodType(Object.class, Object.class)));
  }

  private static MethodHandle own(String name, MethodType type) {
    try {
      return MethodHandles.lookup().findStatic(KryoCollections.class, name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  static Object empty(Object container) {
    var unused = clear(container);
    return container;
  }

  /** Returns false if the container cannot be changed. */
  private static boolean clear(Object container) {
    try {
      if (container instanceof Map<?, ?> map && !map.isEmpty()) {
        map.clear();
      } else if (container instanceof Collection<?> collection && !collection.isEmpty()) {
        collection.clear();
      }
      return true;
    } catch (UnsupportedOperationException e) {
      return false;
    }
  }

  static void write(Object container, ObjectOutputStream out) throws IOException {
    out.writeObject(
        container instanceof Map<?, ?> map
            ? map.entrySet().stream()
                .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                .toArray()
            : ((Collection<?>) container).toArray());
  }

  static void read(Object container, ObjectInputStream in)
      throws IOException, ClassNotFoundException {
    Object[] parts = (Object[]) in.readObject();
    List<StoredField> fields = OpenFields.of(container);
    List<@Nullable Object> stored = OpenFields.values(container);
    if (!clear(container)) {
      return;
    }
    for (int i = 0; i < parts.length; i++) {
      if (container instanceof Map) {
        ((Map<Object, Object>) container).put(parts[i], parts[++i]);
      } else {
        ((Collection<Object>) container).add(parts[i]);
      }
    }
    if (JdkClasses.inheritsNoState(container.getClass())) {
      return; // Its numbers may describe its own storage, which is new.
    }
    // A stored counter has just counted the elements a second time.
    for (int i = 0; i < fields.size(); i++) {
      StoredField field = fields.get(i);
      if (field.type.isPrimitive() && !field.isTransient()) {
        field.set(container, stored.get(i));
      }
    }
  }
}
