package dev.sheaf.cli.tune;

import dev.sheaf.cli.terminal.StatusLine;
import dev.sheaf.tune.Progress;
import java.util.function.LongSupplier;

/** Shows how far reading has come. A quick run never shows it. */
final class ProgressLine implements Progress {
  private static final long PERIOD_NANOS = 250_000_000;

  private final StatusLine line;
  private final LongSupplier nanos;
  private long due;

  ProgressLine(StatusLine line, LongSupplier nanos) {
    this.line = line;
    this.nanos = nanos;
    due = nanos.getAsLong() + 2 * PERIOD_NANOS;
  }

  @Override
  public void update(long done, long total) {
    if (nanos.getAsLong() - due >= 0) {
      due = nanos.getAsLong() + PERIOD_NANOS;
      String whole =
          done <= total
              ? " of %,d MB (%d%%)".formatted(total >> 20, 100 * done / Math.max(1, total))
              : " MB";
      line.show("Reading logs: %,d%s".formatted(done >> 20, whole));
    }
  }
}
