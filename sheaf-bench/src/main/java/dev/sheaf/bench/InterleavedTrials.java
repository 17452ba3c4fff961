package dev.sheaf.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs trials in one JVM, round after round, for a given time. Their order flips with each round,
 * so that neither a noisy spell nor the previous trial's cache favours one of them.
 */
final class InterleavedTrials {
  private static final double WARM_UP_SHARE = 0.4;

  private record Trial<T>(Supplier<T> work, Consumer<T> score) {
    void run(boolean counts) {
      T result = work.get();
      if (counts) {
        score.accept(result);
      }
    }
  }

  private final List<Trial<?>> trials = new ArrayList<>();

  /** Adds work that measures itself. {@code score} gets its results once the warm-up is over. */
  <T> void add(Supplier<T> work, Consumer<T> score) {
    trials.add(new Trial<>(work, score));
  }

  /**
   * Returns the number of rounds that counted: as many in each order, or, given no time, one cold
   * round.
   */
  int run(double seconds) {
    long start = System.nanoTime();
    while (secondsSince(start) < seconds * WARM_UP_SHARE) {
      trials.forEach(trial -> trial.run(false));
    }
    int rounds = 0;
    do {
      trials.forEach(trial -> trial.run(true));
      Collections.reverse(trials);
      rounds++;
    } while (secondsSince(start) < seconds || (seconds > 0 && rounds % 2 != 0));
    return rounds;
  }

  private static double secondsSince(long start) {
    return (double) (System.nanoTime() - start) / 1e9;
  }
}
