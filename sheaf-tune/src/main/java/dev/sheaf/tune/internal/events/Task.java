package dev.sheaf.tune.internal.events;

/**
 * What is kept of a task in order to join it to a GC log.
 *
 * @param stage its stage's {@link Stage#index}
 * @param gcMs what Spark reports as its GC time
 */
public record Task(long id, int stage, long launch, int ms, int gcMs) {
  static Task of(TaskEnd task, Stage stage) {
    return new Task(
        task.id, stage.index, task.launch, clamp(task.finish - task.launch), clamp(task.gcMs));
  }

  private static int clamp(long ms) {
    return (int) Math.max(0, Math.min(Integer.MAX_VALUE, ms));
  }

  public long finish() {
    return launch + ms;
  }
}
