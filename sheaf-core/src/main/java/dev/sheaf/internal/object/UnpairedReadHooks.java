package dev.sheaf.internal.object;

import dev.sheaf.SheafException;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.reflect.JdkClasses;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@code readObject} that has no {@code writeObject} under Kryo's convention, where the
 * constructor has run as well. The hook starts from empty transient fields, as in Java. What it
 * leaves empty is as the constructor set it, as in Kryo.
 */
final class UnpairedReadHooks {
  private final List<StoredField> transients;

  private UnpairedReadHooks(Class<?> owner) {
    transients =
        Stream.of(owner.getDeclaredFields())
            .filter(
                field ->
                    (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT))
                        == Modifier.TRANSIENT)
            .filter(field -> field.trySetAccessible())
            .map(field -> new StoredField(field, false))
            .toList();
  }

  /** Null unless the layer has such a hook. */
  static @Nullable UnpairedReadHooks of(ClassInfo layout, ClassInfo.@Nullable Layer layer) {
    return layout.convention == Convention.KRYO
            && layer != null
            && layer.readObject() != null
            && layer.writeObject() == null
            && !JdkClasses.isLibrary(layer.owner().getName())
        ? new UnpairedReadHooks(layer.owner())
        : null;
  }

  /** Kryo never calls the hook, so if the hook itself throws, the fields are set without it. */
  void run(Object object, Runnable hook, Runnable setFields) {
    @Nullable Object[] initial = new Object[transients.size()];
    for (int i = 0; i < initial.length; i++) {
      StoredField field = transients.get(i);
      initial[i] = field.get(object);
      field.set(object, field.zero());
    }
    boolean failed = false;
    try {
      hook.run();
    } catch (SheafException e) {
      if (e.getCause() instanceof SheafException || e.getCause() instanceof MalformedException) {
        throw e; // One of its parts has failed.
      }
      failed = true;
      setFields.run();
    }
    for (int i = 0; i < initial.length; i++) {
      if (failed || transients.get(i).isUnset(object)) {
        transients.get(i).set(object, initial[i]);
      }
    }
  }
}
