package dev.sheaf.cli.compare;

import java.io.PrintWriter;

/** Shows the current step: on one line that is rewritten in a terminal, else on a line each. */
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

  /** Shows work that may end in an error, and so must leave no line above that error in a log. */
  void waitFor(String what) {
    if (terminal) {
      show(what + "...");
    }
  }

  void expect(int steps) {
    this.steps = steps;
  }

  void step(String what) {
    show("[%d/%d] %s".formatted(++step, steps, what));
  }

  void clear() {
    if (terminal) {
      show("");
    }
  }

  private void show(String line) {
    err.print(terminal ? ERASE_LINE + line : line + System.lineSeparator());
    err.flush();
  }

  @Override
  public void close() {
    clear();
  }
}
