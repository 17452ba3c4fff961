package dev.sheaf.tune.internal.gc;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.max;
import static dev.sheaf.tune.internal.NanMath.or;

import dev.sheaf.tune.internal.gc.Pause.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the format of JDK 8. A pause is a record in nested brackets. It may span lines, and both
 * concurrent phases and the application may write into the middle of it.
 */
final class LegacyParser {
  private static final int MAX_RECORD = 1 << 16;

  /** A log without a header whose first pause is this early is taken to begin with the JVM. */
  private static final double START_UP_MS = 60_000;

  private static final List<String> AFTER_GC =
      List.of(" (", " pause", " remark", " cleanup", " [", "[", "--");
  private static final List<String> GENERATIONS = List.of("[ParNew", "[DefNew", "[CMS", "[Tenured");

  private final GcLog log;
  private final Runnable unread;

  /** The open record, and the part of it that lies in no inner bracket. */
  private final StringBuilder whole = new StringBuilder();

  private final StringBuilder outer = new StringBuilder();
  private int depth;
  private Pause pause = new Pause();
  private double start = UNKNOWN;
  private boolean rotated;

  /** A finished pause, held because G1 prints the sizes of its spaces afterwards. */
  private @Nullable Pause held;

  LegacyParser(GcLog log, Runnable unread) {
    this.log = log;
    this.unread = unread;
  }

  void accept(String line) {
    int at = 0;
    for (int open = findRecord(line, 0); open >= 0; open = findRecord(line, open + 1)) {
      scan(line, at, open);
      if (!insideRemark(line, open)) {
        begin(line, open);
      }
      at = open;
    }
    if (depth == 0 && whole.isEmpty()) {
      between(line);
    } else if (!whole.isEmpty() && line.startsWith("Desired survivor size")) {
      pause.readThreshold(line);
    } else if (whole.isEmpty() || continues(line)) {
      scan(line, at, line.length());
    }
  }

  void finish() {
    abandon();
    release();
  }

  /**
   * Whether a young collection's record is nested in a remark's, as under {@code
   * CMSScavengeBeforeRemark}.
   */
  private boolean insideRemark(String line, int open) {
    return depth == 1
        && whole.indexOf("[YG occupancy") >= 0
        && whole.indexOf("secs]") < 0
        && (line.startsWith("[GC (CMS Final Remark)", open) || !line.startsWith(" (", open + 3))
        && line.indexOf("[YG occupancy", open) < 0;
  }

  private static int findRecord(String line, int from) {
    for (int at = line.indexOf('[', from); at >= 0; at = line.indexOf('[', at + 1)) {
      if (line.startsWith("[GC", at) ? opensPause(line, at + 3) : opensOther(line, at)) {
        return at;
      }
    }
    return -1;
  }

  private static boolean opensPause(String line, int at) {
    for (String next : AFTER_GC) {
      if (line.startsWith(next, at)) {
        return true;
      }
    }
    return at + 1 >= line.length() || Cursor.digit(line, at) || Cursor.digit(line, at + 1);
  }

  /** Whether a pause's record of another form starts here, such as Shenandoah's on JDK 8. */
  private static boolean opensOther(String line, int at) {
    return line.startsWith("[Full GC", at)
        || (line.startsWith("[Pause ", at) && line.contains(" ms]"));
  }

  /** Whether a line within a record is part of its brackets, and not some other output. */
  private static boolean continues(String line) {
    return line.contains("secs]")
        || line.contains("promotion failed")
        || line.contains("mode failure")
        || GENERATIONS.stream().anyMatch(line::contains);
  }

  private void begin(String line, int open) {
    abandon();
    release();
    pause = new Pause();
    depth = 1;
    start = stamp(line, open);
  }

  private void abandon() {
    if (depth > 0) {
      unread.run();
    }
    reset();
  }

  private void reset() {
    depth = 0;
    whole.setLength(0);
    outer.setLength(0);
  }

  private void release() {
    if (held != null) {
      log.add(held);
      held = null;
    }
  }

  /** Reads {@code date: uptime: #id: }, each optional, backwards from a bracket. */
  private double stamp(String line, int open) {
    int end = open;
    int number = Cursor.numberBefore(line, Math.max(0, end - 2)).position();
    if (line.startsWith("#", number - 1)) {
      end = number - 1;
    }
    double uptime = UNKNOWN;
    if (line.startsWith(": ", end - 2) && !known(dateBefore(line, end))) {
      Cursor cursor = Cursor.numberBefore(line, end - 2);
      end = cursor.position();
      uptime = cursor.number() * 1000;
    }
    boolean first = !known(log.clock.first());
    double time = log.clock.observe(dateBefore(line, end), uptime);
    if (first && known(uptime) && (log.fromStart || (!rotated && uptime < START_UP_MS))) {
      log.fromStart = true;
      log.heap.startEmpty();
      log.clock.startAtBoot();
    }
    return time;
  }

  private static double dateBefore(String line, int end) {
    return Cursor.date(line, end - 2 - Cursor.DATE_LENGTH);
  }

  /** Adds part of a line to the open record, up to the bracket that closes it. */
  private void scan(String line, int from, int to) {
    if (depth == 0) {
      return;
    }
    int copied = from;
    for (int i = whole.isEmpty() ? from + 1 : from; i < to; i++) {
      char c = line.charAt(i);
      if (c == '[' && !line.startsWith("0x", i + 1)) { // A range of addresses ends in ")".
        if (depth++ == 1) {
          outer.append(line, copied, i);
        }
      } else if (c == ']' && depth > 1) {
        copied = --depth == 1 ? i + 1 : copied;
      } else if (c == ']' && (line.startsWith(" secs", i - 5) || line.startsWith(" ms", i - 3))) {
        end(whole + line.substring(from, i), outer + line.substring(copied, i));
        return;
      }
    }
    if (depth == 1) {
      outer.append(line, copied, to).append(' ');
    }
    if (whole.append(line, from, to).append(' ').length() > MAX_RECORD) {
      abandon();
    }
  }

  private void end(String record, String top) {
    reset();
    int unit = top.lastIndexOf(' ');
    Cursor time = Cursor.numberBefore(top, unit);
    boolean alone = top.startsWith(", ", time.position() - 2);
    pause.ms = time.number() * (top.endsWith("secs") ? 1000 : 1);
    if (!alone || !GcLog.plausible(pause.ms)) {
      unread.run();
      return;
    }
    log.legacy = true;
    pause.end = log.clock.reach(start + pause.ms);
    pause.heap = new Cursor(top, 0).nextUsage();
    name(record, top);
    if (record.length() > top.length()) {
      generations(record);
    }
    if (pause.kind == Kind.REMARK && pause.young.known()) {
      pause.heap = new Cursor(record, record.lastIndexOf("->")).nextUsage();
    }
    held = pause;
  }

  private void name(String record, String top) {
    Cursor cursor = new Cursor(top, 0);
    if (cursor.take("[Pause ")) {
      log.inferCollector(Collector.SHENANDOAH);
      pause.kind =
          cursor.take("Full") ? Kind.FULL : cursor.take("Degen") ? Kind.DEGENERATED : Kind.OTHER;
    } else if (cursor.take("[Full GC")) {
      pause.kind = Kind.FULL;
    } else if (cursor.take("[GC pause")) {
      log.inferCollector(Collector.G1);
      pause.kind = top.contains("(mixed)") ? Kind.MIXED : Kind.YOUNG;
    } else if (cursor.take("[GC remark") || cursor.take("[GC cleanup")) {
      log.inferCollector(Collector.G1);
      pause.kind = top.startsWith("[GC remark") ? Kind.REMARK : Kind.OTHER;
    } else if (record.contains("CMS Final Remark") || record.contains("CMS-remark")) {
      pause.kind = Kind.REMARK;
    } else if (!record.contains("CMS Initial Mark") && !record.contains("CMS-initial-mark")) {
      pause.kind = Kind.YOUNG;
    }
    cursor.take("[GC");
    pause.readCause(top, cursor.position());
    log.inferCollectorFrom(pause.cause);
    pause.failed =
        top.contains("--") || top.contains("(to-space") || record.contains("promotion failed");
  }

  private void generations(String record) {
    if (!young(record, "[PSYoungGen", Collector.PARALLEL)
        && !young(record, "[ParNew", Collector.CMS)) {
      young(record, "[DefNew", Collector.SERIAL);
    }
    int old = Math.max(record.indexOf("OldGen: "), record.indexOf("[Tenured"));
    for (int at = record.indexOf("[CMS"); at >= 0; at = record.indexOf("[CMS", at + 1)) {
      log.inferCollector(Collector.CMS);
      old = record.startsWith("[CMS-", at) || old >= 0 ? old : at;
    }
    if (old >= 0) {
      pause.old = new Cursor(record, old).nextUsage();
      if (record.startsWith("[Tenured", old)) {
        log.inferCollector(Collector.SERIAL);
      }
      if (pause.kind == Kind.YOUNG) {
        pause.kind = Kind.FULL;
        pause.insideYoung = true;
        pause.namedFull = false;
      }
    }
  }

  private boolean young(String record, String label, Collector collector) {
    int at = record.indexOf(label);
    if (at >= 0) {
      log.inferCollector(collector);
      log.detailed = true;
      pause.young = new Cursor(record, at).nextUsage();
    }
    return at >= 0;
  }

  /** A line outside any record: G1's details, the header, or the application's own. */
  private void between(String line) {
    Cursor cursor = new Cursor(line, 0).skipSpaces();
    if (cursor.take("[Eden: ")) {
      if (held != null) {
        g1Spaces(held, cursor);
      }
    } else if (cursor.take("[")) {
      shenandoahCycle(line);
    } else if (cursor.take("region size ")) {
      log.regionSize = or(log.regionSize, cursor.size());
    } else if (cursor.take("CommandLine flags: ") || line.startsWith("-XX:")) {
      flags(line, cursor.position());
    } else if (line.contains("GC log file created")) {
      rotated = true;
    } else if (line.contains(" JRE (") && line.contains(" VM (")) {
      log.legacy |= line.contains(" JRE (1.");
      if (!rotated) {
        release();
        log.startOfJvm();
      }
    } else if (line.contains("K->") && line.contains(" secs]")) {
      unread.run(); // The end of a record whose start is lost.
    } else {
      shenandoahCycle(line);
    }
  }

  private void shenandoahCycle(String line) {
    int open = log.collector == Collector.SHENANDOAH ? line.indexOf("[Concurrent cleanup") : -1;
    Usage usage = open < 0 ? Usage.NONE : new Cursor(line, open).nextUsage();
    if (usage.known()) {
      release();
      log.addCycle(stamp(line, open), usage);
    }
  }

  private void g1Spaces(Pause done, Cursor cursor) {
    log.detailed = true;
    done.eden = cursor.usage();
    Usage survivor = cursor.past("Survivors: ").usage();
    Usage heap = cursor.past("Heap: ").usage();
    done.heap = heap.known() ? heap : done.heap;
    done.old = heap.minus(done.eden).minus(survivor);
    // The log omits the survivors' limit, which by default is an eighth of the young generation.
    double limit = (done.eden.before() + survivor.before()) / 8;
    done.survivor = new Usage(survivor.before(), survivor.after(), max(limit, survivor.after()));
  }

  private void flags(String line, int from) {
    double maxHeap = Cursor.after(line, "-XX:MaxHeapSize=").size();
    if (!known(maxHeap)) {
      return;
    }
    log.flags = line.substring(from);
    log.maxHeap = maxHeap;
    log.initialHeap = Cursor.after(line, "-XX:InitialHeapSize=").size();
    log.regionSize = Cursor.after(line, "-XX:G1HeapRegionSize=").size();
    Collector.find(collector -> line.contains("-XX:+" + collector.flag()))
        .ifPresent(log::inferCollector);
  }
}
