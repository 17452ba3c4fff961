package dev.sheaf.cli.compare;

import dev.sheaf.cli.terminal.StatusLine;

/** Counts the steps of a comparison on a status line. */
final class StepCounter {
  private final StatusLine line;
  private final int steps;
  private int step;

  StepCounter(StatusLine line, int steps) {
    this.line = line;
    this.steps = steps;
  }

  void step(String what) {
    line.show("[%d/%d] %s".formatted(++step, steps, what));
  }
}
