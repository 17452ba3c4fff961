package dev.sheaf.store;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import com.ning.compress.lzf.LZFInputStream;
import com.ning.compress.lzf.LZFOutputStream;
import com.ning.compress.lzf.util.ChunkDecoderFactory;
import com.ning.compress.lzf.util.ChunkEncoderFactory;
import dev.sheaf.store.internal.Lz4Input;
import dev.sheaf.store.internal.packing.PackingInputStream;
import dev.sheaf.store.internal.packing.PackingOutputStream;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import net.jpountz.lz4.LZ4BlockOutputStream;
import org.xerial.snappy.SnappyInputStream;
import org.xerial.snappy.SnappyOutputStream;

/**
 * Compresses streams in Sheaf's format, or in that of Spark's codec of the same name. Every codec
 * reads finished streams joined end to end. Immutable and thread-safe.
 */
public final class CompressionCodec {
  private static final String KEY = "spark.io.compression.codec";
  private static final String TEXT_KEY = "spark.sheaf.codec.text";
  private static final int DEFAULT_BLOCK = 32 << 10;
  private static final int MAX_BLOCK = 32 << 20;

  private static final List<Entry> ENTRIES =
      List.of(
          new Entry("lz4", "org.apache.spark.io.LZ4CompressionCodec", CompressionCodec::lz4),
          new Entry("lzf", "org.apache.spark.io.LZFCompressionCodec", keys -> lzf()),
          new Entry(
              "snappy", "org.apache.spark.io.SnappyCompressionCodec", CompressionCodec::snappy),
          new Entry("zstd", "org.apache.spark.io.ZStdCompressionCodec", CompressionCodec::zstd),
          new Entry("sheaf", "dev.sheaf.spark.SheafCodec", CompressionCodec::sheaf));

  private record Entry(String name, String sparkClass, Function<SparkKeys, Streams> factory) {}

  private record Streams(Wrapper<OutputStream> output, Wrapper<InputStream> input) {}

  private interface Wrapper<S> {
    S wrap(S stream) throws IOException;
  }

  private final String name;
  private final Streams streams;

  private CompressionCodec(String name, Streams streams) {
    this.name = name;
    this.streams = streams;
  }

  /** The short names of all codecs. */
  public static List<String> names() {
    return ENTRIES.stream().map(Entry::name).toList();
  }

  /**
   * Returns a codec at its defaults.
   *
   * @param name one of {@link #names}, or the class name of the codec in Spark
   * @throws IllegalArgumentException if no codec has the name
   */
  public static CompressionCodec named(String name) {
    return named(name, Map.of());
  }

  /** Returns a codec with the block size or level that Spark's keys give it. */
  public static CompressionCodec named(String name, Map<String, String> conf) {
    return find(name, new SparkKeys(conf))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "No codec is named \"" + name + "\". Use " + choices()));
  }

  /**
   * Returns the codec that {@code spark.io.compression.codec} names, by default {@code lz4}.
   *
   * @throws IllegalArgumentException if a value is not valid, naming its key
   */
  public static CompressionCodec of(Map<String, String> conf) {
    SparkKeys keys = new SparkKeys(conf);
    return find(keys.text(KEY, "lz4"), keys).orElseThrow(() -> keys.invalid(KEY, choices()));
  }

  private static Optional<CompressionCodec> find(String name, SparkKeys keys) {
    return ENTRIES.stream()
        .filter(entry -> entry.name.equalsIgnoreCase(name) || entry.sparkClass.equals(name))
        .findFirst()
        .map(entry -> new CompressionCodec(entry.name, entry.factory.apply(keys)));
  }

  private static String choices() {
    return "one of " + String.join(", ", names());
  }

  private static Streams lz4(SparkKeys keys) {
    int block = keys.bytes("spark.io.compression.lz4.blockSize", DEFAULT_BLOCK, 64, MAX_BLOCK);
    return new Streams(
        out -> new LZ4BlockOutputStream(out, block),
        in -> Lz4Input.open(in, /* oneStream= */ false));
  }

  /** The library's default coders use {@code sun.misc.Unsafe}. */
  private static Streams lzf() {
    return new Streams(
        out ->
            new LZFOutputStream(ChunkEncoderFactory.safeInstance(), out)
                .setFinishBlockOnFlush(true),
        in -> new LZFInputStream(ChunkDecoderFactory.safeInstance(), in));
  }

  private static Streams snappy(SparkKeys keys) {
    int block = keys.bytes("spark.io.compression.snappy.blockSize", DEFAULT_BLOCK, 1024, MAX_BLOCK);
    return new Streams(out -> new SnappyOutputStream(out, block), SnappyInputStream::new);
  }

  /** Buffered, since each call on these streams crosses into native code. */
  private static Streams zstd(SparkKeys keys) {
    int level = keys.integer("spark.io.compression.zstd.level", 1);
    int buffer = keys.bytes("spark.io.compression.zstd.bufferSize", DEFAULT_BLOCK, 1, MAX_BLOCK);
    return new Streams(
        out -> new BufferedOutputStream(new ZstdOutputStream(out, level), buffer),
        in -> new BufferedInputStream(new ZstdInputStream(in), buffer));
  }

  private static Streams sheaf(SparkKeys keys) {
    String text = keys.text(TEXT_KEY, "lz4");
    if (!text.equals("lz4") && !text.equals("zstd")) {
      throw keys.invalid(TEXT_KEY, "lz4 or zstd");
    }
    return new Streams(
        out -> new PackingOutputStream(out, text.equals("zstd")), PackingInputStream::new);
  }

  /** The codec's short name. */
  public String name() {
    return name;
  }

  /** Returns a stream that compresses into {@code out}. Closing it finishes and closes that. */
  public OutputStream compressedOutputStream(OutputStream out) throws IOException {
    return streams.output.wrap(Objects.requireNonNull(out));
  }

  /** Returns a stream that decompresses {@code in}. Closing it closes that. */
  public InputStream compressedInputStream(InputStream in) throws IOException {
    return streams.input.wrap(Objects.requireNonNull(in));
  }

  @Override
  public String toString() {
    return name;
  }
}
