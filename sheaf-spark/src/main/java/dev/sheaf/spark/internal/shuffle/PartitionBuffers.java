package dev.sheaf.spark.internal.shuffle;

import dev.sheaf.store.internal.packing.ShufflePacker;
import java.io.IOException;
import java.util.Arrays;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Each partition's latest records, not yet compressed. A full buffer is handed to the {@link
 * MapOutput} as a piece, and then filled again. Only the task's own thread touches the buffers, so
 * a record takes no lock.
 */
final class PartitionBuffers {
  /** The largest length that {@link #reserve} accepts. */
  static final int MAX_RECORD = ShufflePacker.MAX_PIECE;

  /** The target size of all buffers together, so that they fit the processor's last-level cache. */
  private static final int TOTAL_BYTES = 12 << 20;

  /** Columns pack badly if a piece has fewer bytes, or fewer records. */
  private static final int MIN_PIECE_BYTES = 32 << 10;

  private static final int MIN_PIECE_RECORDS = 256;

  private static final int FIRST_CAPACITY = 256;
  private static final byte[] NONE = {};

  private final MapOutput output;
  private final int pieceBytes;
  private final byte[][] arrays;
  private final int[] sizes;

  private long heapBytes;
  private boolean grown;

  PartitionBuffers(int partitions, MapOutput output) {
    this.output = output;
    pieceBytes = Math.max(MIN_PIECE_BYTES, TOTAL_BYTES / Math.max(partitions, 1));
    arrays = new byte[partitions][];
    Arrays.fill(arrays, NONE);
    sizes = new int[partitions];
  }

  /** Makes room for a record, and returns where in the partition's {@link #array} it goes. */
  int reserve(int partition, int length) throws IOException {
    int at = sizes[partition];
    if (at + length > arrays[partition].length - ShufflePacker.SLACK) {
      at = makeRoom(partition, length);
    }
    sizes[partition] = at + length;
    return at;
  }

  byte[] array(int partition) {
    return arrays[partition];
  }

  /** Appends bytes of any length, addressed by base and offset as for {@link Platform}. */
  void append(int partition, @Nullable Object base, long offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int slice = Math.min(length - done, MAX_RECORD);
      long at = (long) Platform.BYTE_ARRAY_OFFSET + reserve(partition, slice);
      Platform.copyMemory(base, offset + done, arrays[partition], at, slice);
      done += slice;
    }
  }

  private int makeRoom(int partition, int length) throws IOException {
    int limit = Math.min(MAX_RECORD, Math.max(pieceBytes, MIN_PIECE_RECORDS * length));
    if (sizes[partition] + length > limit) {
      emitPiece(partition);
    }
    byte[] array = arrays[partition];
    int needed = sizes[partition] + length;
    if (needed > array.length - ShufflePacker.SLACK) {
      int wanted = Math.max(FIRST_CAPACITY, needed * (needed < MIN_PIECE_BYTES / 4 ? 4 : 2));
      // Go straight to the limit when near it, to save one more copy of the buffer.
      int capacity = wanted > limit - limit / 4 ? limit : wanted;
      arrays[partition] = Arrays.copyOf(array, capacity + ShufflePacker.SLACK);
      addHeapBytes(arrays[partition].length - array.length);
    }
    return sizes[partition];
  }

  private void emitPiece(int partition) throws IOException {
    if (sizes[partition] > 0) {
      output.add(partition, arrays[partition], sizes[partition]);
      sizes[partition] = 0;
      grown = true;
    }
  }

  /** Hands all records to the output, and frees the buffers. */
  void drain() throws IOException {
    for (int partition = 0; partition < arrays.length; partition++) {
      emitPiece(partition);
      heapBytes -= arrays[partition].length;
      arrays[partition] = NONE;
    }
  }

  /** Adds to, or subtracts from, the memory counted for the buffers and the streams before them. */
  void addHeapBytes(long change) {
    heapBytes += change;
    grown = true;
  }

  long heapBytes() {
    return heapBytes;
  }

  /** Whether the buffers or the output may have taken more memory since the last call. */
  boolean pollGrowth() {
    if (grown) {
      grown = false;
      return true;
    }
    return false;
  }
}
