package dev.sheaf.store.internal;

import java.io.InputStream;
import java.util.stream.Stream;
import net.jpountz.lz4.LZ4BlockInputStream;
import net.jpountz.lz4.LZ4Factory;

/** Opens LZ4 streams with the fastest decoder that the LZ4 library on the class path offers. */
public final class Lz4Input {
  /**
   * Spark 3.5's LZ4 has no builder. In releases that have one, only the builder uses native code.
   */
  private static final boolean HAS_BUILDER =
      Stream.of(LZ4BlockInputStream.class.getMethods())
          .anyMatch(method -> method.getName().equals("newBuilder"));

  private Lz4Input() {}

  /** Reads one stream and no byte past it, or else any number joined end to end. */
  @SuppressWarnings("deprecation")
  public static InputStream open(InputStream in, boolean oneStream) {
    if (!HAS_BUILDER) {
      return new LZ4BlockInputStream(in, oneStream);
    }
    return LZ4BlockInputStream.newBuilder()
        .withDecompressor(LZ4Factory.fastestInstance().safeDecompressor())
        .withStopOnEmptyBlock(oneStream)
        .build(in);
  }
}
