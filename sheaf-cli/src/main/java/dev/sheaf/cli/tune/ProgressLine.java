package dev.sheaf.cli.tune;

import dev.sheaf.tune.Progress;
import java.io.PrintWriter;
import java.util.function.LongSupplier;

/** One line on a terminal that shows how far reading has come. A quick run never shows it. */
final class ProgressLine implements Progress, AutoCloseable {
  private static final String ERASE_LINE = "\r\033[K";
  private static final long PERIOD_NANOS = 250_000_000;

  private final PrintWriter err;
  private final boolean terminal;
  private final LongSupplier nanos;
  private long due;
  private boolean shown;

  ProgressLine(PrintWriter err, boolean terminal, LongSupplier nanos) {
    this.err = err;
    this.terminal = terminal;
    this.nanos = nanos;
    due = nanos.getAsLong() + 2 * PERIOD_NANOS;
  }

  @Override
  public void update(long done, long total) {
    if (terminal && nanos.getAsLong() - due >= 0) {
      due = nanos.getAsLong() + PERIOD_NANOS;
      shown = true;
      String whole =
          done <= total
              ? " of %,d MB (%d%%)".formatted(total >> 20, 100 * done / Math.max(1, total))
              : " MB";
      err.print(ERASE_LINE + "Reading logs: %,d%s".formatted(done >> 20, whole));
      err.flush();
    }
  }

  @Override
  public void close() {
    if (shown) {
      err.print(ERASE_LINE);
      err.flush();
    }
  }
}
