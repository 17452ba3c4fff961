package dev.sheaf.bench.rows;

import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.cli.input.FileLoader;
import dev.sheaf.cli.input.HeapBudget;
import dev.sheaf.cli.input.InputException;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.Workload;
import dev.sheaf.cli.records.RowTable;
import dev.sheaf.cli.records.TpchTables;
import io.trino.tpch.TpchTable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.classic.SparkSession;

/** The tables whose rows go through the codecs. */
public final class RowTables {
  /** The table that the derived ones are made from. */
  public static final String LINEITEM = "lineitem";

  private static final HeapBudget WHOLE_FILE = new HeapBudget(256 << 20);

  private record Derived(String name, String query) {}

  private static final List<Derived> DERIVED =
      List.of(
          new Derived(
              "lineitem, numbers",
              """
              SELECT l_orderkey, l_partkey, l_suppkey, l_quantity, l_extendedprice, l_discount, l_tax
              FROM lineitem
              """),
          new Derived(
              "partial aggregates",
              """
              SELECT l_suppkey, l_returnflag, count(*), sum(double(l_quantity)),
                sum(double(l_extendedprice) * (1 - double(l_discount))), max(l_shipdate)
              FROM lineitem GROUP BY l_suppkey, l_returnflag
              """),
          new Derived(
              "nulls",
              """
              SELECT l_orderkey, if(l_quantity < 25, l_partkey, NULL),
                if(l_returnflag = 'R', l_receiptdate, NULL), if(l_tax > 0.06, l_extendedprice, NULL),
                if(l_linenumber > 5, l_comment, NULL), nullif(l_shipinstruct, 'NONE'),
                if(l_discount = 0, l_suppkey, NULL)
              FROM lineitem
              """),
          new Derived(
              "decimals",
              """
              SELECT l_orderkey, l_extendedprice, l_extendedprice * (1 - l_discount),
                l_extendedprice * (1 - l_discount) * (1 + l_tax),
                CAST(l_extendedprice / l_quantity AS DECIMAL(38, 18))
              FROM lineitem
              """),
          new Derived(
              "long text",
              """
              SELECT l_orderkey div 32, concat_ws(' ', sort_array(collect_list(l_comment)))
              FROM lineitem GROUP BY 1
              """),
          new Derived(
              "arrays and structs",
              """
              SELECT l_orderkey, struct(min(l_shipdate), max(l_receiptdate)),
                sort_array(collect_list(l_partkey)),
                sort_array(collect_list(struct(l_linenumber, l_extendedprice, l_shipmode)))
              FROM lineitem GROUP BY l_orderkey
              """));

  private RowTables() {}

  /**
   * Each table's rows by its name, in shuffled order.
   *
   * @param count how many rows of each TPC-H table are generated
   * @param files shapes whose files are read whole
   */
  public static Map<String, List<UnsafeRow>> load(int count, List<RecordShape> files, Path scratch)
      throws InputException {
    Map<String, List<UnsafeRow>> tables = new LinkedHashMap<>();
    RowTable lineItems = TpchTables.generate(TpchTable.LINE_ITEM, 1, count);
    tables.put(LINEITEM, lineItems.rows());
    tables.put("orders", TpchTables.generate(TpchTable.ORDERS, 1, count).rows());
    tables.put("customer", TpchTables.generate(TpchTable.CUSTOMER, 1, count).rows());
    FileLoader loader = new FileLoader(StandardCharsets.UTF_8, WHOLE_FILE, scratch);
    for (RecordShape shape : files) {
      tables.put(shape.toString(), loader.load(shape.file()).table().get().rows());
    }
    try (JavaSparkContext spark = LocalSpark.start(Contender.LZ4, scratch);
        Workload input = new Workload(lineItems.source(), lineItems.rows().size(), 1)) {
      SparkSession session = LocalSpark.session(spark);
      input.dataFrame(session, lineItems.schema()).coalesce(1).createOrReplaceTempView(LINEITEM);
      for (Derived derived : DERIVED) {
        Dataset<Row> result = session.sql(derived.query());
        tables.put(
            derived.name(),
            RowTable.encode(result.schema(), result.collectAsList().stream()).rows());
      }
    }
    tables.replaceAll((name, rows) -> shuffled(rows));
    return tables;
  }

  private static List<UnsafeRow> shuffled(List<UnsafeRow> rows) {
    List<UnsafeRow> copy = new ArrayList<>(rows);
    Collections.shuffle(copy, new Random(1));
    return copy;
  }
}
