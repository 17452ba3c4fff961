package dev.sheaf.tune.internal.input;

import dev.sheaf.tune.TuneException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Walks files and folders, and groups the parts of each log by their names. */
public final class LogSources {
  private static final Pattern ROLLING =
      Pattern.compile("events_(\\d{1,18})_(.+?)(\\.(lz4|lzf|snappy|zstd|sheaf|gz|compact))*");
  private static final Pattern DATABRICKS = Pattern.compile("eventlog(-\\d[\\d-]*)?(\\.gz)?");
  private static final Pattern ROTATED =
      Pattern.compile("(.+?)(\\.\\d{1,4}|(?:--|(?<=\\.log)-)\\d{4}[-\\d]+)?(\\.current)?(\\.gz)?");

  private enum Layout {
    ROLLING_PARTS,
    DATED_PARTS,
    ROTATED_PARTS
  }

  private record Key(Layout layout, Path stem) {}

  private final Map<Key, List<Path>> groups = new LinkedHashMap<>();
  private final Set<Path> seen = new HashSet<>();
  private final BiConsumer<Path, String> skipped;

  private LogSources(BiConsumer<Path, String> skipped) {
    this.skipped = skipped;
  }

  /** Finds each file once. {@code skipped} is told of what cannot be read within a folder. */
  public static List<LogSource> under(List<Path> paths, BiConsumer<Path, String> skipped) {
    LogSources sources = new LogSources(skipped);
    for (Path path : paths) {
      if (!Files.isReadable(path)) {
        throw new TuneException(
            path + (Files.exists(path) ? ": permission denied" : ": no such file or folder"));
      }
      sources.visit(path);
    }
    List<LogSource> found = new ArrayList<>();
    sources.groups.forEach((key, parts) -> found.add(source(key, parts)));
    return found;
  }

  /** A file's name without the endings that rotation and compression add. */
  public static String stem(Path file) {
    Matcher rotated = ROTATED.matcher(name(file));
    return rotated.matches() ? rotated.group(1) : name(file);
  }

  private void visit(Path path) {
    try {
      boolean folder = Files.isDirectory(path);
      boolean pipe = !folder && !Files.isRegularFile(path);
      if (!pipe && !seen.add(path.toRealPath())) {
        return;
      }
      if (folder) {
        try (Stream<Path> entries = Files.list(path)) {
          entries.sorted().filter(LogSources::worthOpening).forEach(this::visit);
        }
      } else if (!name(path).startsWith("appstatus_")) {
        groups.computeIfAbsent(key(path), unused -> new ArrayList<>()).add(path);
      }
    } catch (IOException e) {
      skipped.accept(path, "cannot be read");
    }
  }

  /** Skips hidden files, such as Hadoop's checksums, and pipes, which could block. */
  private static boolean worthOpening(Path entry) {
    return !name(entry).startsWith(".") && (Files.isDirectory(entry) || Files.isRegularFile(entry));
  }

  private static Key key(Path file) {
    Matcher rolling = ROLLING.matcher(name(file));
    if (rolling.matches()) {
      return new Key(Layout.ROLLING_PARTS, file.resolveSibling(rolling.group(2)));
    }
    return DATABRICKS.matcher(name(file)).matches()
        ? new Key(Layout.DATED_PARTS, file.resolveSibling("eventlog"))
        : new Key(Layout.ROTATED_PARTS, file.resolveSibling(stem(file)));
  }

  private static LogSource source(Key key, List<Path> parts) {
    if (key.layout == Layout.ROLLING_PARTS) {
      return rolling(parts);
    }
    if (key.layout == Layout.DATED_PARTS) { // The part without a date is the newest.
      parts.sort(
          Comparator.comparing((Path part) -> !name(part).contains("-"))
              .thenComparing(LogSources::name));
    }
    return new LogSource(
        parts.get(parts.size() - 1), parts, key.layout == Layout.DATED_PARTS, List.of());
  }

  private static LogSource rolling(List<Path> parts) {
    TreeMap<Long, Path> byNumber = new TreeMap<>();
    long compacted = 0;
    for (Path part : parts) {
      long number = Long.parseLong(name(part).split("_", -1)[1]);
      if (name(part).endsWith(".compact")) {
        compacted = Math.max(compacted, number);
        byNumber.put(number, part);
      } else {
        byNumber.putIfAbsent(number, part);
      }
    }
    byNumber.headMap(compacted).clear();
    List<String> notes = new ArrayList<>();
    if (compacted > 0) {
      notes.add("The log was compacted, which drops events: its totals are incomplete.");
    }
    if (byNumber.lastKey() - Math.max(1, compacted) + 1 > byNumber.size()) {
      notes.add("Parts of the log are missing: its totals are incomplete.");
    }
    Path last = byNumber.lastEntry().getValue();
    Path folder = last.getParent();
    return new LogSource(
        folder != null && name(folder).startsWith("eventlog_v2_") ? folder : last,
        List.copyOf(byNumber.values()),
        /* ordered= */ true,
        notes);
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
