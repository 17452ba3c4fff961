package dev.sheaf.bench.trips;

import dev.sheaf.cli.records.Digest;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One peer's way of writing records and reading them back.
 *
 * @param name what tables call it
 */
public record RoundTrip(String name, Function<Object[], Stored> write) {
  /**
   * Records that have been written.
   *
   * @param read fills an array with them
   */
  public record Stored(long bytes, Consumer<Object[]> read) {}

  /** The time to write and to read, and the bytes, for each of some unit. */
  public record Cost(double writeNanos, double readNanos, double bytes) {}

  /** Writes the records, and reads them into {@code back}. Returns the cost per unit. */
  public Cost time(Object[] records, Object[] back, long units) {
    long start = System.nanoTime();
    Stored stored = write.apply(records);
    long middle = System.nanoTime();
    stored.read.accept(back);
    long end = System.nanoTime();
    return new Cost(
        (double) (middle - start) / units,
        (double) (end - middle) / units,
        (double) stored.bytes / units);
  }

  /** Fails unless what came back holds the same data as what was written. */
  public void check(Object[] records, Object[] back, String subject) {
    if (Digest.of(back) != Digest.of(records)) {
      throw new IllegalStateException(name + " changed the " + subject);
    }
  }
}
