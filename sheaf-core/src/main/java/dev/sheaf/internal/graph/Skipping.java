package dev.sheaf.internal.graph;

import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Passes over whole records of a column frame, and builds nothing.
 *
 * <p>How many values a run of records takes from each column does not depend on the order in which
 * the columns are visited, so a run is skipped a column at a time. Only a record that is the first
 * to use a column or a type must be walked in the writer's order, which says which is which.
 */
final class Skipping {
  private final Queue<Runnable> waiting = new ArrayDeque<>(0);
  private boolean inOrder;

  boolean isInOrder() {
    return inOrder;
  }

  /** Queues the skipping of a recursive type or a deferred value, so that it uses no stack. */
  void later(Runnable skip) {
    waiting.add(skip);
  }

  /** Passes over values of one type at a place. */
  void skip(ReadPlace.Branch type, int values) {
    if (type.isShared()) {
      later(() -> type.plain().skip(values));
    } else {
      type.plain().skip(values);
    }
  }

  void skip(ReadPlace root, int records, boolean inOrder) {
    this.inOrder = inOrder;
    root.skip(records);
    for (Runnable next = waiting.poll(); next != null; next = waiting.poll()) {
      next.run();
    }
    this.inOrder = false;
  }
}
