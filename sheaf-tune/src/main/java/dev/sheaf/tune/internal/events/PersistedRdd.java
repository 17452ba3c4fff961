package dev.sheaf.tune.internal.events;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.ratio;

import java.util.HashMap;
import java.util.Map;

/**
 * The uses of one persisted RDD.
 *
 * <p>By default Spark logs no evictions. But a task that finds its block reports the block's size
 * as its input, while one that computes the block again reports the same input as the task that
 * first computed it: the same split of a file, or none.
 */
public final class PersistedRdd {
  enum Use {
    /** The first use, or one that the log cannot tell. */
    OTHER,
    HIT,
    MISS
  }

  /** What the task that first computed a partition did. */
  private record First(long bytes, long records, long ms, long finish, Executor executor) {}

  public final int id;
  public final int partitions;
  private final boolean memoryOnly;

  /** Whether it was computed from another cache, whose blocks may be just as large as its own. */
  private final boolean derived;

  private final Map<Integer, First> firsts = new HashMap<>();
  private final Map<Integer, Long> readSizes = new HashMap<>();
  private final Map<String, Long> loggedSizes = new HashMap<>();
  private double bytes = UNKNOWN;

  PersistedRdd(int id, int partitions, boolean memoryOnly, boolean derived) {
    this.id = id;
    this.partitions = partitions;
    this.memoryOnly = memoryOnly;
    this.derived = derived;
  }

  Use use(TaskEnd task, int partition, Executor executor) {
    First first = firsts.get(partition);
    // A block that was lost with its executor was not evicted.
    if (first == null || first.executor.removed) {
      firsts.put(
          partition, new First(task.input, task.inputRecords, task.runMs, task.finish, executor));
      return Use.OTHER;
    } else if (task.launch < first.finish) {
      return Use.OTHER;
    } else if (task.inputRecords == first.records
        && Math.abs(task.input - first.bytes) <= first.bytes / 1000) {
      return memoryOnly && !(derived && first.bytes > 0) ? Use.MISS : Use.OTHER;
    } else if (task.input == 0) {
      return Use.OTHER;
    }
    readSizes.merge(partition, task.input, Math::min); // Some stages read other input too.
    return Use.HIT;
  }

  long firstMs(int partition) {
    First first = firsts.get(partition);
    return first == null ? 0 : first.ms;
  }

  void blockUpdated(String block, long size) {
    if (size > 0) {
      loggedSizes.put(block, size);
    }
  }

  /** Drops what is known of each partition, when the RDD is unpersisted or the log ends. */
  void finish() {
    Map<?, Long> sizes = loggedSizes.isEmpty() ? readSizes : loggedSizes;
    double total = sizes.values().stream().mapToDouble(Long::doubleValue).sum();
    bytes = ratio(total, sizes.size()) * Math.max(sizes.size(), firsts.size());
    firsts.clear();
    readSizes.clear();
    loggedSizes.clear();
  }

  /** The size of all its computed partitions, going by those that were logged or read back. */
  public double bytes() {
    return bytes;
  }
}
