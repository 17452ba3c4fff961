package dev.sheaf.bench.queries;

import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.Workload;
import dev.sheaf.cli.records.RowTable;
import dev.sheaf.cli.records.TpchTables;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;

/**
 * A folder with each table as Parquet, and TPC-H's queries as {@code q1.sql} to {@code q22.sql}.
 */
public final class Warehouse {
  private static final int SALES_AT_SCALE_1 = 3_000_000;
  private static final int FILES = 4;
  private static final int MIN_FILE_ROWS = 30_000;

  private static final String SALES =
      """
      SELECT id, pmod(xxhash64(id, 1), 400000) AS customer,
        concat('product-', pmod(hash(id, 2), 5000)) AS product,
        elt(1 + pmod(hash(id, 3), 6), 'DE', 'FR', 'US', 'BR', 'IN', 'JP') AS country,
        1 + pmod(hash(id, 4), 20) AS quantity, pmod(hash(id, 5), 100000) / 100 AS price,
        CASE WHEN pmod(hash(id, 6), 4) = 0 THEN pmod(hash(id, 7), 30) / 100 END AS discount,
        date_add(DATE '2024-01-01', CAST(id DIV 5000 AS INT)) AS day,
        timestamp_millis(1704067200000 + id * 17280 + pmod(hash(id, 8), 9000)) AS time,
        pmod(hash(id, 9), 10) < 8 AS paid
      FROM range(0, %d, 1, %d)""";

  private Warehouse() {}

  /** Fills the folder at one of TPC-H's scale factors, unless an earlier call has done so. */
  public static void fill(Path folder, double scale, Path scratch) throws IOException {
    if (Files.exists(folder.resolve("q" + DataFrameQuery.TPCH_QUERIES + ".sql"))) {
      return;
    }
    try (JavaSparkContext spark = LocalSpark.start(Contender.JAVA, scratch)) {
      SparkSession session = LocalSpark.session(spark);
      save(session.sql(SALES.formatted((long) (scale * SALES_AT_SCALE_1), FILES)), folder, "sales");
      for (TpchTable<?> kind : TpchTable.getTables()) {
        RowTable table = TpchTables.generate(kind, scale);
        int count = table.rows().size();
        int files = Math.min(FILES, 1 + count / MIN_FILE_ROWS);
        try (Workload rows = new Workload(table.source(), count, files)) {
          save(rows.dataFrame(session, table.schema()), folder, kind.getTableName());
        }
      }
    }
    for (int number = 1; number <= DataFrameQuery.TPCH_QUERIES; number++) {
      Files.writeString(folder.resolve("q" + number + ".sql"), DataFrameQuery.tpch(number).sql());
    }
  }

  private static void save(Dataset<Row> rows, Path folder, String name) {
    rows.write().mode("overwrite").parquet(folder.resolve(name).toString());
  }
}
