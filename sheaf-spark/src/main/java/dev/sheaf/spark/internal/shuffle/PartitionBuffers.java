package dev.sheaf.spark.internal.shuffle;

import dev.sheaf.store.internal.packing.ShufflePacker;
import java.io.IOException;
import java.util.Arrays;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Each partition's latest records, not yet compressed. A buffer grows to the size of a piece; then
 * its records move on to the {@link MapOutput}, and it is filled again. Only the task's own thread
 * touches the buffers, so a record takes no lock.
 */
final class PartitionBuffers {
  /** The most that {@link #reserve} gives. */
  static final int MAX_RECORD = ShufflePacker.MAX_PIECE;

  /** What all buffers should come to, so that they stay in the processor's last cache. */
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

  /** Copies bytes of any length, from the heap or from off it, given in {@link Platform}'s way. */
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
      moveOn(partition);
    }
    byte[] array = arrays[partition];
    int needed = sizes[partition] + length;
    if (needed > array.length - ShufflePacker.SLACK) {
      int wanted = Math.max(FIRST_CAPACITY, needed * (needed < MIN_PIECE_BYTES / 4 ? 4 : 2));
      // A last small step would copy the whole buffer for little.
      int capacity = wanted > limit - limit / 4 ? limit : wanted;
      arrays[partition] = Arrays.copyOf(array, capacity + ShufflePacker.SLACK);
      countHeld(arrays[partition].length - array.length);
    }
    return sizes[partition];
  }

  private void moveOn(int partition) throws IOException {
    if (sizes[partition] > 0) {
      output.add(partition, arrays[partition], sizes[partition]);
      sizes[partition] = 0;
      grown = true;
    }
  }

  /** Moves all records on, and lets go of the buffers. */
  void drain() throws IOException {
    for (int partition = 0; partition < arrays.length; partition++) {
      moveOn(partition);
      heapBytes -= arrays[partition].length;
      arrays[partition] = NONE;
    }
  }

  /** Counts memory that holds records on their way to the buffers, or is no longer used for it. */
  void countHeld(long change) {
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
