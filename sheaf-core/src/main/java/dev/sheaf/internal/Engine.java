package dev.sheaf.internal;

import dev.sheaf.internal.copy.Copier;
import dev.sheaf.internal.frame.Pool;
import dev.sheaf.internal.graph.ClassFinder;
import dev.sheaf.internal.graph.CodecCatalog;
import dev.sheaf.internal.graph.Decoder;
import dev.sheaf.internal.graph.Encoder;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One configuration of Sheaf, behind the library and the Spark plug-in alike. Thread-safe. */
public final class Engine {
  private final CodecCatalog catalog;
  private final Pool<Encoder> encoders;
  private final Pool<Decoder> decoders;
  private final Pool<Copier> copiers;

  public Engine(CodecCatalog catalog, boolean briefDescriptions) {
    this.catalog = catalog;
    encoders = new Pool<>(() -> new Encoder(catalog, briefDescriptions));
    decoders = new Pool<>(() -> new Decoder(catalog));
    copiers = new Pool<>(() -> new Copier(catalog));
  }

  public CodecCatalog catalog() {
    return catalog;
  }

  public OpenWriter writer(OutputStream out) {
    return new OpenWriter(encoders.borrow().open(out), out);
  }

  public OpenReader reader(InputStream in, ClassFinder finder) {
    return new OpenReader(decoders.borrow().open(in, finder), in);
  }

  public byte[] serialize(@Nullable Object value) {
    return encoders.borrow().serializeAndRelease(value);
  }

  /**
   * Like {@link #serialize}, but writes a shared array, or a shared object with its own {@code
   * equals}, in full at each occurrence. Returns null if the value shares other objects, is too
   * deep or cannot be written.
   */
  public byte @Nullable [] serializeTree(@Nullable Object value) {
    return encoders.borrow().serializeTreeAndRelease(value);
  }

  /** Reads the buffer's remaining bytes as one record, and leaves its position alone. */
  @SuppressWarnings("ByteBufferBackingArray")
  public @Nullable Object deserialize(ByteBuffer bytes, ClassFinder finder) {
    int length = bytes.remaining();
    if (bytes.hasArray()) {
      return deserialize(bytes.array(), bytes.arrayOffset() + bytes.position(), length, finder);
    }
    byte[] copy = new byte[length];
    bytes.get(bytes.position(), copy);
    return deserialize(copy, 0, length, finder);
  }

  /** Reads bytes that must hold exactly one record. */
  public @Nullable Object deserialize(byte[] bytes, int offset, int length, ClassFinder finder) {
    return decoders.borrow().deserializeAndRelease(bytes, offset, length, finder);
  }

  public @Nullable Object copy(@Nullable Object value, boolean shallow) {
    return copiers.borrow().copyAndRelease(value, shallow);
  }
}
