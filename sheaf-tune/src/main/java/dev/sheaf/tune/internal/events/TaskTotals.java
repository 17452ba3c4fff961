package dev.sheaf.tune.internal.events;

import static dev.sheaf.tune.internal.NanMath.ratio;

/** Sums over tasks, whether they succeeded or not. */
public final class TaskTotals {
  /** A task's result counts only from this size, since a smaller one may be just its metrics. */
  private static final int LEAST_RESULT = 64 << 10;

  private long tasks;
  private long failed;
  private long runMs;
  private long gcMs;
  private long spilledToDisk;
  private long spilledFromMemory;
  private long input;
  private long readers;
  private long shuffleRead;
  private long shuffleWritten;
  private long durationMs;
  private long failedMs;
  private long spillingTasks;
  private long spillingTaskMs;
  private long spillerPeaks;
  private long peakMemory;
  private long resultBytes;
  private long resultMs;

  TaskTotals() {}

  void add(TaskEnd task) {
    tasks++;
    failed += task.failed ? 1 : 0;
    runMs += task.runMs;
    gcMs += task.gcMs;
    spilledToDisk += task.spilledToDisk;
    spilledFromMemory += task.spilledFromMemory;
    input += task.input;
    readers += task.input > 0 ? 1 : 0;
    shuffleRead += task.shuffleRead;
    shuffleWritten += task.shuffleWritten;
    durationMs += task.durationMs();
    failedMs += task.failed ? task.durationMs() : 0;
    peakMemory = Math.max(peakMemory, task.peakMemory);
    if (task.spilledToDisk > 0) {
      spillingTasks++;
      spillingTaskMs += task.runMs;
      spillerPeaks += task.peakMemory;
    }
    if (task.resultBytes >= LEAST_RESULT) {
      resultBytes += task.resultBytes;
      resultMs +=
          task.resultSerializationMs
              + (task.gettingResult > 0 ? Math.max(0, task.finish - task.gettingResult) : 0);
    }
  }

  public long tasks() {
    return tasks;
  }

  public long failed() {
    return failed;
  }

  public long runMs() {
    return runMs;
  }

  /** Tasks that run together each report the same pause, so compare this only to {@link #runMs}. */
  public long gcMs() {
    return gcMs;
  }

  public double gcShare() {
    return Math.min(1, ratio((double) gcMs, (double) runMs));
  }

  public long spilledToDisk() {
    return spilledToDisk;
  }

  public long spilledFromMemory() {
    return spilledFromMemory;
  }

  public long input() {
    return input;
  }

  /** The mean input of the tasks that read any. */
  public double inputPerTask() {
    return ratio((double) input, (double) readers);
  }

  public long shuffleRead() {
    return shuffleRead;
  }

  public long shuffleWritten() {
    return shuffleWritten;
  }

  /** The time for which tasks held a core: their run time, and their start and end. */
  public long durationMs() {
    return durationMs;
  }

  public long failedMs() {
    return failedMs;
  }

  /** The tasks that spilled. */
  public long spillingTasks() {
    return spillingTasks;
  }

  public long spillingTaskMs() {
    return spillingTaskMs;
  }

  /** The mean execution memory that they got, or 0 if the log does not say. */
  public double spillingTaskMemory() {
    return ratio((double) spillerPeaks, (double) spillingTasks);
  }

  /** The most execution memory that one task held. */
  public long peakMemory() {
    return peakMemory;
  }

  /** What tasks returned to the driver. */
  public long resultBytes() {
    return resultBytes;
  }

  /** The time to serialize those results and to fetch them. */
  public long resultMs() {
    return resultMs;
  }
}
