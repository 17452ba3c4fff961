package dev.sheaf.tune.internal.events;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.max;
import static dev.sheaf.tune.internal.NanMath.min;
import static dev.sheaf.tune.internal.NanMath.or;

import dev.sheaf.tune.internal.Display;
import dev.sheaf.tune.internal.NanMath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** What one event log holds. */
public final class Application {
  private static final int WORST_TASKS = 5;

  /** A task and the executor that ran it. */
  public record Placed(Task task, String executor) {}

  public final Path file;
  public final TaskTotals totals = new TaskTotals();

  final List<String> notes = new ArrayList<>();
  String id = "";
  String name = "";
  String sparkVersion = "";
  JobSettings settings = JobSettings.NONE;
  boolean finished;
  long unparsedLines;
  long outOfMemory;
  long containerKills;
  long failedJobs;
  double liveCores = UNKNOWN;

  private final Map<Long, Stage> stagesByKey = new HashMap<>();
  private final List<Stage> stages = new ArrayList<>();
  private final Map<String, Executor> executors = new LinkedHashMap<>();
  private final List<Placed> worstTasks = new ArrayList<>();
  private double start = UNKNOWN;
  private double end = UNKNOWN;

  Application(Path file) {
    this.file = file;
  }

  /** Whether both logs are of one attempt. Attempts share an id, but not a start time. */
  public boolean isSameRunAs(Application other) {
    return !id.isEmpty() && id.equals(other.id) && start == other.start;
  }

  /** Of two logs of one run, whether this one was copied later. */
  public boolean goesFurtherThan(Application other) {
    return end > other.end;
  }

  Stage stage(int stageId, int attempt) {
    return stagesByKey.computeIfAbsent(
        (long) stageId * 1_000_003 + attempt,
        unused -> {
          Stage stage = new Stage(stageId, attempt, stages.size());
          stage.settings = settings;
          stages.add(stage);
          return stage;
        });
  }

  Executor executor(String executorId) {
    return executors.computeIfAbsent(executorId, Executor::new);
  }

  void remove(String executorId) {
    Executor executor = executors.get(executorId);
    if (executor != null && !executor.removed) {
      executor.removed = true;
      liveCores -= or(executor.cores, 0);
    }
  }

  void saw(long time) {
    if (time > 0) {
      start = min(start, (double) time);
      end = max(end, (double) time);
    }
  }

  void add(TaskEnd ended, boolean keep) {
    Stage stage = stage(ended.stage, ended.attempt);
    Executor executor = executor(ended.executor);
    totals.add(ended);
    stage.add(ended, executor, liveCores);
    executor.totals.add(ended);
    executor.peaks.raise(ended.peaks);
    outOfMemory += ended.outOfMemory ? 1 : 0;
    saw(ended.launch);
    saw(ended.finish);
    Task task = Task.of(ended, stage);
    if (keep && ended.launch > 0) {
      executor.tasks.add(task);
    }
    int least = worstTasks.size() < WORST_TASKS ? 0 : worstTasks.get(WORST_TASKS - 1).task.gcMs();
    if (task.gcMs() > least) {
      worstTasks.add(new Placed(task, executor.id));
      worstTasks.sort(Comparator.comparingInt(placed -> -placed.task.gcMs()));
      worstTasks.subList(Math.min(WORST_TASKS, worstTasks.size()), worstTasks.size()).clear();
    }
  }

  /** Empty if the log lacks its start. */
  public String id() {
    return id;
  }

  public String name() {
    return name;
  }

  public String sparkVersion() {
    return sparkVersion;
  }

  /** Whether Spark is known to be this release or a later one. */
  public boolean sparkAtLeast(int major, int minor) {
    return JobSettings.versionPart(sparkVersion, 0) * 1000
            + JobSettings.versionPart(sparkVersion, 1)
        >= major * 1000 + minor;
  }

  /** Whether Spark is known to be older than this release. */
  public boolean sparkBefore(int major, int minor) {
    return known(JobSettings.versionPart(sparkVersion, 1)) && !sparkAtLeast(major, minor);
  }

  /** The total size of the persisted RDDs, as far as the log shows it. */
  public double cachedBytes() {
    return stages.stream()
        .map(Stage::cacheUse)
        .filter(Objects::nonNull)
        .map(use -> use.rdd)
        .distinct()
        .mapToDouble(PersistedRdd::bytes)
        .reduce(UNKNOWN, NanMath::sum);
  }

  public JobSettings settings() {
    return settings;
  }

  /** Whether tasks ran in the driver's JVM. */
  public boolean local() {
    String master = settings.get("spark.master");
    return master.isEmpty()
        ? executors.values().stream()
            .anyMatch(e -> e.id.equals(Executor.DRIVER) && e.totals.tasks() > 0)
        : master.startsWith("local") && !master.startsWith("local-cluster");
  }

  public boolean finished() {
    return finished;
  }

  public double start() {
    return start;
  }

  public double end() {
    return end;
  }

  public double durationMs() {
    return end - start;
  }

  public List<Stage> stages() {
    return Collections.unmodifiableList(stages);
  }

  /** The driver too, if the log mentions it. */
  public Collection<Executor> executors() {
    return Collections.unmodifiableCollection(executors.values());
  }

  /** The JVMs that run tasks. */
  public List<Executor> workers() {
    boolean local = local();
    return executors.values().stream()
        .filter(executor -> local || !executor.id.equals(Executor.DRIVER))
        .toList();
  }

  /** The largest known value among the {@link #workers}. */
  public double highest(ToDoubleFunction<Executor> figure) {
    return workers().stream()
        .mapToDouble(figure)
        .filter(value -> known(value))
        .max()
        .orElse(UNKNOWN);
  }

  /** The tasks that report the most GC time, worst first. */
  public List<Placed> worstTasks() {
    return List.copyOf(worstTasks);
  }

  /** Tasks and executors that ended because the heap was exhausted. */
  public long outOfMemory() {
    return outOfMemory;
  }

  /** Executors that the cluster killed for exceeding their container's memory. */
  public long containerKills() {
    return containerKills;
  }

  /** Spark's jobs that gave up, as when a task has failed too often. */
  public long failedJobs() {
    return failedJobs;
  }

  public long unparsedLines() {
    return unparsedLines;
  }

  /** Why the figures may be incomplete. */
  public List<String> notes() {
    List<String> all = new ArrayList<>(notes);
    if (!finished) {
      all.add("The log is unfinished: the figures cover the tasks that had ended.");
    }
    if (failedJobs > 0) {
      all.add(Display.count((double) failedJobs, "Spark job") + " failed.");
    }
    if (unparsedLines > 0) {
      all.add(
          Display.count((double) unparsedLines, "line") + " of the event log could not be read.");
    }
    return all;
  }
}
