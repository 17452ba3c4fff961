package dev.sheaf.tune.internal.gc;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;

import java.util.Set;

/** One stop-the-world pause, filled in as its lines are read. */
final class Pause {
  enum Kind {
    YOUNG,
    /** G1's pause that takes old regions along with the young ones. */
    MIXED,
    FULL,
    /** The end of a concurrent marking, after which old garbage goes. */
    REMARK,
    /** Shenandoah finishing a cycle with the application stopped. */
    DEGENERATED,
    OTHER
  }

  private static final Set<String> PHASES =
      Set.of(
          "Normal", "Mixed", "Prepare Mixed", "Concurrent Start", "young", "mixed", "initial-mark");

  Kind kind = Kind.OTHER;
  String cause = "";
  double id = UNKNOWN;
  double end = UNKNOWN;
  double ms = UNKNOWN;

  /** A full collection that ran within a young one. */
  boolean insideYoung;

  /** False for a full collection that the log calls only a young one. */
  boolean namedFull = true;

  /** Live objects found no room: an evacuation failure or a promotion failure. */
  boolean failed;

  /** The JVM lowered the age of promotion to 1. */
  boolean promotesAtOnce;

  Usage heap = Usage.NONE;
  Usage young = Usage.NONE;
  Usage eden = Usage.NONE;
  Usage survivor = Usage.NONE;
  Usage old = Usage.NONE;
  Usage humongous = Usage.NONE;

  /** Reads the cause from the consecutive parentheses that start at {@code from}. */
  void readCause(String text, int from) {
    Cursor cursor = new Cursor(text, from);
    while (cause.isEmpty() && cursor.skipSpaces().take("(")) {
      int start = cursor.position();
      int close = text.indexOf(')', start);
      if (close < 0) {
        return;
      }
      close += text.startsWith("())", close - 1) ? 1 : 0; // System.gc()
      String words = text.substring(start, close);
      if (!PHASES.contains(words) && !words.startsWith("to-space")) {
        cause = words;
      }
      cursor = new Cursor(text, close + 1);
    }
  }

  /** Reads {@code Desired survivor size ..., new threshold 1 (max 15)}. */
  void readThreshold(String line) {
    promotesAtOnce = Cursor.after(line, "new threshold ").number() <= 1;
  }

  boolean humongousCause() {
    return cause.equals("G1 Humongous Allocation");
  }
}
