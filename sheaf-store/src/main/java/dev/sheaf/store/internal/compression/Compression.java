package dev.sheaf.store.internal.compression;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import com.ning.compress.lzf.LZFInputStream;
import com.ning.compress.lzf.LZFOutputStream;
import com.ning.compress.lzf.util.ChunkDecoderFactory;
import com.ning.compress.lzf.util.ChunkEncoderFactory;
import dev.sheaf.store.internal.Lz4Input;
import dev.sheaf.store.internal.SparkKeys;
import dev.sheaf.store.internal.packing.PackingInputStream;
import dev.sheaf.store.internal.packing.PackingOutputStream;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import net.jpountz.lz4.LZ4BlockOutputStream;
import org.xerial.snappy.SnappyInputStream;
import org.xerial.snappy.SnappyOutputStream;

/** One compression codec at its settings: how it wraps streams, and its short name. */
public record Compression(String name, Wrapper<OutputStream> output, Wrapper<InputStream> input) {
  private static final String TEXT_KEY = "spark.sheaf.codec.text";
  private static final int DEFAULT_BLOCK = 32 << 10;
  private static final int MAX_BLOCK = 32 << 20;

  private static final List<Entry> ENTRIES =
      List.of(
          new Entry("lz4", "org.apache.spark.io.LZ4CompressionCodec", Compression::lz4),
          new Entry("lzf", "org.apache.spark.io.LZFCompressionCodec", keys -> lzf()),
          new Entry("snappy", "org.apache.spark.io.SnappyCompressionCodec", Compression::snappy),
          new Entry("zstd", "org.apache.spark.io.ZStdCompressionCodec", Compression::zstd),
          new Entry("sheaf", "dev.sheaf.spark.SheafCodec", Compression::sheaf));

  private record Entry(String name, String sparkClass, Function<SparkKeys, Streams> factory) {
    Compression create(SparkKeys keys) {
      Streams streams = factory.apply(keys);
      return new Compression(name, streams.output, streams.input);
    }
  }

  private record Streams(Wrapper<OutputStream> output, Wrapper<InputStream> input) {}

  /** Puts a compressing or decompressing stream around another. */
  public interface Wrapper<S> {
    S wrap(S stream) throws IOException;
  }

  public static List<String> names() {
    return ENTRIES.stream().map(Entry::name).toList();
  }

  /** Finds a codec by its short name, or by the name of its class in Spark. */
  public static Optional<Compression> find(String name, SparkKeys keys) {
    return ENTRIES.stream()
        .filter(entry -> entry.name.equalsIgnoreCase(name) || entry.sparkClass.equals(name))
        .findFirst()
        .map(entry -> entry.create(keys));
  }

  private static Streams lz4(SparkKeys keys) {
    int block = keys.bytes("spark.io.compression.lz4.blockSize", DEFAULT_BLOCK, 64, MAX_BLOCK);
    return new Streams(
        out -> new LZ4BlockOutputStream(out, block),
        in -> Lz4Input.open(in, /* oneStream= */ false));
  }

  /** LZF with the library's safe coders, since its default ones use {@code sun.misc.Unsafe}. */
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
}
