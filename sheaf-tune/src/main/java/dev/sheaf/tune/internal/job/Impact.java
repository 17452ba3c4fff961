package dev.sheaf.tune.internal.job;

import static dev.sheaf.tune.internal.Figures.or;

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

/** Which stages and tasks suffered a job's pauses. */
public final class Impact {
  private static final int WORST_TASKS = 5;

  /** A task that ran through collections. */
  public record Victim(Task task, Stage stage, String executor, Suffering suffering) {}

  /** The task that ran through the most full collections for lack of room. */
  public record Starved(Victim victim, Jvm jvm, long fulls) {}

  private static final Comparator<Victim> WORST_FIRST =
      Comparator.comparingDouble((Victim victim) -> -victim.suffering.fulls())
          .thenComparingDouble(victim -> -or(victim.suffering.pauseMs(), 0));

  private final List<Stage> stages;
  private final Suffering[] byStage;
  private final List<Victim> victims = new ArrayList<>();
  private @Nullable Starved starved;

  Impact(@Nullable Application app, List<Jvm> jvms) {
    stages = app == null ? List.of() : app.stages();
    byStage = new Suffering[stages.size()];
    Arrays.fill(byStage, Suffering.NOT_JOINED);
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
    if (victims.isEmpty()) {
      for (Application.Placed worst : app.worstTasks()) {
        Stage stage = stages.get(worst.task().stage());
        victims.add(new Victim(worst.task(), stage, worst.executor(), Suffering.NOT_JOINED));
      }
    }
  }

  private void join(Executor executor, Jvm jvm) {
    GcLog log = jvm.log();
    // Tasks of a stage that run together share their pauses. Going from the last to finish, only
    // the time before all later ones began is new to the stage.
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
        byStage[task.stage()] = byStage[task.stage()].plus(Suffering.of(log, from, newUntil));
        coveredFrom.put(task.stage(), from);
      }
      Victim victim =
          new Victim(task, stages.get(task.stage()), executor.id, Suffering.of(log, from, to));
      rank(victim);
      long fulls = log.forcedTimeline.count(from, to);
      if (fulls > (starved == null ? 0 : starved.fulls)) {
        starved = new Starved(victim, jvm, fulls);
      }
    }
  }

  private void rank(Victim victim) {
    boolean room = victims.size() < WORST_TASKS;
    if (victim.suffering.pauseMs() > 0
        && (room || WORST_FIRST.compare(victim, victims.get(WORST_TASKS - 1)) < 0)) {
      if (!room) {
        victims.remove(WORST_TASKS - 1);
      }
      victims.add(victim);
      victims.sort(WORST_FIRST);
    }
  }

  public Suffering of(Stage stage) {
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

  public List<Victim> worstTasks() {
    return List.copyOf(victims);
  }

  public Optional<Starved> starved() {
    return Optional.ofNullable(starved);
  }
}
