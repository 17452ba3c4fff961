package dev.sheaf.store;

import dev.sheaf.internal.Configuration;
import dev.sheaf.internal.Engine;
import dev.sheaf.internal.OpenReader;
import dev.sheaf.internal.OpenWriter;
import dev.sheaf.internal.trust.ExpectedType;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sheaf as a {@link Serializer}. The engine pools all state, so one instance serves everyone. */
final class EngineSerializer implements Serializer, SerializerInstance {
  private final Configuration configuration;
  private final Engine engine;

  EngineSerializer(Configuration configuration) {
    this.configuration = configuration;
    engine = configuration.engine();
  }

  @Override
  public SerializerInstance newInstance() {
    return this;
  }

  @Override
  public boolean supportsRelocationOfSerializedObjects() {
    return true;
  }

  @Override
  public ByteBuffer serialize(@Nullable Object value) {
    return ByteBuffer.wrap(engine.serialize(value));
  }

  @Override
  public <T> T deserialize(ByteBuffer bytes, Class<T> type, @Nullable ClassLoader loader) {
    return ExpectedType.cast(engine.deserialize(bytes, configuration.finder(type, loader)), type);
  }

  @Override
  public SerializationStream serializeStream(OutputStream out) {
    OpenWriter writer = engine.writer(Objects.requireNonNull(out));
    return new SerializationStream() {
      @Override
      public SerializationStream writeObject(@Nullable Object value) {
        writer.write(value, false);
        return this;
      }

      @Override
      public SerializationStream writeKey(@Nullable Object key) {
        writer.write(key, true);
        return this;
      }

      @Override
      public void flush() {
        writer.flush();
      }

      @Override
      public void close() {
        writer.close();
      }
    };
  }

  @Override
  public <T> DeserializationStream<T> deserializeStream(
      InputStream in, Class<T> type, @Nullable ClassLoader loader) {
    OpenReader reader =
        engine.reader(Objects.requireNonNull(in), configuration.finder(type, loader));
    return new DeserializationStream<>(type) {
      @Override
      protected @Nullable Object fetch() {
        return reader.read();
      }

      @Override
      protected void release() {
        reader.close();
      }
    };
  }
}
