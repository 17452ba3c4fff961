package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Display.bytes;
import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.Display.percent;
import static dev.sheaf.tune.internal.Display.time;
import static dev.sheaf.tune.internal.NanMath.MB;

import dev.sheaf.tune.internal.advice.StageLoss.Remedy;
import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.CacheUse;
import dev.sheaf.tune.internal.events.JobSettings;
import dev.sheaf.tune.internal.events.Operator;
import dev.sheaf.tune.internal.events.Stage;
import dev.sheaf.tune.internal.events.TaskDistribution;
import dev.sheaf.tune.internal.events.TaskDistribution.Work;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Finds stages in which the cores wait for one task. */
record SkewRule(Application app, CoreLoad load) {
  private static final String SKEW_JOIN = "spark.sql.adaptive.skewJoin.";
  private static final String FORCE = "spark.sql.adaptive.forceOptimizeSkewedJoin";
  private static final String REASON =
      "A stage ends with its slowest task, and all rows of one key go to one task, however many"
          + " partitions there are.";

  /** A JVM's first tasks can be this much slower from warm-up alone. */
  private static final double WARM_UP_MS = 10_000;

  Optional<StageLoss> find(Stage stage) {
    TaskDistribution spread = stage.spread;
    Work slowest = spread.slowest();
    double median = spread.percentileMs(50);
    CacheUse use = stage.cacheUse();
    // A task that computes an evicted partition is slow, and reads more, for that reason.
    boolean evicted = use != null && use.misses() > 0 && use.hits() > 0;
    if (slowest == null || evicted || spread.tasks() < 2 || slowest.ms() < 2 * median) {
      return Optional.empty();
    }
    double ms = Math.min(load.idleMs(stage), (double) slowest.ms() - median);
    String times =
        "Task %d took %s, and the median of %s took %s."
            .formatted(
                slowest.id(),
                time((double) slowest.ms()),
                count(spread.tasks(), "task"),
                time(median));
    String data = excessData(stage, slowest);
    if (!data.isEmpty()) {
      String spill =
          slowest.spilled() > 0
              ? " It spilled " + bytes((double) slowest.spilled()) + " of memory."
              : "";
      return Optional.of(
          new StageLoss(
              "skew", stage, ms, "is skewed", times + " " + data + spill, remedy(stage, slowest)));
    }
    double beyondGc = (double) (slowest.ms() - slowest.gcMs()) - median;
    if (beyondGc < Math.max(WARM_UP_MS, 3 * median)) {
      return Optional.empty();
    }
    return Optional.of(
        new StageLoss(
            "slow-task",
            stage,
            Math.min(ms, beyondGc),
            "waits for a slow task",
            times + " The log does not show that it had more data, and GC does not explain it.",
            Remedy.inCode(
                "Look at that task for costly records, a key with many matches in a join, or a slow"
                    + " host. If it is the host, and the tasks may safely run twice, turn on"
                    + " spark.speculation.",
                "A stage ends with its slowest task.")));
  }

  /**
   * A sentence on the data that the slowest task had at least twice as much of, or an empty string.
   */
  private static String excessData(Stage stage, Work slowest) {
    TaskDistribution spread = stage.spread;
    if (slowest.records() >= Math.max(1000, 2 * spread.otherRecords())) {
      return "It read %s, %s of the stage's."
          .formatted(
              count((double) slowest.records(), "record"),
              percent((double) slowest.records() / (double) spread.records()));
    } else if (slowest.bytes() >= Math.max(MB, 2 * spread.otherBytes())) {
      return "It read %s, and the others %s each."
          .formatted(bytes((double) slowest.bytes()), bytes(spread.otherBytes()));
    } else if (slowest.written() >= Math.max(1000, 2 * spread.otherWritten())) {
      return "It wrote %s, and the others %s each."
          .formatted(count((double) slowest.written(), "record"), count(spread.otherWritten()));
    }
    return "";
  }

  private Remedy remedy(Stage stage, Work slowest) {
    if (stage.totals.shuffleRead() <= stage.totals.input()) {
      return Remedy.inCode(
          stage.has(Operator.JDBC_SCAN)
              ? "Read by a partitionColumn whose values are spread evenly between its bounds."
              : "Even out the input: split the largest files (gzip cannot be split), or call"
                  + " repartition before the costly steps or the cache.",
          "A stage ends with its slowest task, and a task reads a whole partition.");
    } else if (stage.has(Operator.WINDOW)) {
      return Remedy.inCode(
          "Add a column to the window's PARTITION BY, or treat its commonest key (often null or a"
              + " default) apart. Where the window only takes a total or the first row, use"
              + " groupBy and a join, or max_by.",
          REASON + " No setting splits a window.");
    } else if (!stage.has(Operator.JOIN)) {
      return Remedy.inCode(
          "Aggregate before the shuffle (reduceByKey in place of groupByKey), or in two steps with a"
              + " random salt on the key in the first. To sort or repartition, add a column to the"
              + " key.",
          REASON);
    }
    String inCode =
        "roadcast the smaller side if it fits in memory. Otherwise filter out the commonest key if"
            + " it is null or a default, or salt it: add a random number to it on the large side,"
            + " and repeat the other side's rows for each number.";
    Map<String, String> settings = skewJoinSettings(stage, slowest);
    return settings.isEmpty()
        ? Remedy.inCode("B" + inCode, REASON)
        : new Remedy(
            "Have adaptive execution split the large partition.",
            REASON
                + " Spark splits a join's partition only above a threshold, and cannot in a full"
                + " outer join or on the optional side of an outer one. There, b"
                + inCode,
            settings);
  }

  /** The settings with which adaptive execution would split the slowest task's partition. */
  private Map<String, String> skewJoinSettings(Stage stage, Work slowest) {
    SqlSettings sql = new SqlSettings(app, stage);
    JobSettings now = stage.settings();
    Map<String, String> settings = new LinkedHashMap<>();
    double size = (double) slowest.bytes();
    // Spark sees only bytes, so it cannot tell a partition that is merely slow.
    if (!sql.canAdapt()
        || !sql.governs()
        || size < Math.max(MB / 2, 1.5 * stage.spread.otherBytes())) {
      return settings;
    }
    if (!sql.adaptive()) {
      settings.put(SqlSettings.ADAPTIVE, "true");
    }
    if (!now.enabled(SKEW_JOIN + "enabled", true)) {
      settings.put(SKEW_JOIN + "enabled", "true");
    }
    // Spark compares each side of the join with the threshold, and this size is that of both.
    if (now.bytes(SKEW_JOIN + "skewedPartitionThresholdInBytes", 256 * MB) > size / 2) {
      settings.put(SKEW_JOIN + "skewedPartitionThresholdInBytes", SqlSettings.size(size / 4));
    }
    double piece = size / Math.min(16, 4 * stage.slots());
    if (sql.advisorySize() > 2 * piece) {
      settings.put(SqlSettings.ADVISORY_SIZE, SqlSettings.size(piece));
    }
    // The partition must also exceed the median one, before coalescing, by a factor.
    double factor = now.number(SKEW_JOIN + "skewedPartitionFactor", 5);
    if (sql.partitions() < 16 && now.enabled(SqlSettings.COALESCE, true)) {
      settings.put(sql.partitionsKey(), Integer.toString(SqlSettings.DEFAULT_PARTITIONS));
    } else if (factor > 2
        && size
            < 1.5
                * factor
                * (double) (stage.totals.shuffleRead() - slowest.bytes())
                / sql.partitions()) {
      settings.put(SKEW_JOIN + "skewedPartitionFactor", "2");
    }
    // Forcing adds a shuffle before a grouping by the same key, where the skew would come back.
    if (app.sparkAtLeast(3, 3) && !stage.has(Operator.GROUPING) && !now.enabled(FORCE, false)) {
      settings.put(FORCE, "true");
    }
    return settings;
  }
}
