package dev.sheaf.spark.internal;

import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import java.util.concurrent.atomic.AtomicBoolean;
import scala.Tuple2;

/**
 * Loads the engine while Spark is still starting. That takes over a tenth of a second, which the
 * first job would otherwise spend on the scheduler's thread.
 */
public final class WarmUp {
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private WarmUp() {}

  /** Returns at once. Only the first call in a JVM does anything. */
  public static void start() {
    if (!STARTED.getAndSet(true)) {
      Thread thread = new Thread(WarmUp::run, "sheaf-warm-up");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static void run() {
    try {
      Sheaf sheaf = Sheaf.create();
      sheaf.deserialize(sheaf.serialize(new Tuple2<>("key", 1L)), Tuple2.class);
    } catch (SheafException ignored) {
      // A serial filter may refuse the pair. If that matters, a job will say so.
    }
  }
}
