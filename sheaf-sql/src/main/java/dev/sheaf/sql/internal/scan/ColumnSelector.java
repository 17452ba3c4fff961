package dev.sheaf.sql.internal.scan;

import dev.sheaf.internal.scan.BlockFacts;
import dev.sheaf.internal.scan.Columns;
import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.internal.scan.Selection;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A {@link ColumnFilter} at work on one stream, and the rows that it chose in the last frame. */
final class ColumnSelector implements ScanFilter, Selection {
  /** A record that may fail is built too, so that its own test raises the error. */
  private static final int WANTED = Outcomes.TRUE | Outcomes.ERROR;

  private final Condition condition;
  private final Vectors vectors;
  private final Predicate<@Nullable Object> test;
  private int[] everyRow = {};
  private int[] chosen = {};
  private byte[] outcomes = {};
  private int size;

  ColumnSelector(Condition condition, Vectors vectors, Predicate<@Nullable Object> test) {
    this.condition = condition;
    this.vectors = vectors;
    this.test = test;
  }

  @Override
  public boolean test(@Nullable Object record) {
    return test.test(record);
  }

  @Override
  public boolean mayPass(BlockFacts block) {
    return !block.isOfType() || (condition.within(block) & WANTED) != 0;
  }

  @Override
  public boolean readsColumns() {
    return true;
  }

  @Override
  public Selection select(Columns frame) {
    int count = frame.rowCount();
    if (everyRow.length < count) {
      everyRow = IntStream.range(0, count + count / 4).toArray();
      chosen = new int[everyRow.length + 1];
      outcomes = new byte[everyRow.length];
    }
    if (frame.isOfType()) {
      vectors.begin(frame);
      condition.test(vectors, everyRow, count, outcomes);
    } else {
      Arrays.fill(outcomes, Outcomes.ANY);
    }
    size = Condition.Junction.keep(everyRow, count, outcomes, WANTED, chosen);
    return this;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int row(int index) {
    return chosen[index];
  }

  @Override
  public boolean isCertain(int row) {
    return outcomes[row] == Outcomes.TRUE;
  }
}
