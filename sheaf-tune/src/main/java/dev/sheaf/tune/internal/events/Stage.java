package dev.sheaf.tune.internal.events;

import static dev.sheaf.tune.internal.Figures.UNKNOWN;
import static dev.sheaf.tune.internal.Figures.max;
import static dev.sheaf.tune.internal.Figures.min;

import org.jspecify.annotations.Nullable;

/** One attempt at a stage. */
public final class Stage {
  public final int id;
  public final int attempt;
  public final TaskTotals totals = new TaskTotals();

  /** Its place in {@link Application#stages}. */
  public final int index;

  String name = "";
  @Nullable Cache cache;
  private double start = UNKNOWN;
  private double end = UNKNOWN;
  private double peakStorage = UNKNOWN;

  Stage(int id, int attempt, int index) {
    this.id = id;
    this.attempt = attempt;
    this.index = index;
  }

  void add(TaskEnd task) {
    totals.add(task);
    if (task.launch > 0) {
      start = min(start, (double) task.launch);
      end = max(end, (double) Math.max(task.launch, task.finish));
    }
    addStorage(task.peaks.storage());
  }

  void addStorage(double bytes) {
    peakStorage = max(peakStorage, bytes);
  }

  /** Its number as Spark's own pages show it. */
  public String label() {
    return attempt == 0 ? Integer.toString(id) : id + "." + attempt;
  }

  public String name() {
    return name;
  }

  /** The last RDD in the stage that is cached in memory. */
  public @Nullable Cache cache() {
    return cache;
  }

  /** When its first task was launched. */
  public double start() {
    return start;
  }

  public double end() {
    return end;
  }

  /** The most storage memory that one executor used during the stage. */
  public double peakStorage() {
    return peakStorage;
  }
}
