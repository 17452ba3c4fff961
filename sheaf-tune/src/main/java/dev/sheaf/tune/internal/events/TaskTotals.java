package dev.sheaf.tune.internal.events;

import static dev.sheaf.tune.internal.Figures.ratio;

/** Sums over tasks, whatever their end. */
public final class TaskTotals {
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
}
