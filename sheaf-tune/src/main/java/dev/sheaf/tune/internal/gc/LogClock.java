package dev.sheaf.tune.internal.gc;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.max;

/** A log's time, in milliseconds: since the epoch if its first stamp has a date, else uptime. */
public final class LogClock {
  /** Lines of different threads may be this far out of order. */
  static final double DISORDER_MS = 1000;

  private double first = UNKNOWN;
  private double last = UNKNOWN;
  private double bootTime = UNKNOWN;
  private double shift;
  private boolean dated;
  private boolean restarted;

  LogClock() {}

  /** Notes a stamp, either part of which may be unknown, and returns its time. */
  double observe(double date, double uptime) {
    if (!known(first)) {
      dated = known(date);
      first = dated ? date : uptime;
    }
    if (known(date - uptime)) {
      bootTime = date - uptime;
    }
    double time = dated ? (known(date) ? date : bootTime + uptime) : uptime + shift;
    if (!dated && time < last - (restarted ? 0 : DISORDER_MS)) {
      shift += last - time; // Another JVM wrote on in the same file.
      time = last;
    }
    restarted = false;
    return reach(time);
  }

  double reach(double time) {
    last = max(last, time);
    return time;
  }

  void restart() {
    restarted = true;
  }

  /** Counts the time before the first stamp too. */
  void startAtBoot() {
    first = dated ? Math.min(first, known(bootTime) ? bootTime : first) : Math.min(first, 0);
  }

  public boolean dated() {
    return dated;
  }

  public double first() {
    return first;
  }

  public double last() {
    return last;
  }
}
