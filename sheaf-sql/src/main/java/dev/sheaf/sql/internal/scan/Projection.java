package dev.sheaf.sql.internal.scan;

import dev.sheaf.internal.scan.BlockFacts;
import dev.sheaf.internal.scan.Columns;
import dev.sheaf.internal.scan.Selection;
import dev.sheaf.internal.scan.Sieve;
import dev.sheaf.internal.scan.Vector;
import dev.sheaf.sql.internal.interpret.Interpreter;
import dev.sheaf.sql.internal.tree.Node.Column;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads some columns of the records that pass a filter. Where a frame's own columns give the
 * values, no record is built, and the other columns are never unpacked. For one stream.
 */
public final class Projection implements Sieve {
  private final Sieve filter;
  private final List<Column> columns;
  private final List<Leaf> leaves;

  @SuppressWarnings("ArrayRecordComponent")
  private record Values(@Nullable Object[] values) {}

  public Projection(Sieve filter, List<Column> columns) {
    this.filter = filter;
    this.columns = columns;
    leaves = columns.stream().map(column -> Objects.requireNonNull(Leaf.of(column))).toList();
  }

  /** Takes what a reader with this sieve gave, and returns each column's boxed representation. */
  public @Nullable Object[] valuesOf(@Nullable Object record) {
    if (record instanceof Values found) {
      return found.values;
    }
    @Nullable Object[] values = new Object[columns.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = columns.get(i).slot().read(record, columns.get(i).name());
    }
    return values;
  }

  /** Like {@link #valuesOf}, but a value that does not fit fails only if it is asked for. */
  public Interpreter.Row rowOf(@Nullable Object record) {
    return record instanceof Values found
        ? column -> found.values[columns.indexOf(column)]
        : Interpreter.Row.of(record);
  }

  @Override
  public boolean test(@Nullable Object record) {
    return filter.test(record);
  }

  @Override
  public boolean mayPass(BlockFacts block) {
    return filter.mayPass(block);
  }

  @Override
  public boolean readsColumns() {
    return true;
  }

  @Override
  public Selection sift(Columns frame) {
    Selection chosen = filter.sift(frame);
    Vector[] vectors = new Vector[leaves.size()];
    for (int i = 0; i < vectors.length; i++) {
      // Vectors build a list or an object for every row, which is not worth it for a few.
      if (chosen.size() * (leaves.get(i).type().isAtomic() ? 16 : 2) < frame.rowCount()) {
        return chosen;
      }
      vectors[i] = leaves.get(i).read(frame);
    }
    return new Projected(chosen, vectors);
  }

  private final class Projected implements Selection {
    private final Selection chosen;
    private final Vector[] vectors;

    Projected(Selection chosen, Vector[] vectors) {
      this.chosen = chosen;
      this.vectors = vectors;
    }

    @Override
    public int size() {
      return chosen.size();
    }

    @Override
    public int row(int index) {
      return chosen.row(index);
    }

    @Override
    public boolean isCertain(int row) {
      return chosen.isCertain(row);
    }

    @Override
    public @Nullable Object standIn(int row) {
      if (!chosen.isCertain(row)) {
        return null;
      }
      @Nullable Object[] values = new Object[vectors.length];
      for (int i = 0; i < values.length; i++) {
        byte[] states = vectors[i].states();
        if (states != null && states[row] == Vector.UNKNOWN) {
          return null;
        }
        values[i] = leaves.get(i).boxed(vectors[i], row);
      }
      return new Values(values);
    }
  }
}
