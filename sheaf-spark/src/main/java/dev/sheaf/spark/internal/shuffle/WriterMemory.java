package dev.sheaf.spark.internal.shuffle;

import java.io.IOException;
import org.apache.spark.SparkConf;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.memory.TaskMemoryManager;
import org.jspecify.annotations.Nullable;

/**
 * Accounts for a writer's memory with Spark's memory manager, and spills when it gets no more or
 * another operator needs it.
 *
 * <p>Spark calls {@link #spill} with the manager's monitor held, so that monitor guards the state
 * here too. The call can come from a second thread of the task, such as one that feeds Python.
 */
final class WriterMemory extends MemoryConsumer implements AutoCloseable {
  /**
   * A writer may hold this much whatever the manager grants, as Spark's own collections may. With
   * less, a task that has no memory left would write a file for every few records.
   */
  private static final int UNTRACKED_BYTES = 5 << 20;

  private static final int REQUEST_BYTES = 1 << 20;

  private final RecordFormat format;
  private final PartitionBuffers buffers;
  private final MapOutput output;
  private final Thread writer = Thread.currentThread();
  private final long recordsPerSpill;
  private final long bytesPerSpill;

  private boolean insideRecord;
  private long recordsSinceSpill;
  private long peakBytes;
  private long spilledFromMemory;
  private long spilledToDisk;

  /** Fails the task later: a failed spill may have lost records, even if its caller carries on. */
  private @Nullable Throwable spillFailure;

  WriterMemory(
      TaskMemoryManager manager,
      SparkConf conf,
      RecordFormat format,
      PartitionBuffers buffers,
      MapOutput output) {
    super(manager, MemoryMode.ON_HEAP);
    this.format = format;
    this.buffers = buffers;
    this.output = output;
    recordsPerSpill =
        conf.getLong("spark.shuffle.spill.numElementsForceSpillThreshold", Long.MAX_VALUE);
    bytesPerSpill =
        conf.getSizeAsBytes("spark.shuffle.spill.maxSizeInBytesForSpillThreshold", Long.MAX_VALUE);
  }

  void beforeRecord() {
    insideRecord = true;
  }

  void afterRecord() throws IOException {
    insideRecord = false;
    if (++recordsSinceSpill >= recordsPerSpill || buffers.pollGrowth()) {
      acquireOrSpill();
    }
  }

  private void acquireOrSpill() throws IOException {
    synchronized (taskMemoryManager) {
      long held = heapBytes();
      peakBytes = Math.max(peakBytes, held);
      if (recordsSinceSpill >= recordsPerSpill || held >= bytesPerSpill || !resizeGrant(held)) {
        spillAll();
      }
    }
  }

  private long heapBytes() {
    return buffers.heapBytes() + output.heapBytes();
  }

  /** Acquires or frees memory to match what is held, and returns whether enough was granted. */
  private boolean resizeGrant(long held) {
    long missing = held - UNTRACKED_BYTES - getUsed();
    if (missing < -2 * REQUEST_BYTES) {
      freeMemory(Math.min(getUsed(), -missing - REQUEST_BYTES));
    }
    return missing <= 0 || acquireMemory(missing + REQUEST_BYTES) >= missing;
  }

  /**
   * Spills for another consumer. The writer itself spills only after a request has been refused.
   */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public long spill(long size, MemoryConsumer trigger) throws IOException {
    synchronized (taskMemoryManager) {
      long granted = getUsed();
      if (trigger != this) {
        spillAll();
      }
      return granted - getUsed();
    }
  }

  /** Spills the output, and also the buffers if this is the writer's thread and between records. */
  private void spillAll() throws IOException {
    try {
      boolean withBuffers = Thread.currentThread() == writer && !insideRecord;
      long freed = withBuffers ? heapBytes() : output.heapBytes();
      if (withBuffers) {
        format.flush();
        buffers.drain();
        recordsSinceSpill = 0;
      }
      spilledToDisk += output.spill();
      spilledFromMemory += freed;
      freeMemory(withBuffers ? getUsed() : Math.min(freed, getUsed()));
    } catch (IOException | RuntimeException | Error e) {
      spillFailure = e;
      throw e;
    }
  }

  /** Hands all records to the output, and reports what the writer used and spilled. */
  void finish(TaskMetrics metrics) throws IOException {
    synchronized (taskMemoryManager) {
      if (spillFailure != null) {
        throw new IOException("The shuffle writer could not spill", spillFailure);
      }
      format.flush();
      buffers.drain();
      metrics.incPeakExecutionMemory(peakBytes);
      metrics.incMemoryBytesSpilled(spilledFromMemory);
      metrics.incDiskBytesSpilled(spilledToDisk);
    }
  }

  @Override
  public void close() {
    synchronized (taskMemoryManager) {
      freeMemory(getUsed());
    }
  }
}
