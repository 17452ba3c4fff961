package dev.sheaf.bench.tables;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.expr;

import dev.sheaf.bench.shapes.RecordShape;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A table, and what to ask of it. */
public enum TableShape {
  LINEITEM("l_quantity, l_extendedprice, l_returnflag", "l_partkey <= 2000", "l_orderkey = 7"),
  ORDERS("o_totalprice, o_orderdate, o_orderpriority", "o_custkey <= 1500", "o_orderkey = 7"),
  PARTSUPP("ps_availqty, ps_supplycost", "ps_availqty <= 100", "ps_partkey = 7"),
  SALES("country, quantity, price", "customer < 4000", "id = 7"),
  BIRDSTRIKES("`Origin State`, `Cost Total $`", "`Origin State` = 'Indiana'", "id = 7"),
  WEATHER("date, wind", "temperature > 23.9", "id = 7"),
  NESTED("shop, customer.city", "shop < 10", "id = 7"),
  WIDE("c0, c31, c62", "c0 < 10", "id = 7"),
  SPARSE("c0, c31, c62", "c0 < 200", "id = 7"),
  TEXT("id, author", "author < 1000", "id = 7");

  private static final int PARTITIONS = 4;

  /** More than Spark generates code for, so that scans give rows and not batches. */
  private static final int MANY_COLUMNS = 120;

  private static final String[] NESTED_COLUMNS = {
    "id",
    "pmod(hash(id, 1), 1000) AS shop",
    """
    named_struct('key', pmod(xxhash64(id, 2), 400000), 'city', 'city-' || pmod(hash(id, 3), 300),
      'place', named_struct('x', pmod(hash(id, 4), 360000) / 1000, 'y', pmod(hash(id, 5), 180000) / 1000)
    ) AS customer""",
    """
    transform(sequence(0, pmod(hash(id, 6), 5)), i -> named_struct(
      'product', 'product-' || pmod(hash(id, i), 5000), 'count', 1 + pmod(hash(i, id), 9),
      'price', CAST(pmod(hash(id, i, 7), 100000) / 100 AS DECIMAL(9, 2)))) AS items""",
    "map('channel', elt(1 + pmod(hash(id, 8), 3), 'web', 'app', 'shop'), 'coupon', CASE WHEN pmod(hash(id, 9), 5) = 0 THEN 'SAVE' || pmod(id, 40) END) AS tags"
  };

  /** A few of the columns. */
  public final String few;

  /** Keeps about 1% of the rows, from all over the table. */
  public final String filter;

  /** Keeps the rows of one key, by which the table is sorted. */
  public final String key;

  TableShape(String few, String filter, String key) {
    this.few = few;
    this.filter = filter;
    this.key = key;
  }

  public boolean needsWarehouse() {
    return List.of(LINEITEM, ORDERS, PARTSUPP, SALES, TEXT).contains(this);
  }

  /** Whether the table needs a sample file that is not there. */
  public boolean isMissing() {
    return (this == BIRDSTRIKES && !Files.exists(RecordShape.BIRDSTRIKES.file()))
        || (this == WEATHER && !Files.exists(RecordShape.WEATHER.file()));
  }

  /**
   * At least so many rows. TPC-H's tables are repeated to get there, and a sample file's rows are
   * drawn at random.
   *
   * @param warehouse a folder that {@code Warehouse} has filled
   */
  public Dataset<Row> rows(SparkSession sql, Path warehouse, long rows) {
    Dataset<Row> ids = sql.range(0, rows, 1, PARTITIONS).toDF();
    return switch (this) {
      case LINEITEM, ORDERS, PARTSUPP, SALES -> repeated(read(sql, warehouse, this), rows);
      case BIRDSTRIKES -> drawn(ids, RecordShape.BIRDSTRIKES.file());
      case WEATHER -> drawn(ids, RecordShape.WEATHER.file());
      case NESTED -> ids.selectExpr(NESTED_COLUMNS);
      case WIDE -> columns(ids, TableShape::value);
      case SPARSE ->
          columns(ids, i -> "IF(pmod(hash(%d, id), 20) = 0, %s, NULL)".formatted(i, value(i)));
      case TEXT ->
          repeated(read(sql, warehouse, PARTSUPP), rows)
              .selectExpr(
                  "monotonically_increasing_id() AS id",
                  "pmod(hash(ps_partkey, ps_suppkey), 100000) AS author",
                  """
                  concat('GET /parts/', ps_partkey, '/offers?supplier=', ps_suppkey, '&trace=',
                    md5(ps_comment), ' {"status":200,"note":"', ps_comment, '"}') AS line""");
    };
  }

  private static Dataset<Row> read(SparkSession sql, Path warehouse, TableShape table) {
    return sql.read().parquet(warehouse.resolve(table.toString()).toString());
  }

  private static Dataset<Row> repeated(Dataset<Row> table, long rows) {
    Dataset<Row> all = table;
    for (long each = table.count(), count = each; count < rows; count += each) {
      all = all.union(table);
    }
    return all.coalesce(PARTITIONS);
  }

  private static Dataset<Row> drawn(Dataset<Row> ids, Path file) {
    Dataset<Row> sample =
        ids.sparkSession()
            .read()
            .option("header", true)
            .option("inferSchema", true)
            .csv(file.toString())
            .coalesce(1)
            .withColumn("position", expr("monotonically_increasing_id()"));
    return ids.join(
            broadcast(sample), expr("pmod(xxhash64(id), %d) = position".formatted(sample.count())))
        .drop("position");
  }

  private static Dataset<Row> columns(Dataset<Row> ids, IntFunction<String> value) {
    return ids.selectExpr(
        IntStream.range(-1, MANY_COLUMNS)
            .mapToObj(i -> i < 0 ? "id" : value.apply(i) + " AS c" + i)
            .toArray(String[]::new));
  }

  /** Counts, amounts, flags and labels by turns. */
  private static String value(int column) {
    return switch (column % 4) {
      case 0 -> "pmod(hash(id, %d), 1000)".formatted(column);
      case 1 -> "pmod(hash(id, %d), 100000) / 100".formatted(column);
      case 2 -> "pmod(hash(id, %d), 4) = 0".formatted(column);
      default -> "elt(1 + pmod(hash(id, %d), 3), 'low', 'usual', 'high')".formatted(column);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
