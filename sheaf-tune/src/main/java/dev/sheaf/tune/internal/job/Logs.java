package dev.sheaf.tune.internal.job;

import dev.sheaf.tune.Progress;
import dev.sheaf.tune.TuneException;
import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.EventLogReader;
import dev.sheaf.tune.internal.gc.GcLog;
import dev.sheaf.tune.internal.gc.GcLogReader;
import dev.sheaf.tune.internal.gc.GcLogReader.Opening;
import dev.sheaf.tune.internal.input.Lines;
import dev.sheaf.tune.internal.input.LogSource;
import dev.sheaf.tune.internal.input.LogSources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** All that was read from a set of paths. Each file's content says what it is. */
public final class Logs {
  /** The slices that all timelines share, which bounds memory whatever the number of logs. */
  private static final int SLICES = 400_000;

  /** A file that gave nothing, and why. */
  public record Skipped(Path file, String reason) {
    @Override
    public String toString() {
      return file + ": " + reason;
    }
  }

  private record Part(Path file, Opening opening) {}

  public final List<GcLog> gcLogs = new ArrayList<>();
  public final List<Application> applications = new ArrayList<>();
  public final List<Skipped> skipped = new ArrayList<>();

  private final Progress progress;
  private long done;
  private long total;
  private int slices;
  private boolean keepTasks;

  private Logs(Progress progress) {
    this.progress = progress;
  }

  public static Logs none() {
    return new Logs(Progress.NONE);
  }

  public static Logs read(List<Path> paths, Progress progress) {
    Logs logs = new Logs(progress);
    List<LogSource> sources = LogSources.under(paths, logs::skip);
    logs.slices = Math.max(256, Math.min(1 << 17, SLICES / Math.max(1, sources.size())));
    logs.keepTasks = sources.size() > 1;
    logs.total =
        sources.stream().flatMap(s -> s.parts().stream()).mapToLong(p -> p.toFile().length()).sum();
    sources.forEach(logs::read);
    if (logs.gcLogs.isEmpty() && logs.applications.isEmpty()) {
      throw new TuneException(logs.nothingRead(paths));
    }
    return logs;
  }

  private String nothingRead(List<Path> paths) {
    if (skipped.isEmpty()) {
      return paths.stream().map(Path::toString).collect(Collectors.joining(", "))
          + ": holds no logs";
    }
    return skipped.size() == 1
        ? skipped.get(0).toString()
        : "none of the %d files is a GC log or a Spark event log; for one, %s"
            .formatted(skipped.size(), skipped.get(0));
  }

  private void skip(Path file, String reason) {
    skipped.add(new Skipped(file, reason));
  }

  private void read(LogSource source) {
    EventLogReader events = null;
    List<Part> rotated = new ArrayList<>();
    for (Path file : source.parts()) {
      long doneBefore = done;
      try (Lines lines = open(file)) {
        String head = lines.head();
        if (EventLogReader.recognises(head) || (events != null && source.ordered())) {
          if (events != null && !source.ordered()) {
            add(events.finish());
          }
          if (events == null || !source.ordered()) {
            events =
                new EventLogReader(
                    source.ordered() ? source.name() : file, source.notes(), keepTasks);
          }
          events.read(file, lines);
        } else if (!unreadable(head).isEmpty()) {
          skip(
              file,
              lines.broken() && head.isEmpty() ? "is cut short or damaged" : unreadable(head));
        } else if (source.parts().size() == 1) {
          GcLogReader reader = new GcLogReader(slices);
          reader.read(file, lines);
          add(reader.finish());
        } else {
          rotated.add(new Part(file, GcLogReader.opening(file, lines)));
          done = doneBefore;
        }
      } catch (IOException e) {
        skip(file, "cannot be read");
      }
    }
    if (events != null) {
      add(events.finish());
    }
    readRotated(rotated);
  }

  /** Why a file that starts so is not worth reading, or an empty string. */
  private static String unreadable(String head) {
    if (head.isEmpty()) {
      return "is empty";
    } else if (head.startsWith("PK\3\4") || head.startsWith("ustar", 257)) {
      return "is an archive, not a GC log or a Spark event log; unpack it first";
    } else if (head.startsWith("\u00ff\u00fe") || head.startsWith("\u00fe\u00ff")) {
      return "is UTF-16 text, which neither a JVM nor Spark writes; save it as UTF-8";
    }
    return "";
  }

  /**
   * Reads rotated files. Rotation reuses numbers, and a new JVM rotates its predecessor's file
   * away. So the parts are sorted by their first lines, and each continues the JVM that stopped
   * last before it.
   */
  private void readRotated(List<Part> parts) {
    parts.sort(
        Comparator.comparingDouble((Part part) -> part.opening.position())
            .thenComparing(part -> !part.opening.fromStart()));
    List<GcLogReader> readers = new ArrayList<>();
    for (Part part : parts) {
      GcLogReader reader =
          readers.stream()
              .filter(earlier -> earlier.continuedBy(part.opening))
              .max(Comparator.comparingDouble(GcLogReader::position))
              .orElseGet(() -> new GcLogReader(slices));
      try (Lines lines = open(part.file)) {
        reader.read(part.file, lines);
        if (!readers.contains(reader)) {
          readers.add(reader);
        }
      } catch (IOException e) {
        skip(part.file, "cannot be read");
      }
    }
    readers.forEach(reader -> add(reader.finish()));
  }

  /** Adds an application once, though its log may lie beside an unpacked or earlier copy. */
  private void add(Application read) {
    int index = 0;
    while (index < applications.size() && !applications.get(index).isSameRunAs(read)) {
      index++;
    }
    if (index == applications.size()) {
      applications.add(read);
      return;
    }
    Application copy =
        read.goesFurtherThan(applications.get(index)) ? applications.set(index, read) : read;
    skip(copy.file, "logs the same run as " + applications.get(index).file);
  }

  private void add(GcLog log) {
    if (log.recognised()) {
      gcLogs.add(log);
    } else {
      log.files().forEach(file -> skip(file, "is neither a GC log nor a Spark event log"));
    }
  }

  private Lines open(Path file) throws IOException {
    return new Lines(
        file,
        bytes -> {
          done += bytes;
          progress.update(done, total);
        });
  }
}
