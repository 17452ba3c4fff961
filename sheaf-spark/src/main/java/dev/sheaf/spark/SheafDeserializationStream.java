package dev.sheaf.spark;

import dev.sheaf.SheafException;
import dev.sheaf.internal.OpenReader;
import dev.sheaf.spark.internal.Checked;
import java.io.EOFException;
import java.io.UncheckedIOException;
import java.util.NoSuchElementException;
import org.apache.spark.serializer.DeserializationStream;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/**
 * Spark's stream of records, read by Sheaf. Spark takes any {@link EOFException} for the end of the
 * data, so this throws one only after the last record.
 */
final class SheafDeserializationStream extends DeserializationStream {
  private final OpenReader reader;

  SheafDeserializationStream(OpenReader reader) {
    this.reader = reader;
  }

  private @Nullable Object read() {
    try {
      return reader.read();
    } catch (UncheckedIOException e) {
      throw Checked.rethrow(e);
    }
  }

  private @Nullable Object readValueOfKey() {
    Object value = read();
    if (value == OpenReader.END) {
      throw new SheafException("The stream ends between a key and its value", null);
    }
    return value;
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T> @Nullable T readObject(ClassTag<T> tag) {
    Object record = read();
    if (record == OpenReader.END) {
      throw Checked.sneak(new EOFException());
    }
    return (T) record;
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T> @Nullable T readValue(ClassTag<T> tag) {
    return (T) readValueOfKey();
  }

  @Override
  public Iterator<Object> asIterator() {
    return new Records<>(false);
  }

  @Override
  public Iterator<Tuple2<Object, Object>> asKeyValueIterator() {
    return new Records<>(true);
  }

  @Override
  public void close() {
    try {
      reader.close();
    } catch (UncheckedIOException e) {
      throw Checked.rethrow(e);
    }
  }

  /** An iterator like Spark's own, except that it ends without the cost of an exception. */
  private final class Records<T> extends AbstractIterator<T> {
    private final boolean pairs;
    private @Nullable Object next;
    private boolean fetched;

    Records(boolean pairs) {
      this.pairs = pairs;
    }

    @Override
    public boolean hasNext() {
      if (!fetched) {
        Object record = read();
        if (record == OpenReader.END) {
          close();
        } else if (pairs) {
          record = new Tuple2<>(record, readValueOfKey());
        }
        next = record;
        fetched = true;
      }
      return next != OpenReader.END;
    }

    @Override
    @SuppressWarnings("unchecked")
    public @Nullable T next() {
      if (!hasNext()) {
        throw new NoSuchElementException("End of stream");
      }
      fetched = false;
      return (T) next;
    }
  }
}
