package dev.sheaf.spark.internal.shuffle;

import dev.sheaf.internal.encoding.LittleEndian;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.spark.SparkConf;
import org.apache.spark.io.CompressionCodec;
import org.apache.spark.io.LZ4CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * Sheaf's codec as the plug-in installs it. A DataFrame shuffle that one of Spark's own writers
 * writes stays LZ4: those writers report bytes on disk to adaptive execution, so packing their rows
 * would change its plans.
 */
public final class PlanKeepingCodec extends LZ4CompressionCodec {
  private static final int MAX_LIKELY_ROW = 1 << 24;

  private final CompressionCodec sheaf;

  public PlanKeepingCodec(SparkConf conf, CompressionCodec sheaf) {
    super(conf);
    this.sheaf = sheaf;
  }

  @Override
  public OutputStream compressedOutputStream(OutputStream out) {
    return new CodecChoosingStream(out);
  }

  /** Sheaf's codec reads LZ4's streams too. */
  @Override
  public InputStream compressedInputStream(InputStream in) {
    return sheaf.compressedInputStream(in);
  }

  private static int rowLength(byte[] bytes, int offset) {
    int size = Integer.reverseBytes(LittleEndian.getInt(bytes, offset));
    return size > 0 && size < MAX_LIKELY_ROW && size % Long.BYTES == 0 ? size : 0;
  }

  /**
   * A stream that picks its codec by its first writes. A DataFrame shuffle starts with a row's
   * length and the row: in one write or, for a large row, in two. A sorter's spill starts with a
   * write of its row count alone.
   */
  private final class CodecChoosingStream extends OutputStream {
    private final OutputStream out;
    private byte[] firstWrite = {};
    private @Nullable OutputStream chosen;

    CodecChoosingStream(OutputStream out) {
      this.out = out;
    }

    private OutputStream choose(boolean shuffledRows) throws IOException {
      if (chosen == null) {
        chosen =
            shuffledRows
                ? PlanKeepingCodec.super.compressedOutputStream(out)
                : sheaf.compressedOutputStream(out);
        chosen.write(firstWrite);
      }
      return chosen;
    }

    @Override
    public void write(int value) throws IOException {
      choose(false).write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (chosen != null) {
        chosen.write(bytes, offset, length);
      } else if (firstWrite.length > 0) {
        choose(length > 0 && rowLength(firstWrite, 0) == length).write(bytes, offset, length);
      } else if (length == Integer.BYTES) {
        firstWrite = Arrays.copyOfRange(bytes, offset, offset + length);
      } else {
        choose(length > Integer.BYTES && rowLength(bytes, offset) > 0).write(bytes, offset, length);
      }
    }

    @Override
    public void flush() throws IOException {
      (chosen == null ? out : chosen).flush();
    }

    @Override
    public void close() throws IOException {
      choose(false).close();
    }
  }
}
