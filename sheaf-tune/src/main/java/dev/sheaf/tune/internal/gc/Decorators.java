package dev.sheaf.tune.internal.gc;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.or;

/**
 * The bracketed fields before a message of unified logging. Any of them may be absent, so each is
 * known by its form. They are read from the right, since other output may precede them on the line.
 *
 * @param end the index just past the last bracket, or 0 if there is none
 */
record Decorators(String line, int end) {
  /** Milliseconds above this are a date, and below it an uptime. */
  private static final double EPOCH_MS = 5e11;

  /** The decorators of the message that starts at {@code message}. */
  static Decorators before(String line, int message) {
    return new Decorators(line, line.startsWith("] ", message - 2) ? message - 1 : 0);
  }

  /** Whether the tags are shown, and start with {@code gc}. */
  boolean gcTags() {
    return line.startsWith("[gc,", open(end)) || onlyGcTag();
  }

  /** Whether the line is a summary, as plain {@code -Xlog:gc} prints them. */
  boolean onlyGcTag() {
    int open = open(end);
    return line.startsWith("[gc]", open) || line.startsWith("[gc ", open);
  }

  /** Whether the level is shown, and is not {@code info}. */
  boolean otherLevel() {
    int open = open(open(end));
    return line.startsWith("[debug", open)
        || line.startsWith("[trace", open)
        || line.startsWith("[warning", open)
        || line.startsWith("[error", open);
  }

  /** Passes the line's timestamps to the clock, and returns its time. */
  double time(LogClock clock) {
    double date = UNKNOWN;
    double uptime = UNKNOWN;
    double nanos = UNKNOWN;
    for (int open = open(end); open >= 0; open = open(open)) {
      if (!Cursor.digit(line, open + 1)) {
        continue;
      }
      Cursor cursor = new Cursor(line, open + 1);
      double number = cursor.number();
      if (cursor.take("-")) {
        date = or(date, Cursor.date(line, open + 1));
      } else if (cursor.take("s")) {
        uptime = number * 1000;
      } else if (cursor.take("ms")) {
        date = number > EPOCH_MS ? number : date;
        uptime = number > EPOCH_MS ? uptime : number;
      } else if (cursor.take("ns")) {
        nanos = or(nanos, number / 1e6); // Of the two kinds, the later one is the uptime.
      }
    }
    return clock.observe(date, known(date) ? uptime : or(uptime, nanos));
  }

  /** Where the field that ends just before {@code past} opens, or -1. */
  private int open(int past) {
    return past > 0 && line.charAt(past - 1) == ']' ? line.lastIndexOf('[', past - 1) : -1;
  }
}
