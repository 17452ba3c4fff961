package dev.sheaf.tune;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Writes the GC log of an imagined JVM, which starts at {@link EventText#START}. Sizes are MB. */
final class GcText {
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSZ", Locale.ROOT)
          .withZone(ZoneOffset.ofHours(-8));

  private final StringBuilder text = new StringBuilder();
  private final int heap;
  private int id;

  GcText(String collector, int jdk, int heap) {
    this.heap = heap;
    line(5, "gc", "Using " + collector);
    line(6, "gc,init", "Version: " + jdk + ".0.1+1 (release)");
    line(6, "gc,init", "Heap Max Capacity: " + heap + "M");
    line(6, "gc,init", "Heap Initial Capacity: " + heap + "M");
  }

  GcText line(long uptime, String tags, String message) {
    String date = DATE.format(Instant.ofEpochMilli(EventText.START + uptime));
    text.append(
        String.format(
            Locale.ROOT, "[%s][%.3fs][info][%-8s] %s\n", date, uptime / 1000.0, tags, message));
    return this;
  }

  GcText detail(long uptime, String message) {
    return line(uptime, "gc,heap", "GC(" + id + ") " + message);
  }

  GcText pause(long end, String name, int before, int after, int ms) {
    return line(
        end,
        "gc",
        "GC(%d) Pause %s %dM->%dM(%dM) %d.000ms".formatted(id++, name, before, after, heap, ms));
  }

  /** Equal pauses at even intervals, from the tenth second on. */
  GcText pauses(int count, int everyMs, String name, int before, int after, int ms) {
    for (int i = 1; i <= count; i++) {
      pause(10_000 + (long) i * everyMs, name, before, after, ms);
    }
    return this;
  }

  Path write(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
