package dev.sheaf.spark;

import dev.sheaf.internal.Engine;
import dev.sheaf.internal.trust.Loaders;
import dev.sheaf.internal.trust.Trust;
import dev.sheaf.spark.internal.Settings;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** Spark's serializer instance. It is stateless, so calls may nest and many streams may be open. */
final class SheafSerializerInstance extends SerializerInstance {
  private final Engine engine;
  private final Trust trust;
  private final @Nullable ClassLoader defaultLoader;
  private final boolean refusesEmptyBlocks;

  /** Returns Spark's type, so that verifying {@link SheafSerializer} does not load this one. */
  static SerializerInstance create(
      Settings.Setup setup, @Nullable ClassLoader defaultLoader, boolean refusesEmptyBlocks) {
    return new SheafSerializerInstance(setup, defaultLoader, refusesEmptyBlocks);
  }

  private SheafSerializerInstance(
      Settings.Setup setup, @Nullable ClassLoader defaultLoader, boolean refusesEmptyBlocks) {
    this.engine = setup.engine();
    this.trust = setup.trust();
    this.defaultLoader = defaultLoader;
    this.refusesEmptyBlocks = refusesEmptyBlocks;
  }

  @Override
  public <T> ByteBuffer serialize(T value, ClassTag<T> tag) {
    return ByteBuffer.wrap(engine.serialize(value));
  }

  @Override
  public <T> @Nullable T deserialize(ByteBuffer bytes, ClassTag<T> tag) {
    return deserialize(bytes, null, tag);
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T> @Nullable T deserialize(
      ByteBuffer bytes, @Nullable ClassLoader loader, ClassTag<T> tag) {
    return (T) engine.deserialize(bytes, loaders(loader));
  }

  @Override
  public SerializationStream serializeStream(OutputStream out) {
    return new SheafSerializationStream(engine.writer(out));
  }

  @Override
  public DeserializationStream deserializeStream(InputStream in) {
    InputStream checked = TruncationCheckingInput.ifFetchedBlock(in, refusesEmptyBlocks);
    return new SheafDeserializationStream(engine.reader(checked, loaders(null)));
  }

  private Loaders loaders(@Nullable ClassLoader explicit) {
    return Loaders.withDefault(explicit, defaultLoader, trust);
  }
}
