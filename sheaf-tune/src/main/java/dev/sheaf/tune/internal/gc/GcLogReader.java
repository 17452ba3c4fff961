package dev.sheaf.tune.internal.gc;

import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.or;

import dev.sheaf.tune.internal.input.Lines;
import java.nio.file.Path;

/** Reads the files of one JVM, oldest first, in either format and among any other output. */
public final class GcLogReader {
  private final GcLog log;
  private final UnifiedParser unified;
  private final LegacyParser legacy;
  private final ShenandoahDetails shenandoah;
  private long lineNumber;
  private String line = "";

  /** Takes the most slices that the log's timeline may have. */
  public GcLogReader(int slices) {
    log = new GcLog(slices);
    unified = new UnifiedParser(log, () -> unread(line.contains("Pause")));
    legacy = new LegacyParser(log, () -> unread(true));
    shenandoah = new ShenandoahDetails(log);
  }

  /**
   * Where a rotated file belongs.
   *
   * @param position as {@link #position} gives it at the file's first collection
   * @param fromStart whether a JVM began with this file
   */
  public record Opening(double position, boolean fromStart) {}

  /** Reads as far as the first collection. */
  public static Opening opening(Path file, Lines lines) {
    GcLogReader reader = new GcLogReader(16);
    reader.log.files.add(file);
    while (!known(reader.unified.lastId()) && reader.log.pauses.all.count() == 0 && lines.next()) {
      reader.accept(lines);
    }
    return new Opening(reader.position(), reader.log.announced);
  }

  /**
   * How far the log has got: its latest time or, if it has no times, its latest collection number.
   */
  public double position() {
    unified.stamp();
    return or(log.clock.last(), unified.lastId());
  }

  /** Whether a file can be this JVM's next. One that holds only the last lines has no position. */
  public boolean continuedBy(Opening next) {
    return !next.fromStart
        && (!known(next.position) || next.position >= position() - LogClock.DISORDER_MS);
  }

  public void read(Path file, Lines lines) {
    log.files.add(file);
    while (lines.next()) {
      accept(lines);
    }
    if (lines.broken()) {
      log.notes.add(
          file.getFileName() + " is cut short or damaged: the figures cover what came before.");
    }
  }

  private void accept(Lines lines) {
    lineNumber = lines.number();
    line = DockerLines.text(lines);
    if (lineNumber == 1 && line.startsWith("\u00ef\u00bb\u00bf")) { // UTF-8's byte order mark
      line = line.substring(3);
    }
    if (log.collector == Collector.SHENANDOAH) {
      shenandoah.accept(line);
    }
    if (!unified.accept(line)) {
      legacy.accept(line);
      if (lines.cut() && known(unified.lastId()) && line.startsWith("[") && Cursor.digit(line, 1)) {
        unread(false); // The file ends within a line's decorators.
      }
    }
  }

  private void unread(boolean pause) {
    log.unreadPauses += pause ? 1 : 0;
    if (log.unparsedLines++ == 0) {
      log.firstUnparsed = "line " + lineNumber + " of " + log.file().getFileName();
    }
  }

  public GcLog finish() {
    unified.finish();
    legacy.finish();
    return log;
  }
}
