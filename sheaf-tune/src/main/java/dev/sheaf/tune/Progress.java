package dev.sheaf.tune;

/** Receives the progress of reading. It is called often, on the reading thread. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (done, total) -> {};

  /** Both counts are of stored bytes over all files. A pipe adds nothing to {@code total}. */
  void update(long done, long total);
}
