package dev.sheaf.tune.internal.events;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.max;
import static dev.sheaf.tune.internal.NanMath.min;

import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One attempt at a stage. */
public final class Stage {
  private static final Pattern THREAD_POOL =
      Pattern.compile(" at (CompletableFuture|FutureTask|ThreadPoolExecutor)\\.java");

  public final int id;
  public final int attempt;
  public final TaskTotals totals = new TaskTotals();
  public final TaskDistribution spread = new TaskDistribution();

  /** Its place in {@link Application#stages}. */
  public final int index;

  String name = "";
  final Set<Operator> operators = EnumSet.noneOf(Operator.class);
  JobSettings settings = JobSettings.NONE;
  @Nullable Cache cache;
  @Nullable CacheUse cacheUse;

  /** Whether it runs all of its partitions, so that a task's index is its partition. */
  boolean whole;

  boolean resultTooLarge;
  private double cores = UNKNOWN;
  private double start = UNKNOWN;
  private double end = UNKNOWN;
  private double peakStorage = UNKNOWN;

  Stage(int id, int attempt, int index) {
    this.id = id;
    this.attempt = attempt;
    this.index = index;
  }

  void add(TaskEnd task, Executor executor, double liveCores) {
    totals.add(task);
    cores = max(cores, liveCores);
    if (task.succeeded && !task.failed) {
      spread.add(task);
      int partition = task.partition >= 0 ? task.partition : whole ? task.index : -1;
      if (cacheUse != null && partition >= 0) {
        cacheUse.add(task, partition, executor);
      }
    }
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

  /** Its name or, where that only names one of Spark SQL's thread pools, what it does. */
  public String callSite() {
    if (!THREAD_POOL.matcher(name).find()) {
      return name;
    }
    return has(Operator.WINDOW)
        ? "SQL window"
        : has(Operator.JOIN) ? "SQL join" : has(Operator.FILE_SCAN) ? "SQL scan" : "SQL";
  }

  /** The last RDD in the stage that is cached in memory. */
  public @Nullable Cache cache() {
    return cache;
  }

  public @Nullable CacheUse cacheUse() {
    return cacheUse;
  }

  /** The size of the persisted RDD that it builds or reads. */
  public double cachedBytes() {
    return cacheUse == null ? UNKNOWN : cacheUse.rdd.bytes();
  }

  /** Whether its lineage has an operator. Those behind a cache count too. */
  public boolean has(Operator operator) {
    return operators.contains(operator);
  }

  /** The application's settings, and over them those that its code had set by then. */
  public JobSettings settings() {
    return settings;
  }

  /** Whether it failed because its results passed {@code spark.driver.maxResultSize}. */
  public boolean resultTooLarge() {
    return resultTooLarge;
  }

  /** The most tasks that the executors could run at once during the stage. */
  public double slots() {
    return Math.floor(cores / settings.taskCpus());
  }

  public double durationMs() {
    return end - start;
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
