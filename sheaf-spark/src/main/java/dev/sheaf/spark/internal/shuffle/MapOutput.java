package dev.sheaf.spark.internal.shuffle;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Checksum;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.spark.SparkEnv;
import org.apache.spark.shuffle.api.ShuffleMapOutputWriter;
import org.apache.spark.shuffle.checksum.ShuffleChecksumSupport;
import org.jspecify.annotations.Nullable;

/**
 * A map task's finished pieces, in memory and in spill files, until they are concatenated into
 * Spark's data file. A piece is one full buffer of a partition's records; pieces keep their order
 * within a partition.
 *
 * <p>Thread-safe: any thread of the task may ask it to spill.
 */
final class MapOutput implements ShuffleChecksumSupport, AutoCloseable {
  /**
   * Pieces beyond this go to a file even if memory is available. Taking more could evict cached
   * blocks or make other operators spill, which Spark's bypass writer never does.
   */
  private static final int MAX_HELD_BYTES = 64 << 20;

  /** What a piece takes besides its bytes: the array's header, and its share of a list. */
  private static final int PIECE_OVERHEAD = 48;

  private static final int MERGE_FACTOR = 64;

  private final SparkEnv env;
  private final PieceCompression compression;
  private final @Nullable List<byte[]>[] pieces;
  private final List<SpillFile> spills = new ArrayList<>();
  private long heapBytes;
  private long fileNanos;

  @SuppressWarnings({"unchecked", "rawtypes"})
  MapOutput(SparkEnv env, PieceCompression compression, int partitions) {
    this.env = env;
    this.compression = compression;
    pieces = new List[partitions];
  }

  /** Takes the first {@code size} bytes of a buffer as a partition's next piece. */
  synchronized void add(int partition, byte[] buffer, int size) throws IOException {
    byte[] piece = compression.keep(partition, buffer, size);
    List<byte[]> list = pieces[partition];
    if (list == null) {
      list = new ArrayList<>(1);
      pieces[partition] = list;
    }
    list.add(piece);
    heapBytes += piece.length + PIECE_OVERHEAD;
    if (heapBytes > MAX_HELD_BYTES) {
      spill();
    }
  }

  synchronized long heapBytes() {
    return heapBytes;
  }

  /** The time spent on files. */
  synchronized long fileNanos() {
    return fileNanos;
  }

  /** Moves the pieces in memory to a temporary file, and returns its size. */
  synchronized long spill() throws IOException {
    if (heapBytes == 0) {
      return 0;
    }
    long start = System.nanoTime();
    SpillFile spill = new SpillFile(env, pieces.length, 0);
    spills.add(spill);
    long size = spill.write(this::writePieces);
    heapBytes = 0;
    mergeSpills();
    fileNanos += System.nanoTime() - start;
    return size;
  }

  /** Merges the latest spill files whenever enough have the same level, to limit open files. */
  private void mergeSpills() throws IOException {
    while (spills.size() >= MERGE_FACTOR) {
      int from = spills.size() - MERGE_FACTOR;
      List<SpillFile> latest = List.copyOf(spills.subList(from, spills.size()));
      if (latest.get(0).level != latest.get(MERGE_FACTOR - 1).level) {
        return;
      }
      SpillFile merged = new SpillFile(env, pieces.length, latest.get(0).level + 1);
      spills.add(merged);
      merged.write((partition, out) -> SpillFile.copy(latest, partition, out));
      latest.forEach(SpillFile::close);
      spills.subList(from, from + MERGE_FACTOR).clear();
    }
  }

  private void writePieces(int partition, OutputStream out) throws IOException {
    List<byte[]> list = pieces[partition];
    if (list != null) {
      try (OutputStream compressed = compression.wrap(CloseShieldOutputStream.wrap(out))) {
        for (byte[] piece : list) {
          compressed.write(piece);
        }
      }
      pieces[partition] = null;
    }
  }

  /** Writes the task's data and index files, and returns each partition's committed length. */
  synchronized long[] commit(ShuffleMapOutputWriter files) throws IOException {
    long start = System.nanoTime();
    Checksum[] checksums = createPartitionChecksums(pieces.length, env.conf());
    for (int partition = 0; partition < pieces.length; partition++) {
      if (!isEmpty(partition)) {
        OutputStream out = files.getPartitionWriter(partition).openStream();
        if (checksums.length > 0) {
          out = new CheckedOutputStream(out, checksums[partition]);
        }
        try (OutputStream encrypted = env.serializerManager().wrapForEncryption(out)) {
          SpillFile.copy(spills, partition, encrypted);
          writePieces(partition, encrypted);
        }
      }
    }
    heapBytes = 0;
    long[] lengths = files.commitAllPartitions(getChecksumValues(checksums)).getPartitionLengths();
    fileNanos += System.nanoTime() - start;
    return lengths;
  }

  private boolean isEmpty(int partition) {
    return pieces[partition] == null && spills.stream().allMatch(spill -> spill.isEmpty(partition));
  }

  /** Deletes the temporary files. */
  @Override
  public synchronized void close() {
    spills.forEach(SpillFile::close);
    spills.clear();
  }
}
