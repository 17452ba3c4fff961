package dev.sheaf.tune.internal.job;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;

import dev.sheaf.tune.internal.events.Executor;
import dev.sheaf.tune.internal.events.Task;
import dev.sheaf.tune.internal.gc.Collector;
import dev.sheaf.tune.internal.gc.GcLog;
import java.util.ArrayList;
import java.util.List;

/**
 * How a GC log lines up with an executor's tasks. Each task reports its GC time, which at the right
 * offset between the two clocks equals the log's pauses between the task's launch and finish.
 * Finding that offset dates a log that has only uptimes, and identifies the executor of a log whose
 * name does not.
 *
 * @param offset what to add to the log's time to get the event log's
 * @param error the disagreement that remains, from 0 for none to 1 for nothing in common
 * @param conclusive whether the tasks differ enough that they would not agree with a log by chance
 */
record ClockAlignment(double offset, double error, boolean conclusive) {
  /** The longest that a JVM is taken to need before it registers with the driver. */
  private static final double START_UP_MS = 120_000;

  private static final double USUAL_START_UP_MS = 3000;
  private static final int SAMPLE = 48;

  static ClockAlignment of(GcLog log, Executor executor) {
    List<Task> tasks = sample(executor.tasks());
    long times = tasks.stream().mapToInt(Task::gcMs).filter(ms -> ms > 0).distinct().count();
    if (log.clock.dated()) {
      return new ClockAlignment(0, error(log, tasks, 0), times > 0);
    }
    // Nanosecond stamps may count from anywhere, so start from the first line where possible.
    double latest = executor.added() - (log.fromStart() ? log.clock.first() : 0);
    ClockAlignment best = new ClockAlignment(latest - USUAL_START_UP_MS, 1, times > 4);
    Collector collector = log.collector();
    if (!known(latest + log.clock.first())) {
      return new ClockAlignment(UNKNOWN, 1, false);
    } else if (tasks.isEmpty() || (collector != null && collector.concurrent())) {
      return best; // Under those collectors a task's GC time is not pause time.
    }
    double median = tasks.stream().mapToInt(Task::ms).sorted().toArray()[tasks.size() / 2];
    double step = Math.max(20, Math.min(200, median / 8));
    best = search(log, tasks, best, latest + 1000, latest - START_UP_MS, step);
    return search(log, tasks, best, best.offset + step, best.offset - step, step / 10);
  }

  boolean convincing() {
    return conclusive && error < 0.2;
  }

  private static ClockAlignment search(
      GcLog log, List<Task> tasks, ClockAlignment start, double from, double downTo, double step) {
    ClockAlignment best = start;
    for (double offset = from; offset >= downTo; offset -= step) {
      double error = error(log, tasks, offset);
      if (error < best.error - 1e-6) {
        best = new ClockAlignment(offset, error, start.conclusive);
      }
    }
    return best;
  }

  private static List<Task> sample(List<Task> all) {
    List<Task> sample = new ArrayList<>();
    int stride = all.size() / SAMPLE + 1;
    for (int first = 0; first < all.size(); first += stride) {
      Task worst = all.get(first); // A task that saw no pause says little.
      for (int i = first + 1; i < Math.min(all.size(), first + Math.min(stride, 200)); i++) {
        worst = all.get(i).gcMs() > worst.gcMs() ? all.get(i) : worst;
      }
      sample.add(worst);
    }
    return sample;
  }

  private static double error(GcLog log, List<Task> tasks, double offset) {
    double difference = 0;
    double both = 0;
    for (Task task : tasks) {
      double paused = log.timeline.ms(task.launch() - offset, task.finish() - offset);
      difference += Math.abs(paused - task.gcMs());
      both += paused + task.gcMs();
    }
    return both > 0 ? difference / both : 1;
  }
}
