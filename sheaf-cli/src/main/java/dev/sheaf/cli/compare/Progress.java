package dev.sheaf.cli.compare;

import dev.sheaf.cli.terminal.StatusLine;

/** Counts the steps of a comparison on a status line. */
final class Progress {
  private final StatusLine line;
  private final int steps;
  private int step;

  Progress(StatusLine line, int steps) {
    this.line = line;
    this.steps = steps;
  }

  void step(String what) {
    line.show("[%d/%d] %s".formatted(++step, steps, what));
  }
}
