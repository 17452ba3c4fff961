package dev.sheaf.tune.internal.gc;

import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.ratio;

import dev.sheaf.tune.internal.Display;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one JVM's GC log holds, from all of its rotated files. */
public final class GcLog {
  /** No pause is a month long: such a number is damage. */
  private static final double MAX_PAUSE_MS = 2.6e9;

  private static final double HEAP_ROUNDING = 64 * MB;

  public final LogClock clock = new LogClock();
  public final PauseTotals pauses = new PauseTotals();
  public final HeapTotals heap = new HeapTotals();

  /** Every pause, and the end of every concurrent cycle. */
  public final Timeline timeline;

  public final Timeline fullTimeline;

  /** Full collections for lack of room. */
  public final Timeline forcedTimeline;

  public final Timeline humongousTimeline;
  public final Timeline failureTimeline;

  final List<Path> files = new ArrayList<>();
  final List<String> notes = new ArrayList<>();
  @Nullable Collector collector;
  double jdk = UNKNOWN;
  double maxHeap = UNKNOWN;
  double initialHeap = UNKNOWN;
  double regionSize = UNKNOWN;
  String flags = "";
  boolean legacy;
  boolean fromStart;

  /** Whether a header showed the start of a JVM. */
  boolean announced;

  boolean detailed;
  long cycles;
  long unparsedLines;
  long unreadPauses;
  double waitedMs;
  String firstUnparsed = "";

  GcLog(int slices) {
    timeline = new Timeline(slices);
    fullTimeline = new Timeline(slices / 2);
    forcedTimeline = new Timeline(slices / 2);
    humongousTimeline = new Timeline(slices / 4);
    failureTimeline = new Timeline(slices / 4);
  }

  static boolean plausible(double pauseMs) {
    return pauseMs < MAX_PAUSE_MS;
  }

  void add(Pause pause) {
    pauses.add(pause);
    heap.add(pause);
    timeline.add(pause.end, pause.ms, pause.heap);
    if (pause.kind == Pause.Kind.FULL) {
      fullTimeline.add(pause.end, pause.ms, pause.heap);
      if (Trigger.of(pause.cause) == Trigger.MEMORY) {
        forcedTimeline.add(pause.end, pause.ms, pause.heap);
      }
    }
    if (pause.humongousCause()) {
      humongousTimeline.add(pause.end, pause.ms, pause.heap);
    }
    if (pause.failed) {
      failureTimeline.add(pause.end, pause.ms, pause.heap);
    }
  }

  void addCycle(double end, Usage usage) {
    cycles++;
    heap.addCycle(usage, collector != Collector.SHENANDOAH);
    timeline.add(end, 0, usage);
  }

  /** Notes the collector that a line's wording implies, for logs without a header. */
  void inferCollector(Collector inferred) {
    if (collector == null) {
      collector = inferred;
    }
  }

  /** Notes the collector that a pause's cause implies, if only one has that cause. */
  void inferCollectorFrom(String cause) {
    if (cause.startsWith("G1 ")) {
      inferCollector(Collector.G1);
    } else if (cause.startsWith("CMS ")) {
      inferCollector(Collector.CMS);
    } else if (cause.equals("Ergonomics")) {
      inferCollector(Collector.PARALLEL);
    }
  }

  void startOfJvm() {
    announced = true;
    fromStart |= pauses.all.count() + cycles == 0;
    heap.startEmpty();
    clock.restart();
  }

  /** Whether the files held anything that only a collector writes. */
  public boolean recognised() {
    return collector != null || pauses.all.count() > 0;
  }

  /** The newest file. */
  public Path file() {
    return files.get(files.size() - 1);
  }

  public List<Path> files() {
    return List.copyOf(files);
  }

  /** What could not be read. */
  public List<String> notes() {
    List<String> all = new ArrayList<>(notes);
    if (unparsedLines > 0) {
      all.add(
          "%s could not be read, the first at %s."
              .formatted(Display.count((double) unparsedLines, "GC line"), firstUnparsed));
    }
    return all;
  }

  public @Nullable Collector collector() {
    return collector;
  }

  /** The feature release, such as 17. */
  public double jdk() {
    return legacy && !known(jdk) ? 8 : jdk;
  }

  public double maxHeap() {
    return maxHeap;
  }

  /** Whether the log shows that the JVM's limit was not this, allowing for the JVM's rounding. */
  public boolean contradictsHeap(double bytes) {
    return Math.abs(maxHeap - bytes) > HEAP_ROUNDING || heap.capacity() > bytes + HEAP_ROUNDING;
  }

  public double initialHeap() {
    return initialHeap;
  }

  public double regionSize() {
    return collector == Collector.G1 ? regionSize : UNKNOWN;
  }

  /** The {@code -XX} flags that JDK 8 lists at the top of a log file. */
  public String flags() {
    return flags;
  }

  /** Whether the log begins with the JVM. */
  public boolean fromStart() {
    return fromStart;
  }

  public long unparsedLines() {
    return unparsedLines;
  }

  /** The unparsed lines that look like pauses. */
  public long unreadPauses() {
    return unreadPauses;
  }

  /** Whether the log has pauses. Plain {@code -Xlog:gc} shows only the cycles of ZGC. */
  public boolean showsPauses() {
    return pauses.all.count() > 0 || cycles == 0;
  }

  public double pauseCount() {
    return showsPauses() ? (double) pauses.all.count() : UNKNOWN;
  }

  public double pauseMs() {
    return showsPauses() ? pauses.all.ms() : UNKNOWN;
  }

  /** Young and mixed collections. */
  public double minorCount() {
    return concurrent()
        ? UNKNOWN
        : (double) (pauses.minor.count() + pauses.fullInsideYoung.count());
  }

  /** ZGC's finished cycles. */
  public double cycleCount() {
    return collector == Collector.ZGC ? (double) cycles : UNKNOWN;
  }

  public double humongousCount() {
    return collector == Collector.G1 ? (double) pauses.humongous.count() : UNKNOWN;
  }

  /** Evacuation and promotion failures. Only G1 reports them in a plain log. */
  public double failureCount() {
    boolean shown = collector == Collector.G1 || (detailed && !concurrent());
    return shown || pauses.failed.count() > 0 ? (double) pauses.failed.count() : UNKNOWN;
  }

  public double stallCount() {
    return concurrent() ? (double) pauses.stalls.count() : UNKNOWN;
  }

  /** The time that the log covers. It is unknown for an excerpt of just a pause or two. */
  public double spanMs() {
    long events = collector == Collector.ZGC ? cycles : pauses.all.count();
    double span = clock.last() - clock.first();
    return (fromStart || events > 2) && span > 0 ? span : UNKNOWN;
  }

  /** The share of that time for which the application stood still. */
  public double pauseShare() {
    return Math.min(1, ratio(pauseMs(), spanMs()));
  }

  /** The time outside pauses for which some thread waited for ZGC or Shenandoah to free memory. */
  public double waitedMs() {
    return waitedMs;
  }

  /** The time of pauses and of those waits. */
  public double lostMs() {
    return waitedMs > 0 ? pauses.all.ms() + waitedMs : pauseMs();
  }

  public double lostShare() {
    return Math.min(1, ratio(lostMs(), spanMs()));
  }

  /** In bytes a second. */
  public double allocationRate() {
    double bytes = collector == Collector.ZGC ? heap.allocatedByReclaimed() : heap.allocated();
    return ratio(bytes * 1000, spanMs());
  }

  /** In bytes a second. */
  public double promotionRate() {
    return ratio(heap.promoted() * 1000, spanMs());
  }

  private boolean concurrent() {
    return collector != null && collector.concurrent();
  }
}
