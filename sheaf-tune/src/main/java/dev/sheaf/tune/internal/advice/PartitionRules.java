package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Display.bytes;
import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.Display.time;
import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.or;

import dev.sheaf.tune.internal.advice.StageLoss.Remedy;
import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.Operator;
import dev.sheaf.tune.internal.events.Stage;
import dev.sheaf.tune.internal.events.TaskTotals;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Finds stages whose partitions are too large for memory, too few for the cores, or too many. */
final class PartitionRules {
  private static final String PARALLELISM = "spark.default.parallelism";
  private static final String FORCED_SPILL = "spark.shuffle.spill.numElementsForceSpillThreshold";
  private static final String SPLIT_SIZE = "spark.sql.files.maxPartitionBytes";

  /** The time that a fast machine takes to write a megabyte of spill, read it back and merge it. */
  private static final double SPILL_MS_PER_MEMORY_MB = 3;

  private static final double SPILL_MS_PER_DISK_MB = 10;

  /** The same for an RDD's records, which are serialized one by one. */
  private static final double OBJECT_SPILL_MS_PER_DISK_MB = 100;

  /** The share of its time that a sort loses by spilling all of its data. */
  private static final double SPILL_SHARE = 0.35;

  /** The time that even an empty task spends on opening and closing its streams. */
  private static final double EMPTY_TASK_MS = 10;

  /** A task should run at least this long, to be worth its launch. */
  private static final double SHORT_TASK_MS = 100;

  private final Application app;
  private final CoreLoad load;

  /** For SQL (true) and for RDDs, the fewest partitions that suit every shuffle. */
  private final Map<Boolean, Double> fewestPartitions = new HashMap<>();

  PartitionRules(Application app, CoreLoad load) {
    this.app = app;
    this.load = load;
    for (Stage stage : app.stages()) {
      TaskTotals totals = stage.totals;
      boolean sql = stage.has(Operator.SQL_SHUFFLE);
      if (totals.shuffleRead() > 0 || !sql) {
        double bySize = (double) Math.max(totals.shuffleRead(), totals.shuffleWritten()) / (8 * MB);
        double byTime = (double) totals.runMs() / 5000;
        double least =
            totals.spillingTasks() > 0 ? (double) totals.tasks() : 2 * or(stage.slots(), 1);
        fewestPartitions.merge(sql, Math.max(least, Math.max(bySize, byTime)), Math::max);
      }
    }
  }

  Optional<StageLoss> spill(Stage stage) {
    TaskTotals totals = stage.totals;
    if (totals.spillingTasks() == 0) {
      return Optional.empty();
    }
    String evidence =
        "%s of %s spilled %s of memory, which took %s on disk."
            .formatted(
                count((double) totals.spillingTasks()),
                count((double) totals.tasks(), "task"),
                bytes((double) totals.spilledFromMemory()),
                bytes((double) totals.spilledToDisk()));
    return Optional.of(
        new StageLoss(
            "spill",
            stage,
            load.clockMs(stage, spillMs(stage)),
            "spills to disk",
            evidence,
            spillRemedy(stage)));
  }

  /** Spark does not time spills, so this estimates their task time from their bytes. */
  private static double spillMs(Stage stage) {
    TaskTotals totals = stage.totals;
    boolean rows = stage.has(Operator.SQL_SHUFFLE) || stage.has(Operator.FILE_SCAN);
    double memory = (double) totals.spilledFromMemory();
    double fast =
        memory / MB * SPILL_MS_PER_MEMORY_MB
            + (double) totals.spilledToDisk()
                / MB
                * (rows ? SPILL_MS_PER_DISK_MB : OBJECT_SPILL_MS_PER_DISK_MB);
    double gcMs = or(totals.gcShare(), 0) * (double) totals.spillingTaskMs();
    double workMs = (double) totals.spillingTaskMs() - gcMs;
    double spilled =
        memory
            / Math.max(1, memory + totals.spillingTaskMemory() * (double) totals.spillingTasks());
    // Allow for a slower machine or disk, within bounds: the task may also have much else to do.
    double ms =
        Math.min(0.6 * workMs, Math.max(fast, Math.min(5 * fast, SPILL_SHARE * spilled * workMs)));
    // The objects that fill a task's memory before each spill also cause its GC time.
    return ms + (rows || stage.cache() != null ? 0 : spilled * gcMs);
  }

  private Remedy spillRemedy(Stage stage) {
    double forced = stage.settings().number(FORCED_SPILL, Double.POSITIVE_INFINITY);
    if (forced < (double) stage.spread.records() / stage.spread.tasks()) {
      return Remedy.inCode(
          "Remove %s, or raise it well above %s.".formatted(FORCED_SPILL, count(forced)),
          "It makes a task spill after that many records, however much memory is free.");
    }
    return morePartitions(
        stage,
        "A task that cannot hold its partition writes it out, reads it back and merges it. Smaller"
            + " partitions fit, at no cost in memory.");
  }

  Optional<StageLoss> tooFew(Stage stage) {
    int tasks = stage.spread.tasks();
    double median = stage.spread.percentileMs(50);
    // Without many records, a slow task may be a JVM's warm-up or work that cannot be divided.
    double records = (double) stage.spread.records() / tasks;
    boolean divisible =
        (records >= 100_000 && median >= 3000) || (records >= 100 && median >= 10_000);
    if (!(tasks <= stage.slots() / 2) || !divisible) {
      return Optional.empty();
    }
    return Optional.of(
        new StageLoss(
            "too-few-partitions",
            stage,
            Math.min(load.idleMs(stage), median - 1000),
            "has too few partitions",
            "%s ran for %s, with room for %s at once."
                .formatted(count(tasks, "task"), time(stage.durationMs()), count(stage.slots())),
            morePartitions(stage, "A partition keeps only one core at work.")));
  }

  /** Enough partitions to fill the cores, and for each to take half of a task's memory. */
  private static double wanted(Stage stage) {
    TaskTotals totals = stage.totals;
    double tasks = Math.max(1, stage.spread.tasks());
    double slots = Math.max(1, or(stage.slots(), 1));
    double times = 2;
    if (totals.spillingTasks() > 0) {
      double spilled = (double) totals.spilledFromMemory() / (double) totals.spillingTasks();
      // A SQL sort leaves its array of pointers out of the spilled size, and for narrow rows that
      // array is the larger part.
      double margin = stage.has(Operator.SQL_SHUFFLE) ? 5 : 2;
      times =
          totals.spillingTaskMemory() > 0
              ? margin * (1 + spilled / totals.spillingTaskMemory())
              : 8;
    }
    double most = Math.max(2 * tasks, (double) totals.runMs() / SHORT_TASK_MS);
    double wanted = Math.min(most, Math.max(tasks * times, 2 * slots));
    wanted = wanted < slots ? Math.ceil(wanted) : Math.ceil(wanted / slots) * slots;
    // Past 200 partitions Spark's shuffle writers sort, and may then spill themselves.
    return tasks <= 100 && wanted > 200 && wanted <= 400 && slots <= 100 ? 200 : wanted;
  }

  private Remedy morePartitions(Stage stage, String reason) {
    double wanted = wanted(stage);
    String number = Long.toString(Math.round(wanted));
    SqlSettings sql = new SqlSettings(app, stage);
    TaskTotals totals = stage.totals;
    Map<String, String> settings = new LinkedHashMap<>();
    if (sql.governs()) {
      if (sql.partitions() < wanted) {
        settings.put(sql.partitionsKey(), number);
      }
      // Otherwise adaptive execution would merge the new partitions again.
      double size = (double) totals.shuffleRead() / wanted;
      if (sql.coalesces() && totals.spillingTasks() > 0 && sql.advisorySize() > size) {
        settings.put(SqlSettings.ADVISORY_SIZE, SqlSettings.size(size));
      }
      double least = stage.settings().bytes(SqlSettings.LEAST_SIZE, MB);
      if (sql.coalesces() && app.sparkAtLeast(3, 2) && least > size) {
        settings.put(SqlSettings.LEAST_SIZE, SqlSettings.size(size));
      }
    } else if (followsParallelism(stage)) {
      settings.put(PARALLELISM, number);
    } else if (totals.spillingTasks() > 0
        && totals.shuffleRead() == 0
        && stage.has(Operator.FILE_SCAN)
        && !stage.has(Operator.COALESCE)
        && stage.cacheUse() == null) {
      // A task's input is less than its split where it skips columns, so the split is scaled.
      double split = stage.settings().bytes(SPLIT_SIZE, 128 * MB);
      double size = Math.max(16 * MB, split * stage.spread.tasks() / wanted);
      if (size < split && totals.inputPerTask() <= 1.5 * split) {
        settings.put(SPLIT_SIZE, SqlSettings.size(size));
      }
    }
    return settings.isEmpty()
        ? Remedy.inCode(moreInCode(stage, number), reason)
        : new Remedy(
            "Divide the work into about %s partitions.".formatted(number), reason, settings);
  }

  /**
   * Whether {@code spark.default.parallelism} sets the stage's partitions, and not its parent RDD.
   */
  private static boolean followsParallelism(Stage stage) {
    return !stage.has(Operator.SQL_SHUFFLE)
        && !stage.has(Operator.COALESCE)
        && stage.totals.shuffleRead() > 0
        && stage.spread.tasks() == stage.settings().number(PARALLELISM, 0);
  }

  private static String moreInCode(Stage stage, String number) {
    String action;
    if (stage.has(Operator.COALESCE)) {
      action =
          "Coalesce to %s partitions, or use repartition in place of coalesce, which also narrows"
              + " the steps before it.";
    } else if (stage.totals.shuffleRead() == 0) {
      action =
          stage.has(Operator.JDBC_SCAN)
              ? "Read the table with a partitionColumn and numPartitions of %s."
              : "Read or create the data in %s partitions, or repartition it before the costly"
                  + " steps. A gzip file cannot be split.";
    } else if (stage.settings().streaming()) {
      action =
          "Run the query with %s shuffle partitions. If it has state, that takes a new checkpoint.";
    } else if (stage.spread.tasks() == 1 && stage.has(Operator.WINDOW)) {
      action =
          "Give the window a PARTITION BY with %s keys or more. Without one, a single task gets every row.";
    } else if (stage.spread.tasks() == 1 && stage.has(Operator.SQL_SHUFFLE)) {
      action =
          "Ask for %s partitions in place of repartition(1), or repartition after the limit or"
              + " total that gathers all rows in one task.";
    } else if (stage.has(Operator.SQL_SHUFFLE)) {
      action = "Ask for %s partitions in the repartition or hint that makes this shuffle.";
    } else {
      action =
          "Pass numPartitions of %s to the step that makes this shuffle, such as sortByKey or reduceByKey.";
    }
    return action.formatted(number);
  }

  Optional<StageLoss> tooMany(Stage stage) {
    TaskTotals totals = stage.totals;
    int tasks = stage.spread.tasks();
    double median = stage.spread.percentileMs(50);
    if (!(tasks >= Math.max(100, 10 * stage.slots()))
        || stage.spread.percentileMs(75) >= SHORT_TASK_MS
        || (double) (totals.input() + totals.shuffleRead()) > tasks * MB) {
      return Optional.empty();
    }
    double overhead =
        (double) Math.max(0, totals.durationMs() - totals.runMs())
            + tasks * Math.min(median, EMPTY_TASK_MS);
    return Optional.of(
        new StageLoss(
            "too-many-partitions",
            stage,
            load.clockMs(stage, overhead) + Math.min(load.idleMs(stage), tasks),
            "has too many partitions",
            "%s read %s in all. The median one ran for %s."
                .formatted(
                    count(tasks, "task"),
                    bytes((double) (totals.input() + totals.shuffleRead())),
                    time(median)),
            fewerPartitions(stage)));
  }

  private Remedy fewerPartitions(Stage stage) {
    String reason = "Each task costs some milliseconds to launch and to end, whatever it holds.";
    SqlSettings sql = new SqlSettings(app, stage);
    double slots = Math.max(1, stage.slots());
    double least = fewestPartitions.getOrDefault(stage.has(Operator.SQL_SHUFFLE), slots);
    long number = Math.round(Math.ceil(least / slots) * slots);
    boolean suitsAll = number <= stage.spread.tasks() / 4;
    if (suitsAll && (sql.governs() || followsParallelism(stage))) {
      return new Remedy(
          "Use %d partitions, which suits the job's largest shuffle too.".formatted(number),
          reason + " Raise the number again if the data grows.",
          Map.of(sql.governs() ? sql.partitionsKey() : PARALLELISM, Long.toString(number)));
    } else if (sql.governs() && sql.canAdapt() && !sql.coalesces()) {
      Map<String, String> settings = new LinkedHashMap<>();
      settings.put(SqlSettings.ADAPTIVE, "true");
      settings.put(SqlSettings.COALESCE, "true");
      return new Remedy("Have adaptive execution merge small partitions.", reason, settings);
    }
    long own = Math.round(Math.max(2 * slots, (double) stage.totals.runMs() / 5000));
    return Remedy.inCode(
        (stage.totals.shuffleRead() > 0
                ? "Give this shuffle about %d partitions."
                : "Coalesce the input to about %d partitions, or store it in fewer files.")
            .formatted(own),
        reason);
  }
}
