package dev.sheaf.tune.internal.events;

import static dev.sheaf.tune.internal.NanMath.or;
import static dev.sheaf.tune.internal.NanMath.ratio;

/** The hits and misses of one stage's tasks on the last persisted RDD in its lineage. */
public final class CacheUse {
  public final PersistedRdd rdd;

  private int hits;
  private long hitMs;
  private int misses;
  private long missMs;
  private long firstMs;

  CacheUse(PersistedRdd rdd) {
    this.rdd = rdd;
  }

  void add(TaskEnd task, int partition, Executor executor) {
    switch (rdd.use(task, partition, executor)) {
      case HIT -> {
        hits++;
        hitMs += task.runMs;
      }
      case MISS -> {
        misses++;
        missMs += task.runMs;
        firstMs += rdd.firstMs(partition);
      }
      case OTHER -> {}
    }
  }

  public int hits() {
    return hits;
  }

  /** The partitions that were computed again. */
  public int misses() {
    return misses;
  }

  /** The task time that the misses took beyond a hit's, capped at that of the first computation. */
  public double recomputeMs() {
    double beyondHits = (double) missMs - misses * or(ratio((double) hitMs, hits), 0);
    return Math.max(0, Math.min((double) firstMs, beyondHits));
  }
}
