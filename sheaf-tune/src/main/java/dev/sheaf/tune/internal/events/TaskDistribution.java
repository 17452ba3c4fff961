package dev.sheaf.tune.internal.events;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.ratio;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How a stage's time and data were distributed over the tasks that succeeded. */
public final class TaskDistribution {
  /** How many run times a finished stage keeps: one for each percentile. */
  private static final int KEPT = 101;

  /**
   * A task's share of the work.
   *
   * @param records those that it read, from a source or a shuffle
   * @param written the records that it wrote, to a shuffle or a sink
   * @param spilled its spills, at their size in memory
   */
  public record Work(
      long id, long ms, long gcMs, long records, long bytes, long written, long spilled) {}

  private int[] times = new int[2];
  private int size;
  private boolean finished;
  private int tasks;
  private long records;
  private long bytes;
  private long written;
  private @Nullable Work slowest;

  TaskDistribution() {}

  void add(TaskEnd task) {
    if (finished) {
      return;
    } else if (size == times.length) {
      times = Arrays.copyOf(times, size + size / 2);
    }
    times[size++] = (int) Math.max(0, Math.min(Integer.MAX_VALUE, task.runMs));
    tasks++;
    records += task.records();
    bytes += task.bytes();
    written += task.recordsWritten;
    if (slowest == null || task.runMs > slowest.ms) {
      slowest =
          new Work(
              task.id,
              task.runMs,
              task.gcMs,
              task.records(),
              task.bytes(),
              task.recordsWritten,
              task.spilledFromMemory);
    }
  }

  /**
   * Sorts the times and keeps only the percentiles, so that a finished stage takes little memory.
   */
  void finish() {
    if (!finished) {
      finished = true;
      Arrays.sort(times, 0, size);
      int[] kept = new int[Math.min(size, KEPT)];
      Arrays.setAll(kept, i -> times[(int) ((long) i * (size - 1) / Math.max(1, kept.length - 1))]);
      times = kept;
    }
  }

  public int tasks() {
    return tasks;
  }

  /** The run time at a rank from 0 to 100. Between two tasks it is the shorter one's. */
  public double percentileMs(int percent) {
    return tasks == 0 ? UNKNOWN : times[percent * (times.length - 1) / 100];
  }

  /** Run times in rising order: all of them, or of a large stage each percentile. */
  public int[] times() {
    return times.clone();
  }

  public @Nullable Work slowest() {
    return slowest;
  }

  public long records() {
    return records;
  }

  /** The mean records read by the tasks other than the slowest. */
  public double otherRecords() {
    return slowest == null ? UNKNOWN : others(records - slowest.records);
  }

  public double otherBytes() {
    return slowest == null ? UNKNOWN : others(bytes - slowest.bytes);
  }

  public double otherWritten() {
    return slowest == null ? UNKNOWN : others(written - slowest.written);
  }

  private double others(long total) {
    return ratio((double) total, tasks - 1);
  }
}
