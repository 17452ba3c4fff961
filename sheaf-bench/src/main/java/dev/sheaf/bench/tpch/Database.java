package dev.sheaf.bench.tpch;

import dev.sheaf.cli.jobs.Workload;
import dev.sheaf.cli.records.Table;
import dev.sheaf.cli.records.TpchTables;
import io.trino.tpch.TpchTable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructType;

/** All of TPC-H's tables, held in memory as rows. It outlives any one Spark context. */
public final class Database implements AutoCloseable {
  private static final int MAX_TASKS = 4;
  private static final int MIN_TASK_ROWS = 30_000;

  private record Held(String name, StructType schema, Workload rows) {}

  private final List<Held> tables = new ArrayList<>();

  /** Generates the tables at a scale factor. */
  public Database(double scale) {
    for (TpchTable<?> kind : TpchTable.getTables()) {
      Table table = TpchTables.generate(kind, scale);
      int rows = table.rows().size();
      int tasks = Math.min(MAX_TASKS, 1 + rows / MIN_TASK_ROWS);
      tables.add(
          new Held(kind.getTableName(), table.schema(), new Workload(table.source(), rows, tasks)));
    }
  }

  /** The number of line items. */
  int largestTable() {
    return tables.stream().mapToInt(table -> table.rows().records()).max().orElseThrow();
  }

  void register(SparkSession session) {
    for (Held table : tables) {
      table.rows().dataFrame(session, table.schema()).createOrReplaceTempView(table.name());
    }
  }

  @Override
  public void close() {
    tables.forEach(table -> table.rows().close());
  }
}
