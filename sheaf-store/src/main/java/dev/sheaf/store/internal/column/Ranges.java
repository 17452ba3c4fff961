package dev.sheaf.store.internal.column;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Passes the rows in which a column's {@linkplain SortKeys key} lies in some ranges. Nulls never
 * pass.
 */
public final class Ranges implements RowCondition {
  private static final long serialVersionUID = 1;
  private static final byte[] LEAST = {};

  private final int column;

  /** Ascending. A key is in a range if an odd number of these are at or below it. */
  private final byte[][] edges;

  private final long[] edgeHeads;

  /**
   * Makes ranges from their edges.
   *
   * @param edges in ascending order, each range's first key and then the first key past it, which
   *     for the last range may be null or missing
   */
  public Ranges(int column, List<byte @Nullable []> edges) {
    this.column = column;
    this.edges = edges.stream().filter(Objects::nonNull).toArray(byte[][]::new);
    edgeHeads = Arrays.stream(this.edges).mapToLong(SortKeys::head).toArray();
  }

  /** Passes all other values but null. */
  public Ranges complement() {
    List<byte @Nullable []> others = new ArrayList<>(Arrays.asList(edges));
    if (edges.length > 0 && edges[0].length == 0) {
      others.remove(0);
    } else {
      others.add(0, LEAST);
    }
    return new Ranges(column, others);
  }

  @Override
  public boolean mayMatch(IntFunction<Bounds> bounds) {
    Bounds own = bounds.apply(column);
    int passed = edgesPassed(edge -> Arrays.compareUnsigned(own.lower(), edges[edge]) >= 0);
    return own.nulls() < own.count()
        && (passed % 2 == 1 || (passed < edges.length && own.mayReach(edges[passed])));
  }

  private int edgesPassed(IntPredicate isPassed) {
    int low = 0;
    for (int high = edges.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (isPassed.test(middle)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  @Override
  public void narrow(IntFunction<Column> columns, byte[] mask, int count) {
    if (edges.length == 0) {
      Arrays.fill(mask, 0, count, (byte) 0);
      return;
    }
    Column values = columns.apply(column);
    boolean strings = SortKeys.areBytes(values.kind());
    try (SpareWords spare = SpareWords.borrow()) {
      long[] heads = SortKeys.heads(values, spare.atLeast(count));
      long last =
          edges.length % 2 == 1 ? Long.MAX_VALUE : edgeHeads[edges.length - 1] - (strings ? 0 : 1);
      keepBetween(heads, values.nulls(), edgeHeads[0], last, mask, count);
      for (int i = 0; (strings || edges.length > 2) && i < count; i++) {
        if (mask[i] != 0) {
          mask[i] = (byte) (edgesPassed(values, i, heads[i], strings) & 1);
        }
      }
    }
  }

  /** The loop has no branch, because the processor cannot predict which rows pass. */
  private static void keepBetween(
      long[] heads, byte[] nulls, long first, long last, byte[] mask, int count) {
    long width = last - first;
    for (int i = 0; i < count; i++) {
      long offset = heads[i] - first;
      long borrow = (~width & offset) | (~(width ^ offset) & (width - offset));
      mask[i] &= (byte) ~((int) (borrow >>> 63) | nulls[i]);
    }
  }

  private int edgesPassed(Column values, int index, long head, boolean strings) {
    return edgesPassed(
        edge ->
            (head == edgeHeads[edge] && strings)
                ? compare(values, index, edges[edge]) >= 0
                : head >= edgeHeads[edge]);
  }

  private static int compare(Column strings, int index, byte[] key) {
    long span = strings.words()[index];
    int start = Column.start(span);
    return Arrays.compareUnsigned(
        strings.bytes().array(), start, start + Column.length(span), key, 0, key.length);
  }
}
