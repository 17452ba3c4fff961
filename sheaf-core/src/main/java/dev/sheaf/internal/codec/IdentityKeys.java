package dev.sheaf.internal.codec;

import java.lang.invoke.MethodType;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Equal strings and boxes may be read as one instance, but must stay two keys of an identity map.
 */
final class IdentityKeys {
  private IdentityKeys() {}

  /** Makes the keys among the parts distinct, in place. */
  static @Nullable Object[] distinct(@Nullable Object[] parts, int entryWidth) {
    IdentityHashMap<@Nullable Object, Boolean> seen = new IdentityHashMap<>();
    for (int i = 0; i < parts.length; i += entryWidth) {
      if (seen.put(parts[i], true) != null) {
        parts[i] = twinOf(parts[i]);
      }
    }
    return parts;
  }

  private static @Nullable Object twinOf(@Nullable Object key) {
    if (key == null) {
      return null;
    }
    try { // Strings and boxes have such a constructor; only it makes a second instance.
      Class<?> type = key.getClass();
      Class<?> source = MethodType.methodType(type).unwrap().returnType();
      return type.getClassLoader() == null ? type.getConstructor(source).newInstance(key) : key;
    } catch (ReflectiveOperationException e) {
      return key; // Filling then fails, for want of distinct keys.
    }
  }
}
