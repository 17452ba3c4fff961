package dev.sheaf.tune.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.sheaf.store.CompressionCodec;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/**
 * Picks a codec by a file's first bytes, since logs get renamed. Each stream hands out all that it
 * could decode before it fails, because an unfinished log ends within a frame.
 */
final class Decompression {
  private static final int BUFFER = 1 << 16;

  /** A version of Sheaf's codec and a block's type, which together start no printable text. */
  private static final Pattern SHEAF_BLOCK =
      Pattern.compile("[\\xc1\\xc2][\\x00-\\x03\\x80-\\x83]");

  private Decompression() {}

  static InputStream open(InputStream file) throws IOException {
    InputStream in = new BufferedInputStream(file, BUFFER);
    in.mark(8);
    String magic = new String(in.readNBytes(8), ISO_8859_1);
    in.reset();
    if (magic.startsWith("\u001f\u008b")) {
      return new GZIPInputStream(in, BUFFER);
    } else if (magic.startsWith("(\u00b5/\u00fd")) {
      // Not the store's stream, whose buffer drops decoded bytes when a later read fails.
      return new ZstdInputStreamNoFinalizer(in);
    } else if (magic.startsWith("LZ4Block") || SHEAF_BLOCK.matcher(magic).lookingAt()) {
      return CompressionCodec.named("sheaf").compressedInputStream(in); // It reads both.
    } else if (magic.startsWith("\u0082SNAPPY")) {
      return chunkByChunk(CompressionCodec.named("snappy").compressedInputStream(in));
    } else if (magic.startsWith("ZV\0") || magic.startsWith("ZV\1")) {
      return CompressionCodec.named("lzf").compressedInputStream(in);
    }
    return in;
  }

  /**
   * Reads one chunk at a time. Snappy would drop all chunks of a read whose last one is truncated.
   */
  private static InputStream chunkByChunk(InputStream snappy) {
    return new FilterInputStream(snappy) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        return in.read(bytes, offset, Math.min(length, Math.max(1, in.available())));
      }
    };
  }
}
