package dev.sheaf.store;

import dev.sheaf.DamagedDataException;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Java serialization as a {@link Serializer}. Its streams and Spark's read each other. */
final class JavaSerializer implements Serializer, SerializerInstance {
  static final int DEFAULT_RESET = 100;

  private final int reset;
  private final boolean explain;

  JavaSerializer(int reset, boolean explain) {
    this.reset = reset;
    this.explain = explain;
  }

  @Override
  public SerializerInstance newInstance() {
    return this;
  }

  @Override
  public boolean supportsRelocationOfSerializedObjects() {
    return false;
  }

  @Override
  public ByteBuffer serialize(@Nullable Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (SerializationStream out = serializeStream(bytes)) {
      out.writeObject(value);
    }
    return ByteBuffer.wrap(bytes.toByteArray());
  }

  @Override
  public <T> T deserialize(ByteBuffer bytes, Class<T> type, @Nullable ClassLoader loader) {
    try (DeserializationStream<T> in =
        deserializeStream(ChunkedByteBuffer.wrap(bytes).toInputStream(), type, loader)) {
      if (!in.hasNext()) {
        throw new DamagedDataException("the bytes hold no record", 0);
      }
      return in.readObject();
    }
  }

  @Override
  public SerializationStream serializeStream(OutputStream out) {
    return new JavaSerializationStream(Objects.requireNonNull(out), reset, explain);
  }

  @Override
  public <T> DeserializationStream<T> deserializeStream(
      InputStream in, Class<T> type, @Nullable ClassLoader loader) {
    return new JavaDeserializationStream<>(Objects.requireNonNull(in), type, loader);
  }
}
