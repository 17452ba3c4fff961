package dev.sheaf.store;

import java.io.Closeable;
import java.io.Flushable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Writes values one after another, for one thread at a time. */
public interface SerializationStream extends Closeable, Flushable {
  /** Writes a value, which may be null. */
  SerializationStream writeObject(@Nullable Object value);

  /** Writes the first of a pair. Sheaf then gives keys and values columns of their own. */
  default SerializationStream writeKey(@Nullable Object key) {
    return writeObject(key);
  }

  /** Writes the second of a pair. */
  default SerializationStream writeValue(@Nullable Object value) {
    return writeObject(value);
  }

  /** Writes all the remaining values. */
  default SerializationStream writeAll(Iterator<?> values) {
    while (values.hasNext()) {
      writeObject(values.next());
    }
    return this;
  }

  /** Sends all values so far. Sheaf packs long runs best, so flush no more than needed. */
  @Override
  void flush();

  /** Sends the remaining values and closes the underlying stream. Closing again does nothing. */
  @Override
  void close();
}
