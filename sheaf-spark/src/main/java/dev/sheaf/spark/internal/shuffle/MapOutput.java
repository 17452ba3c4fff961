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
 * A map task's finished pieces, in memory and in temporary files, until they are joined into
 * Spark's data file. Pieces join as bytes, and keep their order within a partition.
 *
 * <p>Thread-safe: any thread of the task may ask for its memory.
 */
final class MapOutput implements ShuffleChecksumSupport, AutoCloseable {
  /**
   * Pieces beyond this go to a file even if there is memory to be had. Taking it could evict cached
   * blocks or make other operators spill, which Spark's writer for few partitions never does.
   */
  private static final int MAX_HELD_BYTES = 64 << 20;

  /** What a piece takes besides its bytes: the array's header, and its share of a list. */
  private static final int PIECE_OVERHEAD = 48;

  private static final int MERGED_RUNS = 64;

  private final SparkEnv env;
  private final PieceCompression compression;
  private final @Nullable List<byte[]>[] pieces;
  private final List<SpillFile> runs = new ArrayList<>();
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
      writeRun();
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
  synchronized long writeRun() throws IOException {
    if (heapBytes == 0) {
      return 0;
    }
    long start = System.nanoTime();
    SpillFile run = new SpillFile(env, pieces.length, 0);
    runs.add(run);
    long size = run.write(this::writePieces);
    heapBytes = 0;
    mergeRuns();
    fileNanos += System.nanoTime() - start;
    return size;
  }

  /** Joins the latest runs while enough of them are of one level, so that few are ever open. */
  private void mergeRuns() throws IOException {
    while (runs.size() >= MERGED_RUNS) {
      int from = runs.size() - MERGED_RUNS;
      List<SpillFile> latest = List.copyOf(runs.subList(from, runs.size()));
      if (latest.get(0).level != latest.get(MERGED_RUNS - 1).level) {
        return;
      }
      SpillFile merged = new SpillFile(env, pieces.length, latest.get(0).level + 1);
      runs.add(merged);
      merged.write((partition, out) -> SpillFile.copy(latest, partition, out));
      latest.forEach(SpillFile::close);
      runs.subList(from, from + MERGED_RUNS).clear();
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

  /** Writes the task's files, and returns each partition's length in those that are kept. */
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
          SpillFile.copy(runs, partition, encrypted);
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
    return pieces[partition] == null && runs.stream().allMatch(run -> run.isEmpty(partition));
  }

  /** Deletes the temporary files. */
  @Override
  public synchronized void close() {
    runs.forEach(SpillFile::close);
    runs.clear();
  }
}
