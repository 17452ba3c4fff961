package dev.sheaf.bench.queries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;

/**
 * A job on the {@link Warehouse}'s tables.
 *
 * @param collected whether its rows go to the driver, or else are thrown away in the tasks
 */
public record DataFrameQuery(String name, String sql, boolean collected) {
  static final int TPCH_QUERIES = 22;

  /** The queries of one table of results. */
  public enum Group {
    READ("Reading alone"),
    REPARTITION("Repartition by a column"),
    OPERATORS("Operators that shuffle"),
    TPCH("TPC-H's queries that shuffle most"),
    AWKWARD("Rows that suit LZ4 better than columns, into 200 partitions");

    public final String title;

    Group(String title) {
      this.title = title;
    }

    public List<DataFrameQuery> queries() {
      return switch (this) {
        case READ -> reads();
        case REPARTITION -> repartitions();
        case OPERATORS -> operators();
        case TPCH -> IntStream.of(3, 5, 7, 9, 10, 18, 21).mapToObj(DataFrameQuery::tpch).toList();
        case AWKWARD -> awkward();
      };
    }
  }

  private static final String NARROW = "id, customer, price";

  private static DataFrameQuery of(String name, String sql) {
    return new DataFrameQuery(name, sql, false);
  }

  private static List<DataFrameQuery> reads() {
    return List.of(
        of("3 columns", "SELECT " + NARROW + " FROM sales"),
        of("10 columns", "SELECT * FROM sales"));
  }

  private static List<DataFrameQuery> repartitions() {
    List<DataFrameQuery> queries = new ArrayList<>();
    for (String columns : List.of(NARROW, "*")) {
      for (int partitions : List.of(8, 200, 1000)) {
        queries.add(
            of(
                "%d columns into %,d".formatted(columns.equals(NARROW) ? 3 : 10, partitions),
                "SELECT /*+ REPARTITION(%d, id) */ %s FROM sales".formatted(partitions, columns)));
      }
    }
    return queries;
  }

  private static List<DataFrameQuery> operators() {
    return List.of(
        of("join", "SELECT * FROM sales JOIN orders ON id = o_orderkey"),
        of("distinct", "SELECT DISTINCT customer, product, country FROM sales"),
        of(
            "window",
            "SELECT *, rank() OVER (PARTITION BY customer ORDER BY time) AS place FROM sales"),
        of("sort", "SELECT * FROM sales ORDER BY price, id"),
        of(
            "aggregation",
            "SELECT customer, day, sum(price * quantity), count(*) FROM sales GROUP BY 1, 2"),
        of("round robin into 200", "SELECT /*+ REPARTITION(200) */ * FROM sales"));
  }

  /** Rows in which LZ4 finds repeats that no single column shows, and rows that nothing packs. */
  private static List<DataFrameQuery> awkward() {
    String sparse =
        IntStream.range(0, 2000)
            .mapToObj(i -> "IF(id %% 97 = %d, id, 0) AS c%d".formatted(i % 97, i))
            .collect(joining(", "));
    return List.of(
        shuffled(
            "an array after explode",
            "SELECT id, explode(sequence(1, 30)) AS n, v FROM (SELECT id,"
                + " transform(sequence(1, 256), i -> CAST(hash(id, i) / 1e9 AS FLOAT)) AS v"
                + " FROM sales WHERE id % 200 = 0)"),
        shuffled(
            "sliding windows of doubles",
            "SELECT id DIV 1000 AS id, array("
                + IntStream.range(0, 16).mapToObj(i -> "sqrt(id + " + i + ")").collect(joining(","))
                + ") AS w FROM sales"),
        shuffled(
            "one text in four columns",
            "SELECT o_orderkey AS id, o_comment a, o_comment b, o_comment c, o_comment d FROM orders"),
        shuffled("2,000 sparse columns", "SELECT id, " + sparse + " FROM sales WHERE id % 100 = 0"),
        shuffled(
            "random numbers",
            "SELECT xxhash64(id) AS id, xxhash64(id, 1) a, xxhash64(id, 2) b FROM sales"));
  }

  private static DataFrameQuery shuffled(String name, String select) {
    return of(name, "SELECT /*+ REPARTITION(200, id) */ * FROM (" + select + ")");
  }

  static DataFrameQuery tpch(int number) {
    try {
      String text =
          IOUtils.resourceToString(
              "io/trino/tpch/queries/q" + number + ".sql", UTF_8, TpchTable.class.getClassLoader());
      // Query 15's view becomes a WITH clause, and decimals are written in Spark's way.
      String sql =
          text.replaceAll("(?m)--.*", "")
              .replaceFirst("(?is)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
              .replaceAll("(?i)decimal '([0-9.]+)'", "$1")
              .replace(";", "");
      return new DataFrameQuery("Q" + number, sql, true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
