package dev.sheaf.spark;

import dev.sheaf.spark.internal.plugin.Adoption;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.spark.SparkConf;

/**
 * Fails if its input ends before the first byte. Spark reads a block that lies past the end of a
 * cut file as no bytes, and would take that for no records.
 */
final class NonEmptyInput extends FilterInputStream {
  private static final String FETCHED_BLOCK = "org.apache.spark.storage.BufferReleasingInputStream";

  private boolean started;

  NonEmptyInput(InputStream in) {
    super(in);
  }

  /**
   * Whether a codec's input always has bytes. Merging encrypted spills gives an empty partition a
   * block that holds only the cipher's header, and Spark itself notices if that header is cut off.
   */
  static boolean suitsCodec(SparkConf conf) {
    return !conf.getBoolean("spark.io.encryption.enabled", false);
  }

  /**
   * Whether a fetched block always has records. A merge that compresses again, as for a codec that
   * is not Spark's own, also gives empty partitions a block.
   */
  static boolean suitsSerializer(SparkConf conf) {
    String codec = conf.get(Adoption.CODEC, "lz4");
    return suitsCodec(conf)
        && conf.getBoolean(Adoption.FAST_MERGE, true)
        && (codec.equals(SheafCodec.class.getName()) || !codec.contains("."));
  }

  /** Checks a shuffle block. Caches and remote shuffle services may well have empty streams. */
  static InputStream ifFetchedBlock(InputStream in) {
    return in.getClass().getName().equals(FETCHED_BLOCK) ? new NonEmptyInput(in) : in;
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
    if (result < 0 && !started) {
      throw new IOException("A block has no bytes: its file is cut off");
    }
    started = true;
    return result;
  }
}
