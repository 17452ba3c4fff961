package dev.sheaf;

import dev.sheaf.internal.OpenReader;
import dev.sheaf.internal.trust.ExpectedType;
import java.io.Closeable;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of a stream once, for one thread at a time. Its iterators throw {@link
 * SheafException} for a record that cannot be read, and {@link java.io.UncheckedIOException} when
 * the stream fails.
 *
 * @param <T> the type of the records
 */
public final class RecordReader<T> implements Iterable<T>, Closeable {
  private final OpenReader reader;
  private final Class<T> type;
  private @Nullable Object next;
  private boolean fetched;

  RecordReader(OpenReader reader, Class<T> type) {
    this.reader = reader;
    this.type = type;
  }

  /** Iterates over the records that have not been read yet. A null record is returned as null. */
  @Override
  public Iterator<T> iterator() {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        if (!fetched) {
          next = reader.read();
          fetched = true;
        }
        return next != OpenReader.END;
      }

      @Override
      public T next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        fetched = false;
        return ExpectedType.cast(next, type);
      }
    };
  }

  /** Closes the stream. Closing again does nothing. */
  @Override
  public void close() {
    reader.close();
  }
}
