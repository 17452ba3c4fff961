package dev.sheaf.store;

import dev.sheaf.SheafException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads objects for one thread at a time. A value that cannot be written or read is a
 * {@link SheafException}, and a failure of a stream an {@link UncheckedIOException}.
 *
 * <p>Each read names the class that it expects, which also decides what Sheaf trusts.
 */
public interface SerializerInstance {
  /** Returns the bytes of one value, which may be null, from position 0 to the limit. */
  ByteBuffer serialize(@Nullable Object value);

  /** Reads one value from the buffer's remaining bytes, and leaves its position alone. */
  default <T> T deserialize(ByteBuffer bytes, Class<T> type) {
    return deserialize(bytes, type, null);
  }

  /** Reads one value, looking for its classes in {@code loader} first. */
  <T> T deserialize(ByteBuffer bytes, Class<T> type, @Nullable ClassLoader loader);

  /** Starts a stream of values. Closing it closes {@code out}. */
  SerializationStream serializeStream(OutputStream out);

  /** Reads a stream of values lazily. Closing it closes {@code in}. */
  default <T> DeserializationStream<T> deserializeStream(InputStream in, Class<T> type) {
    return deserializeStream(in, type, null);
  }

  /** Reads a stream of values, looking for their classes in {@code loader} first. */
  <T> DeserializationStream<T> deserializeStream(
      InputStream in, Class<T> type, @Nullable ClassLoader loader);
}
