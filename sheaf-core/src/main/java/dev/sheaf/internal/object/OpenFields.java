package dev.sheaf.internal.object;

import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.reflect.DeclaredFields;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All the fields of an object that reflection can reach, whether or not they are stored. */
final class OpenFields {
  private static final ClassCache<List<StoredField>> FIELDS =
      new ClassCache<>(OpenFields::fieldsOf);

  private OpenFields() {}

  static List<StoredField> of(Object object) {
    return FIELDS.get(object.getClass());
  }

  static List<@Nullable Object> values(Object object) {
    List<@Nullable Object> values = new ArrayList<>();
    of(object).forEach(field -> values.add(field.get(object)));
    return values;
  }

  /** Points those fields that hold one object at another. */
  static void replace(Object object, Object old, @Nullable Object replacement) {
    for (StoredField field : of(object)) {
      if (field.kind() == Kind.REFERENCE && field.get(object) == old) {
        field.set(object, replacement);
      }
    }
  }

  /** The JDK's own are left out even where a flag opens them, so that flags change no result. */
  private static List<StoredField> fieldsOf(Class<?> type) {
    return DeclaredFields.of(type).stream()
        .filter(field -> field.trySetAccessible())
        .map(field -> new StoredField(field, false))
        .toList();
  }
}
