package dev.sheaf.store;

import dev.sheaf.SheafException;
import dev.sheaf.internal.graph.ClassFinder;
import dev.sheaf.internal.trust.Loaders;
import dev.sheaf.internal.trust.Trust;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamConstants;
import java.io.ObjectStreamException;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of one {@link ObjectInputStream}. That class throws the same exception at a
 * clean end as for truncated data, so this one looks ahead to tell them apart.
 */
final class JavaDeserializationStream<T> extends DeserializationStream<T> {
  private final PushbackInputStream in;
  private final ClassFinder finder;
  private @Nullable ObjectInputStream objects;

  JavaDeserializationStream(InputStream in, Class<T> type, @Nullable ClassLoader loader) {
    super(type);
    this.in = new PushbackInputStream(in, 2);
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    finder = new Loaders(loader, type.getClassLoader(), context, Trust.EVERYTHING, type);
  }

  @Override
  @SuppressWarnings("BanSerializableRead")
  protected @Nullable Object fetch() {
    try {
      if (objects == null) {
        if (isAtEnd()) {
          return END;
        }
        objects = new Input(in, finder);
      }
      return isAtEnd() ? END : objects.readObject();
    } catch (EOFException e) {
      throw new SheafException("Cannot read the data: it is cut off inside a value", e);
    } catch (ObjectStreamException | ClassNotFoundException e) {
      throw new SheafException("Java deserialization failed: " + e, e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether no value follows. It skips reset markers, since one may follow the last value. */
  private boolean isAtEnd() throws IOException {
    int first = in.read();
    if (first == ObjectStreamConstants.TC_RESET) {
      int second = in.read();
      if (second < 0) {
        return true;
      }
      in.unread(second);
    }
    if (first >= 0) {
      in.unread(first);
    }
    return first < 0;
  }

  @Override
  protected void release() {
    try {
      in.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Input extends ObjectInputStream {
    private final ClassFinder finder;

    Input(InputStream in, ClassFinder finder) throws IOException {
      super(in);
      this.finder = finder;
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description) throws ClassNotFoundException {
      try {
        return finder.find(description.getName());
      } catch (SheafException e) { // Java passes over a missing class that no field needs.
        throw new ClassNotFoundException(description.getName(), e);
      }
    }

    @Override
    @SuppressWarnings("deprecation") // The stream needs the class, not an instance.
    protected Class<?> resolveProxyClass(String[] names)
        throws IOException, ClassNotFoundException {
      Class<?>[] interfaces = Stream.of(names).map(finder::find).toArray(Class<?>[]::new);
      for (Class<?> candidate : interfaces) {
        try {
          return Proxy.getProxyClass(candidate.getClassLoader(), interfaces);
        } catch (IllegalArgumentException e) {
          // The loader of another of the interfaces may see them all.
        }
      }
      return super.resolveProxyClass(names);
    }
  }
}
