package dev.sheaf.tune.internal.events;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One JVM of an application. In local mode the only one is the driver. */
public final class Executor {
  public static final String DRIVER = "driver";

  public final String id;
  public final TaskTotals totals = new TaskTotals();
  public final Peaks peaks = new Peaks();

  final List<Task> tasks = new TaskList();
  double added = UNKNOWN;
  double cores = UNKNOWN;
  double unifiedMemory = UNKNOWN;
  String container = "";
  boolean removed;

  private final Map<String, Long> blocks = new HashMap<>();
  private long blockBytes;

  Executor(String id) {
    this.id = id;
  }

  void updateBlock(String block, long bytesInMemory) {
    Long before = bytesInMemory > 0 ? blocks.put(block, bytesInMemory) : blocks.remove(block);
    blockBytes += bytesInMemory - (before == null ? 0 : before);
    peaks.raiseStorage((double) blockBytes);
  }

  /** Forgets the blocks of an unpersisted RDD, for which Spark logs no update. */
  void dropBlocks(int rdd) {
    String prefix = "rdd_" + rdd + "_";
    for (String block : List.copyOf(blocks.keySet())) {
      if (block.startsWith(prefix)) {
        updateBlock(block, 0);
      }
    }
  }

  /** In the order that they ended. Empty unless the reader was asked to keep them. */
  public List<Task> tasks() {
    return tasks;
  }

  /** When it registered, which is some seconds after its JVM started. */
  public double added() {
    return added;
  }

  public double cores() {
    return cores;
  }

  /** The heap that Spark manages for storage and execution. */
  public double unifiedMemory() {
    return unifiedMemory;
  }

  /** Its YARN container, or an empty string. */
  public String container() {
    return container;
  }
}
