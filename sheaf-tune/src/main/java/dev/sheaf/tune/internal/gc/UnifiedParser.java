package dev.sheaf.tune.internal.gc;

import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.or;

import dev.sheaf.tune.internal.gc.Pause.Kind;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the format of JDK 9 and later. A pause's details come first, and its summary ends it. */
final class UnifiedParser {
  /** Summary lines that carry no figure of use here. Any other counts as unread. */
  private static final List<String> IGNORED_SUMMARIES =
      List.of(
          "Concurrent ",
          "Attempting ",
          "Clearing All",
          "Allocation Stall",
          "Relocation Stall",
          "Allocation Throttle",
          "Out Of Memory",
          "Stopping ZGC",
          "Using ",
          "Periodic GC",
          "GC locker",
          "GC Overhead",
          "MMU target",
          "Heap ",
          "Min heap",
          "Heuristics ",
          "Consider ",
          "Serial collector",
          "Trigger");

  /** A pause's name and causes, and nothing else. */
  private static final Pattern PAUSE_START =
      Pattern.compile("Pause [A-Za-z ]++(?:\\((?:[^()]|\\(\\))*+\\) ?)*+");

  private final GcLog log;
  private final Runnable unread;
  private Pause pause = new Pause();
  private boolean inRegions;
  private double liveYoung = UNKNOWN;
  private double lastId = UNKNOWN;
  private double lastStallEnd = UNKNOWN;
  private @Nullable Decorators unstamped;

  /** A full pause, held until the next one shows whether it lay inside a young one. */
  private @Nullable Pause held;

  UnifiedParser(GcLog log, Runnable unread) {
    this.log = log;
    this.unread = unread;
  }

  /** The number of the latest collection. */
  double lastId() {
    return lastId;
  }

  /** Reads a line, and returns whether it is of this format. */
  boolean accept(String line) {
    int mark = line.indexOf("GC(");
    if (mark >= 0) {
      Cursor cursor = new Cursor(line, mark + 3);
      double id = cursor.number();
      Decorators decorators = Decorators.before(line, mark);
      if (known(id)
          && cursor.take(")")
          && (mark == 0 || decorators.end() > 0 || line.startsWith(" Pause ", cursor.position()))) {
        lastId = id;
        cursor.take(" ");
        return count(decorators, readCollectionLine(line, cursor, decorators));
      } else if (known(id) && line.indexOf("Pause", mark) > 0) {
        unread.run(); // A web page or a mail has changed its spaces.
        return true;
      }
    }
    if (log.legacy) {
      return false;
    }
    int close = line.indexOf("] ");
    int message = close < 0 ? 0 : close + 2;
    Decorators decorators = Decorators.before(line, message);
    boolean read = readGeneralLine(line, new Cursor(line, message), decorators);
    return (read || decorators.gcTags())
        && count(decorators, read || isIgnorable(line, message, decorators));
  }

  private boolean count(Decorators decorators, boolean read) {
    if (!read) {
      unread.run();
    }
    if (known(log.clock.first())) {
      unstamped = decorators; // Only the last line's time matters, unless it is a pause's.
    } else {
      decorators.time(log.clock);
    }
    return true;
  }

  /** Brings the clock up to the latest line. */
  void stamp() {
    if (unstamped != null) {
      unstamped.time(log.clock);
      unstamped = null;
    }
  }

  void finish() {
    stamp();
    release();
  }

  private void release() {
    if (held != null) {
      log.add(held);
      held = null;
    }
  }

  /**
   * Whether a line can be ignored without counting as unread: a detail, or Shenandoah's free text.
   */
  private boolean isIgnorable(String line, int message, Decorators decorators) {
    if (!decorators.onlyGcTag() || decorators.otherLevel()) {
      return true;
    }
    for (String start : IGNORED_SUMMARIES) {
      if (line.startsWith(start, message)) {
        return true;
      }
    }
    return log.collector == Collector.SHENANDOAH && !line.contains("Pause");
  }

  /** The lines that belong to no one collection. */
  private boolean readGeneralLine(String line, Cursor cursor, Decorators decorators) {
    if (cursor.take("Using ")) {
      Collector named = collectorNamed(line.substring(cursor.position()).strip());
      if (named != null) {
        stamp();
        release();
        log.collector = named;
        log.startOfJvm();
        decorators.time(log.clock);
      }
      return named != null;
    } else if (cursor.take("Allocation Stall (")) {
      double ms = duration(line);
      if (known(ms)) {
        log.inferCollector(Collector.ZGC);
        log.pauses.stalls.add(ms);
        // Each waiting thread logs its own stall, so count overlapping time once.
        double end = decorators.time(log.clock);
        log.waitedMs += Math.min(ms, or(Math.max(0, end - lastStallEnd), ms));
        lastStallEnd = end;
      }
      return known(ms);
    } else if (cursor.take("Version: ") && (decorators.gcTags() || line.contains("(release)"))) {
      log.jdk = Math.floor(cursor.number());
    } else if (!decorators.gcTags() && log.collector == null) {
      return false;
    } else if (cursor.take("Heap Max Capacity: ") || cursor.take("Max Capacity: ")) {
      log.maxHeap = cursor.size();
    } else if (cursor.take("Heap Initial Capacity: ") || cursor.take("Initial Capacity: ")) {
      log.initialHeap = cursor.size();
    } else if (cursor.take("Heap Region Size: ") || cursor.take("Heap region size: ")) {
      log.regionSize = cursor.size();
    } else if (cursor.take("Heap address: ")) {
      log.maxHeap = or(log.maxHeap, cursor.past("size: ").number() * MB);
    } else if (cursor.take("Promotion failed")) {
      pause.failed = log.collector != Collector.SHENANDOAH;
    } else {
      return false;
    }
    return true;
  }

  private static @Nullable Collector collectorNamed(String name) {
    return switch (name) {
      case "Concurrent Mark Sweep" -> Collector.CMS;
      case "The Z Garbage Collector" -> Collector.ZGC;
      default -> Collector.named(name).orElse(null);
    };
  }

  /** A line that follows {@code GC(n)}. Returns whether it could be read. */
  private boolean readCollectionLine(String line, Cursor cursor, Decorators decorators) {
    boolean young = cursor.take("y: ") || cursor.take("Y: ");
    if (young || cursor.take("O: ")) {
      log.inferCollector(Collector.ZGC);
    }
    int message = cursor.position();
    if (cursor.take("Pause ")) {
      return summary(line, cursor, decorators, message);
    } else if (cursor.take("Garbage Collection (")
        || cursor.take("Minor Collection (")
        || cursor.take("Major Collection (")) {
      log.inferCollector(Collector.ZGC);
      return cycle(cursor, decorators) || !line.contains("->");
    } else if (cursor.take("Concurrent cleanup")) {
      log.inferCollector(Collector.SHENANDOAH);
      return cycle(cursor, decorators) || !line.contains("->");
    } else if (cursor.take("To-space exhausted") || cursor.take("Promotion failed")) {
      pause.failed = log.collector != Collector.SHENANDOAH;
    } else if (cursor.take("Concurrent Undo Cycle ")) {
      log.heap.endMarking();
    } else if (cursor.take("Desired survivor size")) {
      pause.readThreshold(line);
    } else if (!space(cursor)
        && !(log.collector == Collector.ZGC && zgcTable(line, cursor, young))) {
      return isIgnorable(line, message, decorators);
    }
    return true;
  }

  private boolean cycle(Cursor cursor, Decorators decorators) {
    Usage usage = cursor.nextUsage();
    if (usage.known()) {
      release();
      log.addCycle(decorators.time(log.clock), usage);
    }
    return usage.known();
  }

  private boolean space(Cursor cursor) {
    if (cursor.take("Eden regions: ")) {
      log.inferCollector(Collector.G1);
      inRegions = true;
      pause.eden = cursor.usage();
    } else if (cursor.take("Survivor regions: ")) {
      pause.survivor = cursor.usage();
    } else if (cursor.take("Humongous regions: ")) {
      pause.humongous = cursor.usage();
    } else if (cursor.take("Old regions: ")
        || cursor.take("ParOldGen: ")
        || cursor.take("PSOldGen: ")
        || cursor.take("Tenured: ")
        || cursor.take("CMS: ")) {
      pause.old = cursor.usage();
    } else if (youngSpace(cursor, "PSYoungGen: ", Collector.PARALLEL)
        || youngSpace(cursor, "DefNew: ", Collector.SERIAL)
        || youngSpace(cursor, "ParNew: ", Collector.CMS)) {
      pause.young = cursor.usage();
      pause.eden = cursor.past("Eden: ").usage();
      pause.survivor = cursor.past("From: ").usage();
    } else {
      return false;
    }
    log.detailed = true;
    return true;
  }

  private boolean youngSpace(Cursor cursor, String label, Collector collector) {
    boolean found = cursor.take(label);
    if (found) {
      log.inferCollector(collector);
    }
    return found;
  }

  /** The rows of ZGC's table of the heap, whose last cell is the state at the cycle's end. */
  private boolean zgcTable(String line, Cursor cursor, boolean young) {
    if (cursor.take("Max Capacity: ")) {
      log.maxHeap = cursor.size();
    } else if (cursor.skipSpaces().take("Reclaimed:")) {
      log.heap.addReclaimed(lastCell(line));
    } else if (!cursor.take("Live:")) {
      return false;
    } else if (young) {
      liveYoung = lastCell(line);
    } else {
      log.heap.addMarked(lastCell(line) + or(liveYoung, 0));
    }
    return true;
  }

  private static double lastCell(String line) {
    return Cursor.numberBefore(line, Math.max(0, line.lastIndexOf("M ("))).size();
  }

  private boolean summary(String line, Cursor cursor, Decorators decorators, int message) {
    double ms = duration(line);
    if (!known(ms)) {
      return !decorators.onlyGcTag()
          && (PAUSE_START.matcher(line).region(message, line.length()).matches()
              || (decorators.gcTags() && decorators.otherLevel()));
    }
    Pause done = pause;
    pause = new Pause();
    done.id = lastId;
    done.ms = ms;
    done.end = decorators.time(log.clock);
    name(done, line, cursor);
    done.heap = cursor.nextUsage();
    if (inRegions) {
      regionsToBytes(done);
    }
    if (done.kind == Kind.YOUNG && done.cause.equals("CMS Final Remark")) {
      log.heap.add(done); // It lies inside the remark, whose time includes it.
      return true;
    }
    if (held != null && done.kind == Kind.YOUNG && done.id == held.id - 1) {
      done.kind = Kind.FULL;
      done.insideYoung = true;
      done.failed |= held.failed;
      held = null;
      log.add(done);
      return true;
    }
    release();
    if (done.kind == Kind.FULL) {
      held = done;
    } else {
      log.add(done);
    }
    return true;
  }

  private void name(Pause done, String line, Cursor cursor) {
    if (cursor.take("Young") || cursor.take("Initial Mark (")) {
      done.kind = line.startsWith(" (Mixed)", cursor.position()) ? Kind.MIXED : Kind.YOUNG;
      done.failed |= line.indexOf("(Evacuation Failure", cursor.position()) >= 0;
    } else if (cursor.take("Mixed")) {
      done.kind = Kind.MIXED;
    } else if (cursor.take("Full")) {
      done.kind = Kind.FULL;
    } else {
      if (cursor.take("Remark")) {
        done.kind = Kind.REMARK;
      } else if (cursor.take("Degenerated")) {
        done.kind = Kind.DEGENERATED;
        log.inferCollector(Collector.SHENANDOAH);
      } else if (cursor.take("Init ") || cursor.take("Final ")) {
        log.inferCollector(Collector.SHENANDOAH);
      } else if (cursor.take("Mark ") || cursor.take("Relocate ")) {
        log.inferCollector(Collector.ZGC);
      } else if (cursor.take("Initial Mark")) {
        log.inferCollector(Collector.CMS);
      }
      return;
    }
    // JDK 9 and 10 call G1's concurrent start an initial mark, which alone has a cause.
    done.readCause(line, cursor.position() - (line.startsWith("(", cursor.position() - 1) ? 1 : 0));
    log.inferCollectorFrom(done.cause);
  }

  private void regionsToBytes(Pause done) {
    inRegions = false;
    double size = log.regionSize;
    if (!known(size)) { // Without the header: regions are nearly full, and a power of two in size.
      double regions =
          done.eden.before() + done.survivor.before() + done.old.before() + done.humongous.before();
      double power = Math.log(done.heap.before() / regions / MB) / Math.log(2);
      size =
          Double.isFinite(power) ? MB * Math.pow(2, Math.max(0, Math.ceil(power - 0.3))) : UNKNOWN;
      log.regionSize = regions >= 16 ? size : UNKNOWN;
    }
    done.eden = done.eden.times(size);
    done.survivor = done.survivor.times(size);
    done.old = done.old.times(size);
    done.humongous = done.humongous.times(size);
  }

  /** The milliseconds that end a line. */
  private static double duration(String line) {
    int unit = line.lastIndexOf("ms");
    if (unit < 0 || !line.substring(unit + 2).isBlank()) {
      return UNKNOWN;
    }
    Cursor cursor = Cursor.numberBefore(line, unit);
    boolean alone = line.startsWith(" ", cursor.position() - 1);
    double ms = cursor.number();
    return alone && cursor.position() == unit && GcLog.plausible(ms) ? ms : UNKNOWN;
  }
}
