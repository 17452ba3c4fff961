package dev.sheaf.sql.internal.scan;

import dev.sheaf.internal.scan.Columns;
import dev.sheaf.internal.scan.Vector;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The vectors that a filter has read from the current frame, and its working arrays. For one
 * stream.
 */
final class Vectors {
  private final List<Leaf> leaves;
  private final @Nullable Vector[] read;
  private final Deque<Scratch> spare = new ArrayDeque<>();
  private @Nullable Columns frame;
  private int capacity;

  /** Room for some rows of a frame, and for an outcome at each row. */
  @SuppressWarnings("ArrayRecordComponent")
  record Scratch(int[] rows, byte[] outcomes) {}

  Vectors(List<Leaf> leaves) {
    this.leaves = leaves;
    read = new Vector[leaves.size()];
  }

  void begin(Columns next) {
    frame = next;
    Arrays.fill(read, null);
    if (capacity <= next.rowCount()) {
      capacity = next.rowCount() + next.rowCount() / 4 + 1;
      spare.clear();
    }
  }

  Columns frame() {
    return Objects.requireNonNull(frame);
  }

  /** A column is unpacked only once some row gets as far as needing it. */
  Vector get(int leaf) {
    Vector vector = read[leaf];
    if (vector == null) {
      vector = leaves.get(leaf).read(frame());
      read[leaf] = vector;
    }
    return vector;
  }

  Scratch borrow() {
    return spare.isEmpty() ? new Scratch(new int[capacity], new byte[capacity]) : spare.pop();
  }

  void giveBack(Scratch scratch) {
    spare.push(scratch);
  }
}
