package dev.sheaf.internal.object;

import dev.sheaf.internal.identity.ContentHash;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.reflect.DeclaredFields;
import dev.sheaf.internal.reflect.JdkClasses;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the fields of a class's {@link ContentHash}, among those that hold numbers or strings.
 */
public final class ContentHashes {
  private static final ClassCache<Optional<ContentHash>> BY_FINAL_FIELDS =
      new ClassCache<>(type -> Optional.ofNullable(create(type, false)));
  private static final ClassCache<Optional<ContentHash>> BY_ANY_FIELDS =
      new ClassCache<>(type -> Optional.ofNullable(create(type, true)));

  private static final int MAX_NUMBERS = 8;

  /** Strings and boxes cost more, so they only make the fields up to this many. */
  private static final int ENOUGH_FIELDS = 4;

  /** Generic fields, such as a tuple's, are of type Object. */
  private static final Set<Class<?>> VALUE_HOLDERS =
      Set.of(String.class, Long.class, Integer.class, Double.class, Object.class);

  private ContentHashes() {}

  /** Null if the class has no such field. Unless its objects are stable, only final ones count. */
  public static @Nullable ContentHash of(Class<?> type, boolean stable) {
    if (type.isArray()) {
      return stable ? ArrayHash.forType(type) : null;
    }
    return (stable ? BY_ANY_FIELDS : BY_FINAL_FIELDS).get(type).orElse(null);
  }

  private static @Nullable ContentHash create(Class<?> type, boolean stable) {
    List<Field> fields = type.isHidden() ? List.of() : choose(steadyFields(type, stable));
    if (fields.isEmpty()) {
      return null;
    }
    ContentHash hash = new FieldsHash(fields);
    return fields.stream().allMatch(field -> Modifier.isFinal(field.getModifiers()))
        ? hash
        : hash.ofMutableState();
  }

  /**
   * Other threads may change a volatile field, and fill a cache in an object that they only read.
   */
  private static List<Field> steadyFields(Class<?> type, boolean stable) {
    List<Field> fields = new ArrayList<>();
    try {
      for (Class<?> at = type; at != null && !JdkClasses.isJdk(at); at = at.getSuperclass()) {
        Field[] declared = at.getDeclaredFields();
        boolean settled = stable && Stream.of(declared).noneMatch(ContentHashes::isCache);
        Stream.of(declared)
            .filter(field -> settled || Modifier.isFinal(field.getModifiers()))
            .filter(field -> !Modifier.isVolatile(field.getModifiers()))
            .filter(field -> DeclaredFields.isStored(field) && field.trySetAccessible())
            .forEach(fields::add);
      }
    } catch (NoClassDefFoundError e) {
      return List.of(); // A custom codec can write a class whose fields' types are missing.
    }
    return fields;
  }

  private static boolean isCache(Field field) {
    String name = field.getName();
    return DeclaredFields.isStored(field)
        && (Plan.isLazyFlags(name) || name.toLowerCase(Locale.ROOT).contains("hash"));
  }

  private static List<Field> choose(List<Field> fields) {
    List<Field> numbers =
        fields.stream()
            .filter(field -> field.getType().isPrimitive() && field.getType() != boolean.class)
            .limit(MAX_NUMBERS)
            .toList();
    Stream<Field> others = fields.stream().filter(field -> VALUE_HOLDERS.contains(field.getType()));
    return Stream.concat(
            numbers.stream(), others.limit(Math.max(0, ENOUGH_FIELDS - numbers.size())))
        .toList();
  }
}
