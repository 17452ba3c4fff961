package dev.sheaf.spark.internal.shuffle;

import dev.sheaf.spark.internal.ClassNames;
import dev.sheaf.spark.internal.PrivateMembers;
import dev.sheaf.store.internal.packing.ShufflePacker;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.SerializerManager;
import org.apache.spark.storage.BlockId;

/** How one map task's pieces are compressed: each as it fills, or many as they go to a file. */
sealed interface PieceCompression {
  /** Returns the bytes to hold for a piece, which is the first {@code size} bytes of the buffer. */
  byte[] keep(int partition, byte[] buffer, int size) throws IOException;

  /** Returns the stream through which held pieces go to a file. Closing it closes {@code out}. */
  OutputStream wrap(OutputStream out);

  /** What Spark would have written without Sheaf, for a partition of this length on disk. */
  long lengthWithoutSheaf(int partition, long length);

  static PieceCompression of(SparkEnv env, BlockId block, int partitions) {
    SparkConf conf = env.conf();
    SerializerManager manager = env.serializerManager();
    Object codec = new PrivateMembers(SerializerManager.class, manager).call("compressionCodec");
    boolean packs =
        codec instanceof PlanKeepingCodec
            || conf.get("spark.io.compression.codec", "").equals(ClassNames.CODEC);
    if (!packs || !conf.getBoolean("spark.shuffle.compress", true)) {
      return new SparkCodec(manager, block);
    }
    boolean zstdText = conf.get("spark.sheaf.codec.text", "").strip().equals("zstd");
    return new Packing(new ShufflePacker(zstdText), partitions);
  }

  /** Sheaf's codec, which packs each piece at once, while it is still in the processor's cache. */
  final class Packing implements PieceCompression {
    /** The block that ends a stream of Spark's LZ4 codec. */
    private static final int LZ4_END_MARK = 21;

    private final ShufflePacker packer;
    private final long[] lz4Lengths;
    private final ByteArrayOutputStream packed = new ByteArrayOutputStream();

    private Packing(ShufflePacker packer, int partitions) {
      this.packer = packer;
      lz4Lengths = new long[partitions];
    }

    @Override
    public byte[] keep(int partition, byte[] buffer, int size) throws IOException {
      packed.reset();
      lz4Lengths[partition] += packer.pack(buffer, size, packed);
      return packed.toByteArray();
    }

    @Override
    public OutputStream wrap(OutputStream out) {
      return out;
    }

    @Override
    public long lengthWithoutSheaf(int partition, long length) {
      return length == 0 ? 0 : lz4Lengths[partition] + LZ4_END_MARK;
    }
  }

  /**
   * One of Spark's codecs, or none. Pieces are held raw and compressed together, so that the bytes
   * are those of Spark's writer.
   */
  record SparkCodec(SerializerManager manager, BlockId block) implements PieceCompression {
    @Override
    public byte[] keep(int partition, byte[] buffer, int size) {
      return Arrays.copyOf(buffer, size);
    }

    @Override
    public OutputStream wrap(OutputStream out) {
      return manager.wrapForCompression(block, out);
    }

    @Override
    public long lengthWithoutSheaf(int partition, long length) {
      return length;
    }
  }
}
