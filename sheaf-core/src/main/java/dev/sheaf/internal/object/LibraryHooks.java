package dev.sheaf.internal.object;

import dev.sheaf.SheafException;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.reflect.DeclaredFields;
import dev.sheaf.internal.reflect.JdkClasses;
import dev.sheaf.internal.reflect.Supertypes;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.JarURLConnection;
import java.net.URL;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/**
 * Tells the serialization hooks of libraries from the application's. The application's always run,
 * since they may encrypt or redact. A library's are skipped where they could only lose something.
 */
public final class LibraryHooks {
  private static final Set<String> WRITE_HOOKS =
      Set.of("writeObject", "writeReplace", "writeExternal");
  private static final Set<String> READ_HOOKS = Set.of("readObject", "readExternal");

  private static final ClassCache<Boolean> PUBLISHED = new ClassCache<>(LibraryHooks::isInBundle);
  private static final ClassCache<Boolean> LOSSY =
      new ClassCache<>(type -> allHookOwners(type, LibraryHooks::convertsToOwnFormat));
  private static final ClassCache<Boolean> NEEDLESS =
      new ClassCache<>(type -> allHookOwners(type, PUBLISHED::get) && fieldsHoldEverything(type));

  private LibraryHooks() {}

  /**
   * Whether a class that has hooks is written by its fields. Its {@code readResolve} still runs.
   */
  public static boolean areSkipped(Class<?> type, Convention convention) {
    return LOSSY.get(type) || (convention == Convention.KRYO && NEEDLESS.get(type));
  }

  /** Whether the application's own code decides what is written of the class. */
  public static boolean hasApplicationWriteHook(Class<?> type) {
    return hookOwners(type)
        .filter(owner -> declaresAny(owner, WRITE_HOOKS))
        .anyMatch(
            owner ->
                !hasTrustedForm(owner) && !convertsToOwnFormat(owner) && !PUBLISHED.get(owner));
  }

  /** Whether the object's write hook is there only to bar Java serialization. */
  public static boolean barsJava(Object object) {
    try {
      var unused = JavaView.standIn(object);
      JavaView.visit(object, JavaView.Visitor.NONE);
      return false;
    } catch (SheafException e) {
      return e.getCause() instanceof NotSerializableException
          || e.getCause() instanceof UnsupportedOperationException;
    }
  }

  private static boolean allHookOwners(Class<?> type, Predicate<Class<?>> test) {
    List<Class<?>> owners = hookOwners(type).toList();
    return !owners.isEmpty()
        && !type.isHidden()
        && !ObjectCodecs.needsJava(type)
        && owners.stream().allMatch(owner -> !hasTrustedForm(owner) && test.test(owner));
  }

  private static Stream<Class<?>> hookOwners(Class<?> type) {
    return Serializable.class.isAssignableFrom(type)
        ? JdkClasses.ownClasses(type)
            .filter(owner -> declaresAny(owner, WRITE_HOOKS) || declaresAny(owner, READ_HOOKS))
        : Stream.empty();
  }

  private static boolean declaresAny(Class<?> owner, Set<String> names) {
    try {
      return Stream.of(owner.getDeclaredMethods()).map(Method::getName).anyMatch(names::contains);
    } catch (NoClassDefFoundError e) {
      return false; // A method names an optional dependency. Java finds no hook there either.
    }
  }

  /**
   * The serial forms of Scala, Guava and Spark are tested, and some of their fields do not copy.
   */
  private static boolean hasTrustedForm(Class<?> owner) {
    return JdkClasses.isLibrary(owner.getName()) || owner.getName().startsWith("org.apache.spark.");
  }

  /**
   * Whether the hooks go through the library's own wire format, which holds less than its objects
   * do. Names are matched by their ends, so that shaded copies count. Generated classes live in the
   * application's packages, and are known by a field that the generator adds.
   */
  private static boolean convertsToOwnFormat(Class<?> owner) {
    return owner.getName().endsWith(".databind.node.BaseJsonNode")
        || owner.getName().endsWith(".gson.internal.LazilyParsedNumber")
        || isGenerated(owner, ".avro.specific.SpecificRecordBase", "SCHEMA$")
        || isGenerated(owner, ".thrift.TBase", "metaDataMap");
  }

  private static boolean isGenerated(Class<?> owner, String base, String marker) {
    Class<?> found = Supertypes.named(owner, name -> name.endsWith(base));
    return found == owner
        || (found != null
            && Stream.of(owner.getDeclaredFields())
                .anyMatch(field -> field.getName().equals(marker)));
  }

  /** Most published libraries are OSGi bundles. An application is not, nor is its fat jar. */
  private static boolean isInBundle(Class<?> type) {
    URL url = type.getResource("/" + type.getName().replace('.', '/') + ".class");
    try {
      Manifest manifest =
          url != null && url.openConnection() instanceof JarURLConnection jar
              ? jar.getManifest()
              : null;
      return manifest != null
          && manifest.getMainAttributes().getValue("Bundle-SymbolicName") != null;
    } catch (IOException e) {
      throw UserCode.unchecked(e);
    }
  }

  /**
   * Whether the fields alone hold all the state. That is never assumed of a collection, which Kryo
   * writes by its elements.
   */
  private static boolean fieldsHoldEverything(Class<?> type) {
    return !KryoCollections.isCollection(type)
        && !mayBeCanonical(type)
        && hasPlainFields(type, new HashSet<>());
  }

  /**
   * Whether the hooks may exist to restore a canonical instance: one of the class's constants, or
   * the object that it replaces.
   */
  private static boolean mayBeCanonical(Class<?> type) {
    return ReflectionFactories.hook("readResolve", type) != null
        || JdkClasses.ownClasses(type)
            .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
            .anyMatch(
                field ->
                    Modifier.isStatic(field.getModifiers())
                        && field.getType() != Object.class
                        && field.getType().isAssignableFrom(type));
  }

  /** False where hooks may rebuild something: transient state, hash codes, tables or functions. */
  private static boolean hasPlainFields(Class<?> type, Set<Class<?>> seen) {
    return !seen.add(type)
        || DeclaredFields.of(type).stream()
            .allMatch(
                field ->
                    DeclaredFields.isStored(field)
                        && !isHashCode(field)
                        && isPlain(field.getType(), seen));
  }

  private static boolean isPlain(Class<?> type, Set<Class<?>> seen) {
    if (type.isArray()) {
      Class<?> element = type.getComponentType();
      return (element.isPrimitive() || element.isArray() || element == String.class)
          && isPlain(element, seen);
    }
    if (JdkClasses.isTiedToProcess(type)) {
      return false;
    }
    if (type.isInterface()) {
      return Stream.of(type.getMethods()).filter(m -> Modifier.isAbstract(m.getModifiers())).count()
          != 1;
    }
    if (type.isPrimitive() || type == Object.class || Serializable.class.isAssignableFrom(type)) {
      return true; // Its own class decides how it is written.
    }
    return !JdkClasses.isJdk(type)
        && !Modifier.isAbstract(type.getModifiers())
        && hasPlainFields(type, seen);
  }

  private static boolean isHashCode(Field field) {
    return field.getName().toLowerCase(Locale.ROOT).contains("hash");
  }
}
