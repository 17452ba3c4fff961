package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.NanMath.or;
import static dev.sheaf.tune.internal.NanMath.ratio;

import dev.sheaf.tune.internal.events.Stage;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How busy an application's cores were over time. It converts task time into wall-clock time, by
 * which all findings are ranked. Each stage's tasks are assumed to be spread evenly over the stage.
 */
final class CoreLoad {
  /** The task time used up to each moment at which a stage began or ended. */
  private final Map<Double, Double> usedBy = new TreeMap<>();

  private double activeMs;

  CoreLoad(List<Stage> stages) {
    // For each moment, the change in running tasks and in running stages.
    Map<Double, double[]> changes = new TreeMap<>();
    for (Stage stage : stages) {
      if (stage.durationMs() > 0) {
        double tasks = (double) stage.totals.durationMs() / stage.durationMs();
        changes.merge(stage.start(), new double[] {tasks, 1}, CoreLoad::plus);
        changes.merge(stage.end(), new double[] {-tasks, -1}, CoreLoad::plus);
      }
    }
    double[] running = {0, 0};
    double last = 0;
    double used = 0;
    for (Map.Entry<Double, double[]> change : changes.entrySet()) {
      if (running[1] > 0) {
        used += running[0] * (change.getKey() - last);
        activeMs += change.getKey() - last;
      }
      last = change.getKey();
      usedBy.put(last, used);
      running = plus(running, change.getValue());
    }
  }

  private static double[] plus(double[] a, double[] b) {
    return new double[] {a[0] + b[0], a[1] + b[1]};
  }

  /** The time for which any stage ran. */
  double activeMs() {
    return activeMs;
  }

  /** The mean number of tasks, of any stage, that ran while this stage did. */
  private double running(Stage stage) {
    double used = usedBy.getOrDefault(stage.end(), 0.0) - usedBy.getOrDefault(stage.start(), 0.0);
    return ratio(used, stage.durationMs());
  }

  /** Converts some of a stage's task time to wall-clock time. */
  double clockMs(Stage stage, double taskMs) {
    return taskMs / Math.max(1, or(running(stage), 1));
  }

  /** How much sooner the stage would have ended with all cores at work. */
  double idleMs(Stage stage) {
    return stage.durationMs() * Math.max(0, 1 - running(stage) / stage.slots());
  }
}
