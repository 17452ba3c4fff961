package dev.sheaf.internal.codec;

import dev.sheaf.internal.object.JavaCodec;
import dev.sheaf.internal.object.JavaView;
import dev.sheaf.internal.reflect.DeclaredFields;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.util.Calendar;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads settings that the JDK's collections do not expose. Where {@code java.util} is open, as it
 * is in Spark, it reads the field; elsewhere it uses a slower way to the same answer, if there is
 * one.
 */
final class JdkInternals {
  private static final Optional<Field> ACCESS_ORDER = openField(LinkedHashMap.class, boolean.class);

  private static final Optional<Field> FIELDS_SET = openField(Calendar.class, "areFieldsSet");

  private static final Map<Class<?>, Optional<Field>> WRAPPED = new ConcurrentHashMap<>();

  private JdkInternals() {}

  static boolean isOpen() {
    return ACCESS_ORDER.isPresent();
  }

  @SuppressWarnings({"unchecked", "NonApiType"})
  static boolean isAccessOrdered(LinkedHashMap<?, ?> map) {
    if (ACCESS_ORDER.isPresent()) {
      return (Boolean) read(ACCESS_ORDER.get(), map);
    }
    Map<Object, Object> trial = (Map<Object, Object>) map.clone();
    trial.clear();
    trial.put(0, 0);
    trial.put(1, 1);
    trial.put(0, 0);
    return trial.keySet().iterator().next().equals(1);
  }

  /**
   * False after a calendar's zone has changed and before its fields are recomputed. Its next {@code
   * set} then uses the old fields.
   */
  static boolean areFieldsSet(Calendar calendar) {
    return FIELDS_SET.isPresent()
        ? (Boolean) read(FIELDS_SET.get(), calendar)
        : calendar.toString().split(",", 3)[1].equals("areFieldsSet=true");
  }

  /** Whether a {@code ConcurrentSkipListSet} is a view of part of another. */
  static boolean isRange(Object set) {
    return wrapped(set).getClass() != ConcurrentSkipListMap.class;
  }

  /** The comparator of the sorted map behind a set of entries. */
  static @Nullable Object keyOrder(Set<?> entries) {
    if (openPart(entries) instanceof SortedMap<?, ?> map) {
      return map.comparator();
    }
    // The order of the entries is a lambda, which has captured that of the keys, if there is one.
    SerializedLambda order =
        (SerializedLambda)
            Objects.requireNonNull(JavaView.standIn(entries.spliterator().getComparator()));
    return order.getCapturedArgCount() == 0 ? null : order.getCapturedArg(0);
  }

  /** The collection, map or array behind a wrapper. */
  static Object wrapped(Object wrapper) {
    Object part = openPart(wrapper);
    return part != null ? part : JavaCodec.onlyPart(wrapper);
  }

  /** The same for a wrapper or a view, or null if its package is closed. */
  static @Nullable Object openPart(Object wrapper) {
    Optional<Field> field =
        WRAPPED.computeIfAbsent(wrapper.getClass(), type -> openField(type, Object.class));
    return field.isPresent() ? read(field.get(), wrapper) : null;
  }

  /** The key type of an enum set or map, which it has even when it has no keys. */
  static Class<?> enumType(Object container, Collection<? extends Enum<?>> keys) {
    return keys.isEmpty()
        ? Objects.requireNonNull(Peek.into(container).firstEnum)
        : keys.iterator().next().getDeclaringClass();
  }

  /** The nearest serialized field whose type is or extends the given one. */
  private static Optional<Field> openField(Class<?> owner, Class<?> fieldType) {
    for (Class<?> at = owner; at != null; at = at.getSuperclass()) {
      for (Field field : at.getDeclaredFields()) {
        if (DeclaredFields.isStored(field) && fieldType.isAssignableFrom(field.getType())) {
          return field.trySetAccessible() ? Optional.of(field) : Optional.empty();
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<Field> openField(Class<?> owner, String name) {
    try {
      return Optional.of(owner.getDeclaredField(name)).filter(field -> field.trySetAccessible());
    } catch (NoSuchFieldException e) {
      return Optional.empty();
    }
  }

  private static Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError(field + " was accessible", e);
    }
  }

  /** Starts to serialize an object, to see which enum it names, and goes no further. */
  private static final class Peek extends ObjectOutputStream {
    private boolean pastRoot;
    private @Nullable Class<?> firstEnum;

    private Peek() throws IOException {
      super(OutputStream.nullOutputStream());
      enableReplaceObject(true);
    }

    static Peek into(Object object) {
      try (Peek peek = new Peek()) {
        peek.writeObject(object);
        return peek;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    protected @Nullable Object replaceObject(Object object) {
      if (!pastRoot) {
        pastRoot = true;
        return object;
      }
      return null;
    }

    @Override
    protected void annotateClass(Class<?> type) {
      firstEnum = firstEnum == null && type.isEnum() ? type : firstEnum;
    }
  }
}
