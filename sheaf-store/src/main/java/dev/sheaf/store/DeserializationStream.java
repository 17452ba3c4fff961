package dev.sheaf.store;

import dev.sheaf.SheafException;
import dev.sheaf.internal.OpenReader;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.trust.ExpectedType;
import java.io.Closeable;
import java.util.AbstractMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads values once, as they are asked for, for one thread at a time. It closes itself after the
 * last value and after a failure. Data that is cut inside a value is an error, never an end.
 *
 * @param <T> the type of the values
 */
public abstract class DeserializationStream<T> implements Iterable<T>, Closeable {
  /** What {@link #fetch} returns after the last value. */
  protected static final Object END = OpenReader.END;

  private final Class<T> type;
  private @Nullable Object next;
  private boolean fetched;
  private boolean closed;

  /** Starts a stream whose values must be of the given class. */
  protected DeserializationStream(Class<T> type) {
    this.type = Kind.boxed(type);
  }

  /** Reads the next value, or returns {@link #END}. */
  protected abstract @Nullable Object fetch();

  /** Closes the input. Called once. */
  protected abstract void release();

  /** Whether another value follows. */
  public final boolean hasNext() {
    if (!fetched) {
      next = fetchOrClose();
      fetched = true;
    }
    return next != END;
  }

  private @Nullable Object fetchOrClose() {
    if (closed) {
      throw new IllegalStateException("The stream is closed");
    }
    Object value;
    try {
      value = fetch();
    } catch (RuntimeException failure) {
      try {
        close();
      } catch (RuntimeException another) {
        failure.addSuppressed(another);
      }
      throw failure;
    }
    if (value == END) {
      close();
    }
    return value;
  }

  /**
   * Returns the next value, which is null if null was written.
   *
   * @throws NoSuchElementException after the last value
   */
  public final T readObject() {
    if (!hasNext()) {
      throw new NoSuchElementException("The stream has no more values");
    }
    fetched = false;
    return ExpectedType.cast(next, type);
  }

  /** Iterates over the values that have not been read yet. */
  @Override
  public final Iterator<T> iterator() {
    return iterate(this::readObject);
  }

  /** Iterates over the remaining values two at a time. */
  public final Iterator<Map.Entry<T, T>> asKeyValueIterator() {
    return iterate(
        () -> {
          T key = readObject();
          if (!hasNext()) {
            throw new SheafException("The stream ends between a key and its value", null);
          }
          return new AbstractMap.SimpleImmutableEntry<>(key, readObject());
        });
  }

  private <E> Iterator<E> iterate(Supplier<E> elements) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return DeserializationStream.this.hasNext();
      }

      @Override
      public E next() {
        return elements.get();
      }
    };
  }

  /** Closes the input. Closing again does nothing. */
  @Override
  public final void close() {
    if (!closed) {
      closed = true;
      release();
    }
  }
}
