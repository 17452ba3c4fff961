package dev.sheaf.internal.object;

import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.graph.ClassFinder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs Java serialization on one object alone. In the bytes, each object that it refers to is a
 * placeholder, {@code new Object[] {owner, index}}; the owner lets a reader close a cycle.
 */
final class JavaStreams {
  /** Values without identity, which Java's format holds exactly. */
  private static final Set<Class<?>> INLINE =
      Set.of(
          String.class,
          Integer.class,
          Long.class,
          Boolean.class,
          StackTraceElement.class,
          StackTraceElement[].class);

  private JavaStreams() {}

  /** One object's bytes and parts. It can find the very classes that the bytes name. */
  @SuppressWarnings("ArrayRecordComponent")
  record Split(byte[] bytes, List<Object> parts, List<Class<?>> classes) implements ClassFinder {
    @Override
    public Class<?> find(String name) {
      return classes.stream().filter(type -> type.getName().equals(name)).findAny().orElseThrow();
    }

    @Override
    public void admit(Class<?> type) {}
  }

  /** Supplies the object behind a placeholder. */
  interface Parts {
    @Nullable Object get(Object owner, int index);
  }

  static Split split(Object object) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
    try (Output out = new Output(bytes)) {
      out.writeObject(object);
      out.flush();
      return new Split(bytes.toByteArray(), out.parts, out.classes);
    }
  }

  @SuppressWarnings("BanSerializableRead")
  static @Nullable Object join(byte[] bytes, ClassFinder finder, Parts parts)
      throws IOException, ClassNotFoundException {
    try (ObjectInputStream in = new Input(bytes, finder, parts)) {
      return in.readObject();
    }
  }

  private static final class Output extends ObjectOutputStream {
    final List<Object> parts = new ArrayList<>();
    final List<Class<?>> classes = new ArrayList<>();
    private @Nullable Object owner;

    Output(OutputStream out) throws IOException {
      super(out);
      enableReplaceObject(true);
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
        owner = object;
        return object;
      }
      if (object == null || INLINE.contains(object.getClass())) {
        return object;
      }
      parts.add(object);
      return new Object[] {owner, parts.size() - 1};
    }
  }

  private static final class Input extends ObjectInputStream {
    /** A hash table may have this many slots for each byte that its entries take. */
    private static final int SLOTS_PER_BYTE = 8;

    private final ClassFinder finder;
    private final Parts parts;
    private final List<Class<?>> admitted = new ArrayList<>();
    private boolean metOwner;

    /** The filter is asked about a part too, once it is resolved. Sheaf has built that already. */
    private boolean justResolved;

    Input(byte[] bytes, ClassFinder finder, Parts parts) throws IOException {
      super(new ByteArrayInputStream(bytes));
      this.finder = finder;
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
      if (object == null || INLINE.contains(object.getClass())) {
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
      Object part = parts.get(Objects.requireNonNull(placeholder[0]), (Integer) placeholder[1]);
      justResolved = part != null;
      return part;
    }

    private boolean takeJustResolved() {
      boolean was = justResolved;
      justResolved = false;
      return was;
    }
  }
}
