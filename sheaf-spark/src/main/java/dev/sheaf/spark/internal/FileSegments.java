package dev.sheaf.spark.internal;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.network.util.LimitedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Detects a shuffle block whose file is truncated. Spark reads a local block through a stream that
 * knows the block's length, but that reports no error if the file ends sooner. A block is often
 * several concatenated streams, so its bytes cannot reveal a truncation between two of them.
 *
 * <p>Spark's stream and its wrappers are read through private fields. If one of those is missing or
 * inaccessible, no truncation is reported.
 */
public final class FileSegments {
  /** The class that a shuffle reader gives to the serializer. */
  public static final String FETCHED_BLOCK = "org.apache.spark.storage.BufferReleasingInputStream";

  /** The wrappers that Spark may put around a block, each with the field that holds its source. */
  private static final Map<String, String> SOURCE_FIELDS =
      Map.ofEntries(
          Map.entry(FETCHED_BLOCK, "delegate"),
          Map.entry("java.io.FilterInputStream", "in"),
          Map.entry("org.xerial.snappy.SnappyInputStream", "in"),
          Map.entry("com.ning.compress.lzf.LZFInputStream", "_inputStream"),
          Map.entry(
              "org.apache.spark.security.CryptoStreamUtils$ErrorHandlingInputStream",
              "cipherStream"),
          Map.entry("org.apache.commons.crypto.stream.CryptoInputStream", "input"),
          Map.entry("org.apache.commons.crypto.stream.input.StreamInput", "in"));

  private static final ClassValue<Optional<Field>> SOURCES =
      new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
          String name = SOURCE_FIELDS.get(type.getName());
          if (name != null) {
            return field(type, name);
          }
          return type.getSuperclass() == null ? Optional.empty() : get(type.getSuperclass());
        }
      };

  private static final Optional<Field> BYTES_LEFT = field(LimitedInputStream.class, "left");

  private FileSegments() {}

  /** Whether the stream reads a segment that expects more bytes of a file that has no more. */
  public static boolean isCutOff(InputStream in) throws IOException {
    Object stream = in;
    while (stream != null && !(stream instanceof LimitedInputStream)) {
      stream = sourceOf(stream);
    }
    return stream != null
        && read(BYTES_LEFT, stream) instanceof Long left
        && left > 0
        && sourceOf(stream) instanceof FileInputStream file
        && (!file.getFD().valid() || file.available() == 0); // LZF closes a source that ends.
  }

  private static @Nullable Object sourceOf(Object wrapper) {
    return read(SOURCES.get(wrapper.getClass()), wrapper);
  }

  private static Optional<Field> field(Class<?> type, String name) {
    try {
      return Optional.of(type.getDeclaredField(name)).filter(Field::trySetAccessible);
    } catch (NoSuchFieldException e) {
      return Optional.empty();
    }
  }

  private static @Nullable Object read(Optional<Field> field, Object holder) {
    try {
      return field.isPresent() ? field.get().get(holder) : null;
    } catch (IllegalAccessException e) {
      throw new LinkageError("A field that was opened is closed", e);
    }
  }
}
