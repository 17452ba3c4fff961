package dev.sheaf.internal.object;

import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.frame.StringSink;
import dev.sheaf.internal.frame.StringSource;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.reflect.DeclaredFields;
import dev.sheaf.internal.reflect.JdkClasses;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * An object without fields in a {@code static final Object} field, which its class compares by
 * identity, as Guava's graphs do; or a constant of a JDK class such as {@code ByteOrder}. It is
 * stored as the names of the class and the field. A class's sentinels are known once an instance of
 * that class has been written.
 */
public final class Sentinels extends Codec {
  public static final Sentinels CODEC = new Sentinels();

  private record Name(Object sentinel, String owner, String field) {}

  /** By the sentinel's own class. */
  private static final ClassCache<List<Name>> NAMES =
      new ClassCache<>(type -> new CopyOnWriteArrayList<>());

  private static final ClassCache<Map<String, Object>> BY_OWNER =
      new ClassCache<>(Sentinels::declaredBy);

  private Sentinels() {
    super(Object.class, Nature.LEAF, 107);
  }

  /** To be called only for a class that has instances, since it would initialise any other. */
  public static void learnFrom(Class<?> type) {
    if (isJdkEnumeration(type)) {
      BY_OWNER.get(type);
    }
    for (Class<?> at = type; !JdkClasses.isJdk(at); at = at.getSuperclass()) {
      BY_OWNER.get(at);
    }
  }

  /** A plain object may be met before the class that has it as a sentinel. */
  public static boolean mayHaveClass(Class<?> type) {
    return type == Object.class || !NAMES.get(type).isEmpty();
  }

  public static boolean contains(Object object) {
    return nameOf(object) != null;
  }

  private static @Nullable Name nameOf(Object object) {
    for (Name name : NAMES.get(object.getClass())) {
      if (name.sentinel == object) {
        return name;
      }
    }
    return null;
  }

  private static boolean hasNoState(Class<?> type) {
    return !type.isArray() && JdkClasses.inheritsNoState(type) && DeclaredFields.of(type).isEmpty();
  }

  /** Whether the class is the JDK's, is final, and leaves making instances to itself. */
  private static boolean isJdkEnumeration(Class<?> type) {
    return JdkClasses.isJdk(type)
        && Modifier.isFinal(type.getModifiers())
        && !Serializable.class.isAssignableFrom(type)
        && type.getConstructors().length == 0;
  }

  private static Map<String, Object> declaredBy(Class<?> owner) {
    Map<String, Object> sentinels = new HashMap<>();
    boolean enumeration = isJdkEnumeration(owner);
    for (Field field : enumeration ? owner.getFields() : owner.getDeclaredFields()) {
      if (field.getType() == (enumeration ? owner : Object.class)
          && Modifier.isStatic(field.getModifiers())
          && Modifier.isFinal(field.getModifiers())
          && field.trySetAccessible()) {
        try {
          Object value = field.get(null);
          if (value != null && (enumeration || hasNoState(value.getClass()))) {
            sentinels.put(field.getName(), value);
            NAMES.get(value.getClass()).add(new Name(value, owner.getName(), field.getName()));
          }
        } catch (IllegalAccessException e) {
          throw new LinkageError(field + " was accessible", e);
        }
      }
    }
    return sentinels;
  }

  @Override
  public boolean isInert() {
    return true;
  }

  @Override
  public ValueWriter writer(WriteSite site) {
    StringSink owners = site.strings();
    StringSink fields = site.strings();
    return ValueWriter.of(
        value -> {
          Name name = Objects.requireNonNull(nameOf(value));
          owners.add(name.owner);
          fields.add(name.field);
        });
  }

  @Override
  public ValueReader reader(ReadSite site) {
    StringSource owners = site.strings();
    StringSource fields = site.strings();
    Map<String, Map<String, Object>> admitted = new HashMap<>();
    return ValueReader.ofEach(
        site.refusingLater(
            () -> {
              String owner = owners.next();
              String field = fields.next();
              if (owner == null || field == null) {
                throw new MalformedException("a sentinel has no name");
              }
              Object sentinel =
                  admitted.computeIfAbsent(owner, name -> admit(name, site)).get(field);
              if (sentinel == null) {
                throw site.failure(
                    Object.class,
                    "was the constant " + owner + "." + field + ", which is gone",
                    null);
              }
              return sentinel;
            }),
        owners,
        fields);
  }

  private static Map<String, Object> admit(String name, ReadSite site) {
    Class<?> owner = site.decoder().finder().find(name);
    site.admit(owner);
    return BY_OWNER.get(owner);
  }
}
