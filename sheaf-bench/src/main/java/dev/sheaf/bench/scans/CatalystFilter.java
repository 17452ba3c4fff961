package dev.sheaf.bench.scans;

import dev.sheaf.bench.expressions.Loop;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratePredicate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Catalyst's generated predicate, after its optimiser, on a table's rows in memory. */
public final class CatalystFilter {
  private final Dataset<Row> table;
  private final UnsafeRow[] rows;

  public CatalystFilter(Dataset<Row> table) {
    this.table = table;
    List<InternalRow> collected = List.of(table.queryExecution().executedPlan().executeCollect());
    rows = collected.stream().map(row -> ((UnsafeRow) row).copy()).toArray(UnsafeRow[]::new);
  }

  /** Counts the rows that pass. */
  public LongSupplier counter(String text) {
    LogicalPlan plan = table.where(text).queryExecution().optimizedPlan();
    while (!(plan instanceof Filter)) {
      plan = plan.children().head();
    }
    Filter filter = (Filter) plan;
    BasePredicate predicate =
        (BasePredicate) GeneratePredicate.generate(filter.condition(), filter.child().output());
    predicate.initialize(0);
    Loop loop = Loop.fresh();
    return () -> loop.test(predicate, rows);
  }
}
