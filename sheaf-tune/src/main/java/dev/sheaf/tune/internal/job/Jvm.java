package dev.sheaf.tune.internal.job;

import dev.sheaf.tune.internal.NanMath;
import dev.sheaf.tune.internal.events.Executor;
import dev.sheaf.tune.internal.gc.GcLog;
import org.jspecify.annotations.Nullable;

/**
 * A GC log, and where it lies in its application.
 *
 * @param offset what to add to the log's time to get the event log's, if that is known
 */
public record Jvm(GcLog log, @Nullable Executor executor, double offset) {
  /** Whether its pauses can be matched to its executor's tasks. */
  public boolean joined() {
    return executor != null && NanMath.known(offset);
  }

  public String label() {
    if (executor == null) {
      return String.valueOf(log.file().getFileName());
    }
    return executor.id.equals(Executor.DRIVER) ? "the driver" : "executor " + executor.id;
  }
}
