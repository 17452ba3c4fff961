package dev.sheaf.sql.internal.scan;

import dev.sheaf.internal.scan.BlockFacts;
import dev.sheaf.internal.scan.Columns;
import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.internal.scan.Selection;
import dev.sheaf.internal.scan.Vector;
import dev.sheaf.sql.internal.interpret.TreeInterpreter;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.type.SqlType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads some columns of the records that pass a filter. Where a frame's own columns give the
 * values, no record is built, and the other columns are never unpacked. For one stream.
 */
public final class Projection implements ScanFilter {
  private final ScanFilter filter;
  private final List<Column> columns;
  private final List<Leaf> leaves;
  private final boolean batches;

  @SuppressWarnings("ArrayRecordComponent")
  private record Values(@Nullable Object[] values) {}

  /**
   * All the records of a frame that pass, which holds until the reader is next used.
   *
   * @param rows where they stand in the vectors, or null if they are all the frame's
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Batch(int size, int @Nullable [] rows, Vector[] vectors) {}

  public Projection(ScanFilter filter, List<Column> columns) {
    this(filter, columns, false);
  }

  /** With {@code batches}, a reader gives a {@link Batch} where it can, in place of its records. */
  public Projection(ScanFilter filter, List<Column> columns, boolean batches) {
    this.batches = batches;
    this.filter = filter;
    this.columns = columns;
    leaves = columns.stream().map(column -> Objects.requireNonNull(Leaf.of(column))).toList();
  }

  /** Takes what a reader with this filter gave, and returns each column's boxed representation. */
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
  public TreeInterpreter.Row rowOf(@Nullable Object record) {
    return record instanceof Values found
        ? column -> found.values[columns.indexOf(column)]
        : TreeInterpreter.Row.of(record);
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
  public Selection select(Columns frame) {
    Selection chosen = filter.select(frame);
    Vector[] vectors = new Vector[leaves.size()];
    for (int i = 0; i < vectors.length; i++) {
      if ((long) chosen.size() * worthwhileShare(leaves.get(i).type()) < frame.rowCount()) {
        return chosen;
      }
      vectors[i] = leaves.get(i).read(frame);
    }
    Batch batch = batches ? batchOf(chosen, vectors, frame.rowCount()) : null;
    return batch == null ? new Projected(chosen, vectors) : new Whole(chosen.row(0), batch);
  }

  /** A vector has a value for every row. That pays if one row in this many is wanted. */
  private static int worthwhileShare(SqlType type) {
    return type instanceof SqlType.Scalar ? 256 : type.isAtomic() ? 16 : 2;
  }

  private static @Nullable Batch batchOf(Selection chosen, Vector[] vectors, int rowCount) {
    int size = chosen.size();
    if (size == 0 || Stream.of(vectors).anyMatch(Vector::hasUnknown)) {
      return null;
    }
    int[] rows = size == rowCount ? null : new int[size];
    for (int i = 0; i < size; i++) {
      int row = chosen.row(i);
      if (!chosen.isCertain(row)) {
        return null;
      } else if (rows != null) {
        rows[i] = row;
      }
    }
    return new Batch(size, rows, vectors);
  }

  /** A batch stands in for its first record, and the reader passes over the others. */
  private record Whole(int first, Batch batch) implements Selection {
    @Override
    public int size() {
      return 1;
    }

    @Override
    public int row(int index) {
      return first;
    }

    @Override
    public boolean isCertain(int row) {
      return true;
    }

    @Override
    public Object standIn(int row) {
      return batch;
    }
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
