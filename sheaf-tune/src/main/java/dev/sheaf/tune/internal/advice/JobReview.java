package dev.sheaf.tune.internal.advice;

import dev.sheaf.tune.internal.job.Job;
import dev.sheaf.tune.internal.job.Jvm;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is concluded about one job.
 *
 * @param worst the JVM that the advice rests on
 * @param taskShare GC's share of task time. It is unknown under ZGC and Shenandoah, for which Spark
 *     counts concurrent work as GC time too.
 * @param gcMatters whether GC takes enough time to show where
 * @param flags the JVM flags in force that are safe to show
 */
public record JobReview(
    Job job,
    @Nullable Jvm worst,
    Status status,
    String verdict,
    List<Advice> advice,
    ConfLines conf,
    double heap,
    double taskShare,
    boolean gcMatters,
    List<String> flags) {
  /** The verdict in a word. */
  public enum Status {
    /** Some setting should change. */
    CHANGE,
    /** The logs do not show enough to tell. */
    UNKNOWN,
    HEALTHY,
    PLAN
  }
}
