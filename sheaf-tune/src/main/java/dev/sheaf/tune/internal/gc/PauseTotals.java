package dev.sheaf.tune.internal.gc;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.max;

import dev.sheaf.tune.internal.gc.Pause.Kind;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.PackedHistogram;

/** A log's pauses, counted by kind and cause. */
public final class PauseTotals {
  /** A pause from which executors start to miss heartbeats and stall their peers' fetches. */
  public static final double LONG_MS = 1000;

  private static final int MAX_CAUSES = 32;

  public final PauseCount all = new PauseCount();

  /** Young and mixed pauses, without those that turned into full ones. */
  public final PauseCount minor = new PauseCount();

  /** Full collections, whatever the log calls them. */
  public final PauseCount full = new PauseCount();

  /** Full collections that ran within a young one. */
  public final PauseCount fullInsideYoung = new PauseCount();

  /** Full collections for lack of room. */
  public final PauseCount forcedFull = new PauseCount();

  /** Pauses that G1 began in order to place a humongous object. */
  public final PauseCount humongous = new PauseCount();

  /** Evacuation failures and promotion failures. */
  public final PauseCount failed = new PauseCount();

  /** Pauses of at least {@link #LONG_MS} that no code or tool requested. */
  public final PauseCount lengthy = new PauseCount();

  /** ZGC's allocation stalls, and Shenandoah's paced cycles and degenerated pauses. */
  public final PauseCount stalls = new PauseCount();

  private final Map<Trigger, PauseCount> fullByTrigger = new EnumMap<>(Trigger.class);
  private final Map<String, Long> fullCauses = new TreeMap<>();
  private final PackedHistogram micros = new PackedHistogram(3);
  private double longestMs = UNKNOWN;
  private long namedFull;

  PauseTotals() {}

  void add(Pause pause) {
    double ms = pause.ms;
    Trigger trigger = Trigger.of(pause.cause);
    all.add(ms);
    micros.recordValue(Math.round(ms * 1000));
    longestMs = max(longestMs, ms);
    addIf(pause.kind == Kind.YOUNG || pause.kind == Kind.MIXED, minor, ms);
    addIf(pause.kind == Kind.DEGENERATED, stalls, ms);
    addIf(pause.humongousCause(), humongous, ms);
    addIf(pause.failed, failed, ms);
    addIf(ms >= LONG_MS && trigger == Trigger.MEMORY, lengthy, ms);
    if (pause.kind == Kind.FULL) {
      full.add(ms);
      full(trigger).add(ms);
      addIf(trigger == Trigger.MEMORY, forcedFull, ms);
      addIf(pause.insideYoung, fullInsideYoung, ms);
      namedFull += pause.namedFull ? 1 : 0;
      String cause = pause.cause.isEmpty() ? "not given" : pause.cause;
      boolean room = fullCauses.size() < MAX_CAUSES || fullCauses.containsKey(cause);
      fullCauses.merge(room ? cause : "other", 1L, Long::sum);
    }
  }

  private static void addIf(boolean condition, PauseCount tally, double ms) {
    if (condition) {
      tally.add(ms);
    }
  }

  public PauseCount full(Trigger trigger) {
    return fullByTrigger.computeIfAbsent(trigger, unused -> new PauseCount());
  }

  /** The pauses that the log itself calls {@code Pause Full} or {@code Full GC}. */
  public long namedFull() {
    return namedFull;
  }

  public Map<String, Long> fullCauses() {
    return Collections.unmodifiableMap(fullCauses);
  }

  public double longestMs() {
    return longestMs;
  }

  /** The pause that {@code percent} of all do not exceed, to three digits. */
  public double percentileMs(double percent) {
    return all.count() == 0
        ? UNKNOWN
        : Math.min(longestMs, (double) micros.getValueAtPercentile(percent) / 1000);
  }
}
