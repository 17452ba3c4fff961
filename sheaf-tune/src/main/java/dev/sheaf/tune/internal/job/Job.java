package dev.sheaf.tune.internal.job;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;

import dev.sheaf.tune.internal.NanMath;
import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.gc.GcLog;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * JVMs that share their settings, and so get one set of advice: an application's executors, its
 * driver, or GC logs that belong to no event log.
 *
 * @param driver whether the settings are {@code spark.driver.*}, as they are in local mode too
 */
public record Job(
    String name, @Nullable Application app, boolean driver, List<Jvm> jvms, PauseImpact impact) {
  Job(String name, @Nullable Application app, boolean driver, List<Jvm> jvms) {
    this(
        name,
        app,
        driver,
        jvms,
        new PauseImpact(app != null && (!driver || app.local()) ? app : null, jvms));
  }

  /** A job that has not run yet. */
  public static Job planned() {
    return new Job("Plan", null, false, List.of());
  }

  /** The application, if these JVMs ran its tasks. */
  public @Nullable Application tasksOf() {
    return app != null && (!driver || app.local()) ? app : null;
  }

  /** The sum of a figure over the GC logs that give it. */
  public double sum(ToDoubleFunction<GcLog> figure) {
    return jvms.stream().map(Jvm::log).mapToDouble(figure).reduce(UNKNOWN, NanMath::sum);
  }

  public double max(ToDoubleFunction<GcLog> figure) {
    return jvms.stream().map(Jvm::log).mapToDouble(figure).reduce(UNKNOWN, NanMath::max);
  }

  /** Pause time over the time that the GC logs cover. */
  public double pauseShare() {
    return NanMath.ratio(
        sum(log -> log.pauseShare() * log.spanMs()),
        sum(log -> known(log.pauseShare()) ? log.spanMs() : UNKNOWN));
  }
}
