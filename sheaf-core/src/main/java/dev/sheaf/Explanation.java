package dev.sheaf;

import java.util.List;
import java.util.Locale;

/**
 * Why Java serialization rejects an object, and what makes it large. {@link #toString} gives the
 * whole report.
 *
 * @param problems the paths to what Java serialization rejects, shortest first, at most 200
 * @param heaviest the five largest things that the object holds directly, largest first
 * @param bytes about how many bytes Java serialization would write, less its class descriptions
 */
public record Explanation(List<Problem> problems, List<Capture> heaviest, long bytes) {
  /**
   * One path to something that Java serialization rejects.
   *
   * @param reason completes a sentence that the type's name begins
   * @param fix one remedy a line, any of which will do
   */
  public record Problem(String path, Class<?> type, String reason, String fix) {}

  /**
   * Something that the object holds directly.
   *
   * @param bytes its share of {@link Explanation#bytes}, with all that is reached first through it
   * @param bulkPath the path to the part of it that holds most of those bytes
   */
  public record Capture(String path, Class<?> type, long bytes, String bulkPath) {}

  /** Whether Java serialization accepts the object. */
  public boolean isSerializable() {
    return problems.isEmpty();
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    text.append(isSerializable() ? "Serializable.\n" : "Not serializable:\n");
    for (Problem problem : problems) {
      text.append(
          "  %s: %s %s\n    Fix: %s\n"
              .formatted(
                  problem.path,
                  problem.type.getTypeName(),
                  problem.reason,
                  problem.fix.replace("\n", "\n    Or:  ")));
    }
    text.append(String.format(Locale.ROOT, "About %,d bytes", bytes));
    text.append(heaviest.isEmpty() ? ".\n" : ", of which:\n");
    for (Capture capture : heaviest) {
      text.append(String.format(Locale.ROOT, "  %,13d  %s", capture.bytes, capture.path));
      String bulk = capture.bulkPath;
      String within = bulk.startsWith(capture.path) ? bulk.substring(capture.path.length()) : bulk;
      text.append(within.isEmpty() ? "\n" : ", mostly in " + within + "\n");
    }
    return text.toString();
  }
}
