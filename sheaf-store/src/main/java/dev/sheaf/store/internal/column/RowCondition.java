package dev.sheaf.store.internal.column;

import java.io.Serializable;
import java.util.List;
import java.util.function.IntFunction;

/**
 * What a row must satisfy to pass a filter. It rules out whole batches by their bounds, and single
 * rows by their values. It may keep rows that the filter rejects, so the filter must still be
 * applied. Columns are known by their index in the table.
 */
public sealed interface RowCondition extends Serializable
    permits RowCondition.All, RowCondition.Any, RowCondition.IsNull, Ranges {
  RowCondition ALWAYS = new All(List.of());

  /** Whether a batch with these bounds may hold a row that passes. */
  boolean mayMatch(IntFunction<Bounds> bounds);

  /** Turns a row's 1 in the mask to 0 if the row cannot pass. */
  void narrow(IntFunction<Column> columns, byte[] mask, int count);

  static RowCondition allOf(List<RowCondition> parts) {
    return new All(parts.stream().filter(part -> !part.equals(ALWAYS)).toList());
  }

  static RowCondition anyOf(List<RowCondition> parts) {
    return parts.contains(ALWAYS) ? ALWAYS : new Any(List.copyOf(parts));
  }

  /** Passes the rows that all of the parts pass. */
  record All(List<RowCondition> parts) implements RowCondition {
    @Override
    public boolean mayMatch(IntFunction<Bounds> bounds) {
      return parts.stream().allMatch(part -> part.mayMatch(bounds));
    }

    @Override
    public void narrow(IntFunction<Column> columns, byte[] mask, int count) {
      parts.forEach(part -> part.narrow(columns, mask, count));
    }
  }

  /** Passes the rows that any of the parts passes. */
  record Any(List<RowCondition> parts) implements RowCondition {
    @Override
    public boolean mayMatch(IntFunction<Bounds> bounds) {
      return parts.stream().anyMatch(part -> part.mayMatch(bounds));
    }

    @Override
    public void narrow(IntFunction<Column> columns, byte[] mask, int count) {
      byte[] passed = new byte[count];
      byte[] open = new byte[count];
      for (RowCondition part : parts) {
        for (int i = 0; i < count; i++) {
          open[i] = (byte) (mask[i] ^ passed[i]);
        }
        part.narrow(columns, open, count);
        for (int i = 0; i < count; i++) {
          passed[i] |= open[i];
        }
      }
      System.arraycopy(passed, 0, mask, 0, count);
    }
  }

  /** Passes the rows in which a column is null or, if negated, is not. */
  record IsNull(int column, boolean negated) implements RowCondition {
    @Override
    public boolean mayMatch(IntFunction<Bounds> bounds) {
      Bounds own = bounds.apply(column);
      return own.nulls() != (negated ? own.count() : 0);
    }

    @Override
    public void narrow(IntFunction<Column> columns, byte[] mask, int count) {
      Column values = columns.apply(column);
      if (values.nullCount() == (negated ? 0 : count)) {
        return;
      }
      byte[] nulls = values.nulls();
      int flip = negated ? 1 : 0;
      for (int i = 0; i < count; i++) {
        mask[i] &= (byte) (nulls[i] ^ flip);
      }
    }
  }
}
