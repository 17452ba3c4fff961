package dev.sheaf.spark;

import dev.sheaf.spark.internal.FileSegments;
import dev.sheaf.spark.internal.plugin.Activation;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.spark.SparkConf;

/**
 * Fails at the end of a truncated file, which Spark would take for the end of the records. It
 * detects truncation by the length in the shuffle's index, or by a block with no bytes at all.
 */
final class TruncationCheckingInput extends FilterInputStream {
  private boolean mayEnd;

  /** Returns the JDK's type, so that verifying {@link SheafCodec} does not load this one. */
  static InputStream of(InputStream in, boolean neverEmpty) {
    return new TruncationCheckingInput(in, neverEmpty);
  }

  private TruncationCheckingInput(InputStream in, boolean neverEmpty) {
    super(in);
    mayEnd = !neverEmpty;
  }

  /**
   * Whether a codec's input always has bytes. Merging encrypted spills gives an empty partition a
   * block that holds only the cipher's header, and Spark itself notices if that header is cut off.
   */
  static boolean codecInputIsNeverEmpty(SparkConf conf) {
    return !conf.getBoolean("spark.io.encryption.enabled", false);
  }

  /**
   * Whether a fetched block always has records. A merge that compresses again, as for a codec that
   * is not Spark's own, also gives empty partitions a block.
   */
  static boolean fetchedBlockIsNeverEmpty(SparkConf conf) {
    String codec = conf.get(Activation.CODEC, "lz4");
    return codecInputIsNeverEmpty(conf)
        && conf.getBoolean(Activation.FAST_MERGE, true)
        && (codec.equals(SheafCodec.class.getName()) || !codec.contains("."));
  }

  /** Checks a shuffle block. Caches and remote shuffle services may well have empty streams. */
  static InputStream ifFetchedBlock(InputStream in, boolean neverEmpty) {
    return in.getClass().getName().equals(FileSegments.FETCHED_BLOCK)
        ? new TruncationCheckingInput(in, neverEmpty)
        : in;
  }

  @Override
  public int read() throws IOException {
    return checked(in.read());
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    return length == 0 ? 0 : checked(in.read(target, offset, length));
  }

  private int checked(int result) throws IOException {
    if (result < 0 && (!mayEnd || FileSegments.isCutOff(in))) {
      throw new IOException("A block ends too soon: its file is cut off");
    }
    mayEnd = true;
    return result;
  }
}
