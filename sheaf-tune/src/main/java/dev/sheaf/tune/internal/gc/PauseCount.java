package dev.sheaf.tune.internal.gc;

/** How often something happened, and how long it took in all. */
public final class PauseCount {
  private long count;
  private double ms;

  PauseCount() {}

  void add(double duration) {
    count++;
    ms += duration;
  }

  public long count() {
    return count;
  }

  public double ms() {
    return ms;
  }
}
