package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.NanMath.GB;
import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.max;
import static dev.sheaf.tune.internal.NanMath.or;

import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.Cache;
import dev.sheaf.tune.internal.events.Executor;
import dev.sheaf.tune.internal.events.Stage;
import dev.sheaf.tune.internal.gc.Collector;
import dev.sheaf.tune.internal.gc.GcLog;
import dev.sheaf.tune.internal.job.Job;
import dev.sheaf.tune.internal.job.Jvm;
import dev.sheaf.tune.internal.job.PauseImpact;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the rules know of a job, each fact from its best source: hints, GC log, then event log. */
final class JobFacts {
  /**
   * The share of time from which GC alone justifies a change. Spark's UI highlights the same share.
   */
  static final double COSTLY = 0.10;

  /** The share of time from which a clear misconfiguration is worth fixing. */
  static final double NOTICEABLE = 0.02;

  /** The heap that Spark sets aside before it applies {@code spark.memory.fraction}. */
  static final double RESERVED = 300 * MB;

  /** Spark refuses to start with less heap than this, not counting one survivor space. */
  static final double LEAST_HEAP = 450 * MB;

  /** Less GC than this in all is start-up noise, whatever its share. */
  private static final double LEAST_MS = 250;

  /** A stage's loss must be this long to be worth a change. */
  private static final double LEAST_LOSS_MS = 1000;

  /** A loss this long justifies a change at a third of the usual share of time. */
  private static final double LONG_LOSS_MS = 60_000;

  final Job job;
  final Overrides hints;

  /** The application, if these JVMs ran its tasks. */
  final @Nullable Application app;

  /**
   * The JVM that lost most to GC. All JVMs share their settings, so the settings must suit this
   * one.
   */
  final @Nullable Jvm worst;

  final @Nullable GcLog log;
  final CoreLoad load;
  final JobOptions options;
  final double jdk;
  final @Nullable Collector collector;
  final double heap;

  /** The heap in the job's settings, whatever the hints and the GC log say. */
  final double configuredHeap;

  /** Whether {@link #heap} is the very value of {@code -Xmx}, and not one that the JVM rounded. */
  final boolean heapExact;

  /**
   * GC's share of task time. Unknown under a concurrent collector, whose work does not stop tasks.
   */
  final double taskShare;

  /**
   * The larger of {@link #taskShare} and the worst JVM's share of pauses, which idle time dilutes.
   */
  final double share;

  JobFacts(Job job, Overrides hints) {
    this.job = job;
    this.hints = hints;
    app = job.tasksOf();
    load = new CoreLoad(app == null ? List.of() : app.stages());
    worst =
        job.impact()
            .mostFullGcs()
            .filter(mostFullGcs -> mostFullGcs.fulls() > 1)
            .map(PauseImpact.FullGcTask::jvm)
            .or(() -> job.jvms().stream().max(Comparator.comparingDouble(JobFacts::cost)))
            .orElse(null);
    log = worst == null ? null : worst.log();
    options = JobOptions.of(job, JvmOptions.parse(log == null ? "" : log.flags()));
    Application any = job.app();
    jdk = or(hints.jdk(), or(job.max(GcLog::jdk), any == null ? UNKNOWN : any.settings().jdk()));
    collector =
        Collector.named(hints.collector())
            .or(() -> Optional.ofNullable(log).map(GcLog::collector))
            .or(() -> Collector.find(flagged -> options.all().enabled(flagged.flag())))
            .orElse(log != null ? null : jdk <= 8 ? Collector.PARALLEL : Collector.G1);

    configuredHeap =
        any == null ? UNKNOWN : any.settings().memory(memoryKey(), job.driver() ? UNKNOWN : GB);
    double logged = log == null ? UNKNOWN : log.maxHeap();
    double grown = log == null ? UNKNOWN : log.heap.capacity();
    boolean contradicted = log != null && log.contradictsHeap(configuredHeap);
    double exact = or(hints.heap(), contradicted ? UNKNOWN : configuredHeap);
    heapExact = known(exact);
    heap = or(exact, or(logged, max(grown, unified() / fraction() + RESERVED)));

    boolean concurrent = collector != null && collector.concurrent();
    taskShare = app == null || concurrent ? UNKNOWN : app.totals.gcShare();
    share = max(taskShare, log == null ? UNKNOWN : log.lostShare());
  }

  private static double cost(Jvm jvm) {
    return or(jvm.log().lostMs(), 0);
  }

  /** Whether GC takes at least a share of the time, and enough time to matter. */
  boolean costs(double least) {
    // Several tasks report each pause, so their total needs a higher threshold.
    return share >= least && gcMs() >= (log == null ? 4 * LEAST_MS : leastMs(log));
  }

  /** The worst JVM's pause time or, without a GC log, the tasks' GC time. */
  double gcMs() {
    return log != null ? or(log.lostMs(), 0) : app == null ? 0 : (double) app.totals.gcMs();
  }

  /**
   * The wall-clock time that GC costs. With several executors it is scaled from the tasks' share.
   */
  double gcClockMs() {
    return known(taskShare) && (log == null || job.jvms().size() > 1)
        ? taskShare * load.activeMs()
        : log == null ? UNKNOWN : log.lostMs();
  }

  /**
   * The wall-clock time that failed tasks took, or the application's whole time if a job failed.
   */
  double failureMs() {
    if (app == null || app.failedJobs() > 0) {
      return app == null ? UNKNOWN : app.durationMs();
    }
    double ms =
        stages().stream()
            .mapToDouble(stage -> load.clockMs(stage, (double) stage.totals.failedMs()))
            .sum();
    return ms > 0 ? ms : UNKNOWN;
  }

  /** Whether a loss is at least a share of the time for which stages ran. */
  boolean matters(double ms, double least) {
    return ms >= LEAST_LOSS_MS && ms >= least * load.activeMs() / (ms >= LONG_LOSS_MS ? 3 : 1);
  }

  /** Whether memory outside the heap is scarce, so that the heap should not grow before it must. */
  boolean offHeapIsScarce() {
    return app != null
        && (app.containerKills() > 0
            || app.settings().enabled("spark.yarn.isPython", false)
            || app.settings().get("spark.master").startsWith("k8s"));
  }

  /** Like {@link #costs}, but a log without timestamps is judged by its total pause time alone. */
  boolean mayCost(double least) {
    return known(share) ? costs(least) : log != null && log.pauses.all.ms() >= leastMs(log);
  }

  /**
   * The least pause time that matters. It is lower after more collections than any start-up has.
   */
  private static double leastMs(GcLog log) {
    return log.pauses.all.count() >= 50 ? LEAST_MS / 4 : LEAST_MS;
  }

  /** Whether the heap's limit is known, and not just how far it grew. */
  boolean heapCertain() {
    return heapExact || (log != null && known(log.maxHeap())) || known(unified());
  }

  String memoryKey() {
    return job.driver() ? "spark.driver.memory" : "spark.executor.memory";
  }

  /**
   * {@code spark.memory.fraction}. Unknown before Spark 1.6 and in its legacy mode, which lack it.
   */
  double fraction() {
    if (app == null
        || (!app.sparkVersion().isEmpty() && !app.sparkAtLeast(1, 6))
        || (app.sparkBefore(3, 0) && app.settings().enabled("spark.memory.useLegacyMode", false))) {
      return UNKNOWN;
    }
    boolean early = app.sparkAtLeast(1, 6) && !app.sparkAtLeast(2, 0);
    return app.settings().number("spark.memory.fraction", early ? 0.75 : 0.6);
  }

  /** The heap that Spark manages, as its executors reported it. */
  double unified() {
    return app == null ? UNKNOWN : app.highest(Executor::unifiedMemory);
  }

  double concurrentTasks() {
    double logged = UNKNOWN;
    if (app != null) {
      double cores =
          or(app.highest(Executor::cores), app.settings().number("spark.executor.cores", UNKNOWN));
      logged = Math.max(1, Math.floor(cores / app.settings().taskCpus()));
    }
    return or(hints.cores(), logged);
  }

  /** The input of one task, in the stage that read the most. */
  double measuredBlock() {
    return stages().stream()
        .max(Comparator.comparingLong(stage -> stage.totals.input()))
        .map(stage -> stage.totals.inputPerTask())
        .orElse(UNKNOWN);
  }

  List<Stage> stages() {
    return app == null ? List.of() : app.stages();
  }

  List<Cache> caches() {
    return stages().stream().map(Stage::cache).filter(Objects::nonNull).distinct().toList();
  }

  /** Whether most pause time went on copying a cache as it was built, which no size avoids. */
  boolean fillingCache() {
    return log != null
        && !caches().isEmpty()
        && log.pauses.forcedFull.count() < 3
        && log.heap.growingMs() > log.pauses.all.ms() / 2;
  }

  /** The most storage memory that an executor was seen to use. */
  double cached() {
    return app == null ? UNKNOWN : app.highest(executor -> executor.peaks.storage());
  }

  /** The humongous objects that were alive at once, at most. G1 keeps them in old regions. */
  double keptHumongous() {
    return log == null ? 0 : or(log.heap.peakKeptHumongous(), 0);
  }

  /** The young generation's size where a flag fixes it. */
  double fixedYoung() {
    JvmOptions all = options.all();
    return or(all.value("Xmn"), or(all.value("MaxNewSize"), heap / (all.value("NewRatio") + 1)));
  }

  /**
   * Whether the young and old generations are separate spaces, so that neither can use the other's.
   */
  boolean hasFixedGenerations() {
    return hasFixedGenerations(collector);
  }

  /** The same for a collector. A log that names none comes from Serial or Parallel. */
  static boolean hasFixedGenerations(@Nullable Collector collector) {
    return collector == null || (collector != Collector.G1 && !collector.concurrent());
  }

  /** The most that the old generation can hold. */
  double oldCapacity() {
    if (!hasFixedGenerations()) {
      return heap;
    }
    double seenYoung = log == null ? UNKNOWN : log.heap.youngCapacity();
    double seenOld = log == null ? UNKNOWN : log.heap.oldCapacity();
    return max(seenOld, heap - or(fixedYoung(), max(heap / 3, seenYoung * 1.1)));
  }

  /** The start of a sentence about the worst JVM, where there are several. */
  String where() {
    return worst == null || job.jvms().size() == 1 ? "" : "On " + worst.label() + ": ";
  }
}
