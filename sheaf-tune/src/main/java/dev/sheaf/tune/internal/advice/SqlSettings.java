package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.or;

import dev.sheaf.tune.internal.Display;
import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.Operator;
import dev.sheaf.tune.internal.events.Stage;

/** How Spark SQL divided one stage's work, by the settings in force and Spark's defaults. */
record SqlSettings(Application app, Stage stage) {
  static final String ADAPTIVE = "spark.sql.adaptive.enabled";
  static final String COALESCE = "spark.sql.adaptive.coalescePartitions.enabled";
  static final String ADVISORY_SIZE = "spark.sql.adaptive.advisoryPartitionSizeInBytes";
  static final String LEAST_SIZE = "spark.sql.adaptive.coalescePartitions.minPartitionSize";
  static final int DEFAULT_PARTITIONS = 200;

  private static final String INITIAL = "spark.sql.adaptive.coalescePartitions.initialPartitionNum";

  /** Whether the stage read a shuffle that these settings can change. */
  boolean readsShuffle() {
    return stage.has(Operator.SQL_SHUFFLE)
        && stage.totals.shuffleRead() > 0
        && stage.settings().logged()
        && !stage.settings().streaming();
  }

  boolean canAdapt() {
    return readsShuffle() && app.sparkAtLeast(3, 0);
  }

  boolean adaptive() {
    return app.sparkAtLeast(3, 0) && stage.settings().enabled(ADAPTIVE, app.sparkAtLeast(3, 2));
  }

  /** Whether adaptive execution merges small partitions. */
  boolean coalesces() {
    return adaptive() && stage.settings().enabled(COALESCE, true);
  }

  /** The setting that gives a shuffle its partitions. */
  String partitionsKey() {
    return coalesces() && !stage.settings().get(INITIAL).isEmpty()
        ? INITIAL
        : "spark.sql.shuffle.partitions";
  }

  double partitions() {
    return stage.settings().number(partitionsKey(), DEFAULT_PARTITIONS);
  }

  /** Whether the stage's tasks follow from the settings, and not from a number in the code. */
  boolean governs() {
    return readsShuffle()
        && !stage.has(Operator.COALESCE)
        && (stage.has(Operator.ADAPTIVE_READ) || stage.spread.tasks() == partitions());
  }

  double advisorySize() {
    return or(stage.settings().bytes(ADVISORY_SIZE, 64 * MB), 64 * MB);
  }

  /** The power of two at or below a size, from 64 KB, as a setting's value. */
  static String size(double bytes) {
    long round = Long.highestOneBit((long) Math.max(64 << 10, bytes));
    return round < MB ? (round >> 10) + "k" : Display.option((double) round);
  }
}
