package dev.sheaf.tune.internal.job;

import static dev.sheaf.tune.internal.NanMath.or;

import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.Executor;
import dev.sheaf.tune.internal.events.Stage;
import dev.sheaf.tune.internal.events.Task;
import dev.sheaf.tune.internal.gc.GcLog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Attributes a job's pauses to its stages and tasks. */
public final class PauseImpact {
  private static final int WORST_TASKS = 5;

  /** A task that ran through collections. */
  public record PausedTask(Task task, Stage stage, String executor, GcExposure exposure) {}

  /** The task that ran through the most full collections for lack of room. */
  public record FullGcTask(PausedTask paused, Jvm jvm, long fulls) {}

  private static final Comparator<PausedTask> WORST_FIRST =
      Comparator.comparingDouble((PausedTask paused) -> -paused.exposure.fulls())
          .thenComparingDouble(paused -> -or(paused.exposure.pauseMs(), 0));

  private final List<Stage> stages;
  private final GcExposure[] byStage;
  private final List<PausedTask> pausedTasks = new ArrayList<>();
  private @Nullable FullGcTask mostFullGcs;

  PauseImpact(@Nullable Application app, List<Jvm> jvms) {
    stages = app == null ? List.of() : app.stages();
    byStage = new GcExposure[stages.size()];
    Arrays.fill(byStage, GcExposure.NOT_JOINED);
    if (app == null) {
      return;
    }
    // A JVM may log to a file and to its output, which must not count twice.
    Map<Executor, Jvm> fullest = new LinkedHashMap<>();
    for (Jvm jvm : jvms) {
      if (jvm.executor() != null && jvm.joined()) {
        fullest.merge(
            jvm.executor(),
            jvm,
            (a, b) -> b.log().pauses.all.count() > a.log().pauses.all.count() ? b : a);
      }
    }
    fullest.forEach(this::join);
    if (pausedTasks.isEmpty()) {
      for (Application.Placed worst : app.worstTasks()) {
        Stage stage = stages.get(worst.task().stage());
        pausedTasks.add(
            new PausedTask(worst.task(), stage, worst.executor(), GcExposure.NOT_JOINED));
      }
    }
  }

  private void join(Executor executor, Jvm jvm) {
    GcLog log = jvm.log();
    // Concurrent tasks of a stage share their pauses. So go backwards from the last to finish, and
    // count for the stage only the time before all later tasks began.
    Map<Integer, Double> coveredFrom = new HashMap<>();
    List<Task> tasks = executor.tasks();
    for (int i = tasks.size() - 1; i >= 0; i--) {
      Task task = tasks.get(i);
      double from = task.launch() - jvm.offset();
      double to = task.finish() - jvm.offset();
      if (to < log.clock.first() && !log.fromStart()) {
        continue; // That part of the log was rotated away.
      }
      double newUntil = Math.min(to, coveredFrom.getOrDefault(task.stage(), to));
      if (from <= newUntil) {
        byStage[task.stage()] = byStage[task.stage()].plus(GcExposure.of(log, from, newUntil));
        coveredFrom.put(task.stage(), from);
      }
      PausedTask paused =
          new PausedTask(task, stages.get(task.stage()), executor.id, GcExposure.of(log, from, to));
      rank(paused);
      long fulls = log.forcedTimeline.count(from, to);
      if (fulls > (mostFullGcs == null ? 0 : mostFullGcs.fulls)) {
        mostFullGcs = new FullGcTask(paused, jvm, fulls);
      }
    }
  }

  private void rank(PausedTask paused) {
    boolean room = pausedTasks.size() < WORST_TASKS;
    if (paused.exposure.pauseMs() > 0
        && (room || WORST_FIRST.compare(paused, pausedTasks.get(WORST_TASKS - 1)) < 0)) {
      if (!room) {
        pausedTasks.remove(WORST_TASKS - 1);
      }
      pausedTasks.add(paused);
      pausedTasks.sort(WORST_FIRST);
    }
  }

  public GcExposure of(Stage stage) {
    return byStage[stage.index];
  }

  /** The stages that ran tasks, those that lost the most time to GC first. */
  public List<Stage> worstStages(int limit) {
    return stages.stream()
        .filter(stage -> stage.totals.tasks() > 0)
        .sorted(
            Comparator.comparingDouble((Stage stage) -> -stage.totals.gcMs())
                .thenComparingDouble(stage -> -or(of(stage).pauseMs(), 0)))
        .limit(limit)
        .toList();
  }

  public List<PausedTask> worstTasks() {
    return List.copyOf(pausedTasks);
  }

  public Optional<FullGcTask> mostFullGcs() {
    return Optional.ofNullable(mostFullGcs);
  }
}
