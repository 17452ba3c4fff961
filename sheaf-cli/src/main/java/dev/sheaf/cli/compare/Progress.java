package dev.sheaf.cli.compare;

import java.io.PrintWriter;

/** Shows the current step on one line of a terminal. Anywhere else it shows nothing. */
final class Progress implements AutoCloseable {
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter err;
  private final boolean terminal;
  private int steps;
  private int step;

  Progress(PrintWriter err, boolean terminal) {
    this.err = err;
    this.terminal = terminal;
  }

  /** Shows work that is not one of the counted steps. */
  void waitFor(String what) {
    show(what + "...");
  }

  void expect(int steps) {
    this.steps = steps;
  }

  void step(String what) {
    show("[%d/%d] %s".formatted(++step, steps, what));
  }

  void clear() {
    show("");
  }

  private void show(String line) {
    if (terminal) {
      err.print(ERASE_LINE + line);
      err.flush();
    }
  }

  @Override
  public void close() {
    clear();
  }
}
