package dev.sheaf.spark.internal.shuffle;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.SerializerManager;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file with compressed pieces of all partitions, in the partitions' order. It is
 * encrypted as one stream, and read once from its start.
 */
final class SpillFile implements AutoCloseable {
  private static final int BUFFER_BYTES = 32 << 10;

  /** How many merges the file's pieces have been through. */
  final int level;

  private final SerializerManager encryption;
  private final File file;
  private final long[] lengths;
  private @Nullable InputStream in;

  interface Content {
    void write(int partition, OutputStream out) throws IOException;
  }

  SpillFile(SparkEnv env, int partitions, int level) {
    this.level = level;
    encryption = env.serializerManager();
    file = env.blockManager().diskBlockManager().createTempShuffleBlock()._2();
    lengths = new long[partitions];
  }

  /** Writes the file, and returns its size. */
  long write(Content content) throws IOException {
    try (OutputStream raw = new FileOutputStream(file);
        CountingOutputStream out =
            new CountingOutputStream(
                encryption.wrapForEncryption(new BufferedOutputStream(raw, BUFFER_BYTES)))) {
      for (int partition = 0; partition < lengths.length; partition++) {
        content.write(partition, out);
        lengths[partition] = out.resetByteCount();
      }
    }
    return file.length();
  }

  boolean isEmpty(int partition) {
    return lengths[partition] == 0;
  }

  /** Copies a partition's bytes from each file. Partitions must be asked for in order. */
  static void copy(List<SpillFile> spills, int partition, OutputStream out) throws IOException {
    for (SpillFile spill : spills) {
      long length = spill.lengths[partition];
      if (length > 0 && IOUtils.copyLarge(spill.input(), out, 0, length) != length) {
        throw new IOException("The spill file " + spill.file + " is cut off");
      }
    }
  }

  private InputStream input() throws IOException {
    if (in == null) {
      in = new BufferedInputStream(new FileInputStream(file), BUFFER_BYTES);
      in = encryption.wrapForEncryption(in);
    }
    return in;
  }

  /** Deletes the file. If that fails, it goes with the executor's folder. */
  @Override
  public void close() {
    IOUtils.closeQuietly(in);
    file.delete();
  }
}
