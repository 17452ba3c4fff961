package dev.sheaf.tune;

import dev.sheaf.tune.internal.NanMath;
import dev.sheaf.tune.internal.advice.Overrides;
import dev.sheaf.tune.internal.gc.Collector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the caller knows of a job's executors. Each value that is not null overrides the logs.
 *
 * @param heap in bytes
 * @param cores the tasks that one executor runs at once
 * @param blockSize the bytes of input that one task reads
 * @param jdk the feature release, such as 17
 * @param collector {@code G1}, {@code Parallel} and so on, in any case
 * @param showOptions whether the job's JVM options hold no secret, so that a report may repeat all
 *     of them. Otherwise it repeats them only if each is known to be harmless.
 */
public record Hints(
    @Nullable Long heap,
    @Nullable Integer cores,
    @Nullable Long blockSize,
    @Nullable Integer jdk,
    @Nullable String collector,
    boolean showOptions) {
  public static final Hints NONE = new Hints(null, null, null, null, null);

  /** Throws {@link TuneException} for values that no JVM has. */
  public Hints {
    Collector named = Collector.named(collector).orElse(null);
    if (collector != null && named == null) {
      throw new TuneException(
          "'%s' is not one of the collectors %s".formatted(collector, List.of(Collector.values())));
    } else if (heap != null && heap < 16 * NanMath.MB) {
      throw new TuneException("the heap is too small; give its unit, as in 8g");
    } else if (cores != null && cores < 1) {
      throw new TuneException("an executor needs at least 1 core");
    } else if (jdk != null && jdk < 8) {
      throw new TuneException("the JDK must be a feature release from 8 on, such as 17");
    } else if (jdk != null && named != null && !named.existsIn(jdk)) {
      throw new TuneException("JDK %d has no %s".formatted(jdk, named));
    }
  }

  /** Hints for a job whose JVM options may hold a secret. */
  public Hints(
      @Nullable Long heap,
      @Nullable Integer cores,
      @Nullable Long blockSize,
      @Nullable Integer jdk,
      @Nullable String collector) {
    this(heap, cores, blockSize, jdk, collector, false);
  }

  Overrides overrides() {
    return new Overrides(
        given(heap), given(cores), given(blockSize), given(jdk), collector, showOptions);
  }

  private static double given(@Nullable Number hint) {
    return hint == null ? NanMath.UNKNOWN : hint.doubleValue();
  }

  /**
   * The bytes in a size such as {@code 8g} or {@code 128m}. As in Spark's memory settings, a bare
   * number counts megabytes.
   *
   * @throws TuneException if it is no size
   */
  public static long size(String text) {
    double bytes = NanMath.parseSize(text, NanMath.MB);
    if (bytes >= 1 && bytes <= 65_536 * NanMath.GB) {
      return (long) bytes;
    }
    throw new TuneException("'" + text + "' is not a size such as 8g or 128m");
  }
}
