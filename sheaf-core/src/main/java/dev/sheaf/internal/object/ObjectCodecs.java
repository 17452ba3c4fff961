package dev.sheaf.internal.object;

import dev.sheaf.internal.graph.Catalog.Refusal;
import dev.sheaf.internal.graph.Codec;
import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Picks the codec for a class that Sheaf does not know: by its hooks, or else by its fields. */
public final class ObjectCodecs {
  private static final ClassCache<Choice> CHOICES = new ClassCache<>(ObjectCodecs::tryToChoose);

  private record Choice(@Nullable Codec codec, @Nullable Refusal refusal) {}

  private ObjectCodecs() {}

  /** The codec for the object itself, once any {@code writeReplace} has had its turn. */
  public static Codec of(Class<?> type) throws Refusal {
    Choice choice = CHOICES.get(type);
    if (choice.codec == null) {
      throw Objects.requireNonNull(choice.refusal);
    }
    return choice.codec;
  }

  /** Whether a field is part of what is written of its object. */
  public static boolean isStored(Field field) {
    return (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0;
  }

  private static Choice tryToChoose(Class<?> type) {
    try {
      return new Choice(choose(type), null);
    } catch (Refusal refusal) {
      return new Choice(null, refusal);
    }
  }

  private static Codec choose(Class<?> type) throws Refusal {
    if (type.isHidden()) {
      throw Refusal.ofLive("is a lambda that is not Serializable. Cast it to (Serializable & ...)");
    }
    if (Modifier.isAbstract(type.getModifiers())) {
      throw new Refusal("is abstract");
    }
    if (Externalizable.class.isAssignableFrom(type) && !type.isRecord() && !isClosed(type)) {
      return new FieldsCodec(Protocols.externalizable(type));
    }
    if (needsJava(type)) {
      return JavaCodec.INSTANCE;
    }
    Layout foreign = hasStreamHooks(type) || type.isRecord() ? null : Protocols.foreign(type);
    return new FieldsCodec(foreign != null ? foreign : new Layout(type));
  }

  /** Whether the class has serial state that only Java's own streams can reach. */
  static boolean needsJava(Class<?> type) {
    for (Class<?> at = type; Serializable.class.isAssignableFrom(at); at = at.getSuperclass()) {
      if (isClosed(at) && !JdkClasses.isStateless(at)) {
        return true;
      }
    }
    return false;
  }

  /** The JDK counts as closed even where a flag opens it, so that flags change no bytes. */
  private static boolean isClosed(Class<?> type) {
    return JdkClasses.isJdk(type)
        || !type.getModule().isOpen(type.getPackageName(), ObjectCodecs.class.getModule());
  }

  private static boolean hasStreamHooks(Class<?> type) {
    for (Class<?> at = type; Serializable.class.isAssignableFrom(at); at = at.getSuperclass()) {
      if (Reflection.hook("writeObject", at) != null || Reflection.hook("readObject", at) != null) {
        return true;
      }
    }
    return false;
  }
}
