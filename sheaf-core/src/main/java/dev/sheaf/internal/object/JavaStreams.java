package dev.sheaf.internal.object;

import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.graph.BuildSite;
import dev.sheaf.internal.graph.ClassFinder;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.reflect.JdkClasses;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectInputValidation;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamConstants;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs Java serialization on one object alone. In the bytes, each object that it refers to is a
 * placeholder, {@code new Object[] {owner, index}}; the owner lets a reader close a cycle.
 */
final class JavaStreams {
  /** Values without identity, which Java's format holds exactly. */
  private static final Set<Class<?>> INLINE =
      Set.of(String.class, Integer.class, Long.class, Boolean.class, StackTraceElement.class);

  private static final ClassCache<Boolean> HAS_OWN_HOOK =
      new ClassCache<>(
          type ->
              JdkClasses.ownClasses(type)
                  .anyMatch(at -> ReflectionFactories.hook("writeObject", at) != null));

  private JavaStreams() {}

  /** An exception never shares its stack trace, which is much faster written whole. */
  static boolean isInline(@Nullable Object owner, Object object) {
    return INLINE.contains(object.getClass())
        || (object instanceof StackTraceElement[] && owner instanceof Throwable);
  }

  /**
   * One object's bytes and parts. It can find the very classes that the bytes name.
   *
   * @param owner what was written: the original, or what its {@code writeReplace} gave
   * @param parts with a {@link StandIn} for each that Java replaced
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Split(
      Object original, Object owner, byte[] bytes, List<Object> parts, List<Class<?>> classes)
      implements ClassFinder {
    @Override
    public Class<?> find(String name) {
      return classes.stream().filter(type -> type.getName().equals(name)).findAny().orElseThrow();
    }

    @Override
    public void admit(Class<?> type) {}
  }

  /** Has a stream write an object's own state, whatever it would otherwise put in its place. */
  record Inside(Object owner) {}

  /** Supplies the object behind a placeholder. */
  interface Parts {
    @Nullable Object get(Object owner, int index);
  }

  /** Whether the application's code writes the object, and so might change a part meanwhile. */
  static boolean hasOwnHook(Object object) {
    return HAS_OWN_HOOK.get(object.getClass());
  }

  static Split split(Object object) throws IOException {
    return split(object, part -> {});
  }

  /** Shows each part that the application's hook writes to a consumer, while that hook runs. */
  static Split split(Object object, Consumer<Object> hookParts) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
    try (Output out = new Output(bytes, hookParts)) {
      // Where Sheaf has run writeReplace, Java must not run it again.
      out.writeObject(ReplacedCodec.applies(object.getClass()) ? new Inside(object) : object);
      out.flush();
      if (out.rewroteChanged) {
        throw new IOException(
            "its writeObject changes an object and writes it again unshared, but Sheaf writes it"
                + " only once. Have it write a copy");
      }
      Object owner = Objects.requireNonNullElse(out.owner, object);
      Split split = new Split(object, owner, bytes.toByteArray(), out.parts, out.classes);
      for (int i = 0; i < out.parts.size(); i++) {
        if (out.isStandIn(out.parts.get(i))) {
          out.parts.set(i, new StandIn(out.parts.get(i), split, i));
        }
      }
      return split;
    }
  }

  @SuppressWarnings("BanSerializableRead")
  static @Nullable Object join(byte[] bytes, ClassFinder finder, BuildSite site, Parts parts)
      throws IOException, ClassNotFoundException {
    try (ObjectInputStream in = new Input(bytes, finder, site, parts)) {
      return in.readObject();
    }
  }

  /** A stream of one object starts with its header, two tags, and the name of the class. */
  static String classNameIn(byte[] stream) {
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(stream))) {
      in.skipNBytes(Integer.BYTES);
      if (in.readByte() != ObjectStreamConstants.TC_OBJECT) {
        return Object.class.getName();
      }
      return in.readByte() == ObjectStreamConstants.TC_CLASSDESC
          ? in.readUTF()
          : "java.lang.reflect.Proxy";
    } catch (IOException e) {
      throw new MalformedException("a Java stream does not name its class");
    }
  }

  /** All the classes that a stream names, found by reading it as if none of them were there. */
  @SuppressWarnings("BanSerializableRead") // It builds nothing but strings.
  static List<String> classNamesIn(byte[] stream) {
    List<String> names = new ArrayList<>();
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(stream)) {
          @Override
          protected Class<?> resolveClass(ObjectStreamClass description)
              throws ClassNotFoundException {
            names.add(description.getName());
            throw new ClassNotFoundException();
          }

          @Override
          protected Class<?> resolveProxyClass(String[] interfaces) throws ClassNotFoundException {
            throw new ClassNotFoundException();
          }
        }) {
      in.readObject();
      return names;
    } catch (IOException | ClassNotFoundException expected) {
      return names;
    }
  }

  private static final class Output extends ObjectOutputStream {
    final List<Object> parts = new ArrayList<>();
    final List<Class<?>> classes = new ArrayList<>();
    private final List<Object> placeholders = new ArrayList<>();
    private @Nullable Object owner;

    /** Of the parts, if the application's hook might change one that it has written. */
    private @Nullable List<Snapshot> snapshots;

    private final Consumer<Object> hookParts;
    private boolean rewroteChanged;

    /** Null until the object has been written; then, whether the stream met something new. */
    private @Nullable Boolean metNew;

    Output(OutputStream out, Consumer<Object> hookParts) throws IOException {
      super(out);
      this.hookParts = hookParts;
      enableReplaceObject(true);
    }

    /** The stream remembers a part under its original, so a stand-in is new to it. */
    boolean isStandIn(Object part) throws IOException {
      metNew = false;
      writeObject(part);
      return metNew;
    }

    @Override
    protected void annotateClass(Class<?> type) {
      classes.add(type);
    }

    @Override
    protected void annotateProxyClass(Class<?> type) {
      classes.addAll(List.of(type.getInterfaces()));
    }

    @Override
    protected @Nullable Object replaceObject(@Nullable Object object) {
      if (owner == null) {
        owner = object = object instanceof Inside inside ? inside.owner : object;
        snapshots = object != null && hasOwnHook(object) ? new ArrayList<>() : null;
        return object;
      }
      if (metNew != null) {
        metNew = !isPlaceholder(object);
        return null;
      }
      if (object == null || isInline(owner, object)) {
        return object;
      }
      if (isPlaceholder(object)) {
        rewroteChanged |=
            snapshots != null && snapshots.get((Integer) ((Object[]) object)[1]).hasChanged();
        return object;
      }
      Object[] placeholder = {owner, parts.size()};
      parts.add(object);
      if (snapshots != null) {
        snapshots.add(new Snapshot(object, false));
        hookParts.accept(object);
      }
      placeholders.add(placeholder);
      return placeholder;
    }

    /** One comes by again where its part is written a second time, and either time unshared. */
    private boolean isPlaceholder(@Nullable Object object) {
      return object instanceof Object[] pair
          && pair.length == 2
          && pair[1] instanceof Integer index
          && index >= 0
          && index < placeholders.size()
          && placeholders.get(index) == pair;
    }
  }

  private static final class Input extends ObjectInputStream {
    /** A hash table may have this many slots for each byte that its entries take. */
    private static final int SLOTS_PER_BYTE = 8;

    private final ClassFinder finder;
    private final BuildSite site;
    private final Parts parts;
    private final List<Class<?>> admitted = new ArrayList<>();
    private boolean metOwner;

    /** The filter is asked about a part too, once it is resolved. Sheaf has built that already. */
    private boolean justResolved;

    Input(byte[] bytes, ClassFinder finder, BuildSite site, Parts parts) throws IOException {
      super(new ByteArrayInputStream(bytes));
      this.finder = finder;
      this.site = site;
      this.parts = parts;
      enableResolveObject(true);
      ObjectInputFilter lengths =
          info ->
              !takeJustResolved() && info.arrayLength() > (long) SLOTS_PER_BYTE * bytes.length
                  ? ObjectInputFilter.Status.REJECTED
                  : ObjectInputFilter.Status.UNDECIDED;
      setObjectInputFilter(ObjectInputFilter.merge(lengths, getObjectInputFilter()));
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description) {
      Class<?> type = finder.find(description.getName());
      // An admitted class brings its ancestors, which the stream names after it.
      if (admitted.stream().noneMatch(type::isAssignableFrom)) {
        finder.admit(type);
        admitted.add(type);
      }
      return type;
    }

    @Override
    @SuppressWarnings("deprecation") // The stream needs the class, not an instance.
    protected Class<?> resolveProxyClass(String[] names) {
      finder.admit(Proxy.class);
      Class<?>[] interfaces = Stream.of(names).map(finder::find).toArray(Class<?>[]::new);
      IllegalArgumentException failure = new IllegalArgumentException("A proxy has no interface");
      for (Class<?> candidate : interfaces) { // One of their loaders sees them all.
        try {
          return Proxy.getProxyClass(candidate.getClassLoader(), interfaces);
        } catch (IllegalArgumentException e) {
          failure = e;
        }
      }
      throw failure;
    }

    @Override
    protected @Nullable Object resolveObject(@Nullable Object object) {
      if (object == null
          || INLINE.contains(object.getClass())
          || object instanceof StackTraceElement[]) {
        return object;
      }
      if (object.getClass() != Object[].class) {
        if (metOwner) { // A whole graph here would escape the limits that its parts are held to.
          throw new MalformedException("the Java serialization inside it holds several objects");
        }
        metOwner = true;
        return object;
      }
      Object[] placeholder = (Object[]) object;
      int index =
          placeholder[1] instanceof String digits
              ? Integer.parseInt(digits)
              : (Integer) placeholder[1];
      Object part = parts.get(Objects.requireNonNull(placeholder[0]), index);
      justResolved = part != null;
      return part;
    }

    /** Java would run it once this one object is read, when the record may not be whole. */
    @Override
    public void registerValidation(ObjectInputValidation validation, int priority)
        throws InvalidObjectException {
      HookInput.validateAfterRecord(site, admitted.get(0), validation, priority);
    }

    private boolean takeJustResolved() {
      boolean was = justResolved;
      justResolved = false;
      return was;
    }
  }
}
