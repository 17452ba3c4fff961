package dev.sheaf.spark.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.SheafCacheSerializer;
import dev.sheaf.spark.support.SparkApp;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.apache.spark.storage.RDDBlockId;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries on a cached table against the same queries without the cache. */
class DataFrameCacheIT {
  @RegisterExtension
  static final SparkApp SPARK =
      SparkApp.withPlugin().with("spark.sql.inMemoryColumnarStorage.batchSize", 250);

  private static final String ADAPTIVE = "spark.sql.adaptive.enabled";
  private static final String TABLE =
      """
      SELECT id, nullif(CAST(id %% 7 AS INT), 3) AS n,
        CASE id %% 90 WHEN 0 THEN double('NaN') WHEN 1 THEN -double(0) ELSE id / 8 END AS x,
        CAST(id * 1e17 / 3 AS DECIMAL(38, 4)) AS wide, CAST(id / 100 AS DECIMAL(7, 2)) AS price,
        date_add(DATE '1582-09-01', CAST(id AS INT) + 60) AS day,
        %s AS name, nullif('text ' || id, 'text 5') AS text,
        IF(id %% 5 = 0, NULL, named_struct('k', id %% 3, 'tags', array('a', NULL, string(id %% 2)))) AS s,
        map(id, array(float(id / 4))) AS m
      FROM range(0, 1000, 1, 2)"""
          .formatted(
              "elt(1 + CAST(id DIV 400 AS INT), 'a', 'B', 'A')"
                  + (RandomTable.SPARK_4 ? " COLLATE UTF8_LCASE" : ""));

  @TempDir static Path folder;
  private static SparkSession sql;

  @BeforeAll
  static void writeParquet() {
    sql = SPARK.sql();
    sql.sql(TABLE).write().parquet(folder.resolve("t").toString());
  }

  @AfterEach
  void clear() {
    sql.catalog().clearCache();
    sql.conf().unset(ADAPTIVE);
  }

  private static Dataset<Row> parquet() {
    return sql.read().parquet(folder.resolve("t").toString());
  }

  private static List<String> run(String query) {
    return sql.sql(query).collectAsList().stream().map(Row::toString).sorted().toList();
  }

  /** Returns the cache, once it has given what the queries on {@code t} gave without it. */
  private static InMemoryRelation assertSame(
      Dataset<Row> table, StorageLevel level, String... queries) {
    table.createOrReplaceTempView("t");
    List<List<String>> expected = Stream.of(queries).map(DataFrameCacheIT::run).toList();
    table.persist(level);

    for (int i = 0; i < queries.length; i++) {
      assertThat(run(queries[i])).as(queries[i]).isNotEmpty().isEqualTo(expected.get(i));
    }
    InMemoryRelation cache = (InMemoryRelation) sql.table("t").queryExecution().optimizedPlan();
    assertThat(cache.cacheBuilder().serializer()).isInstanceOf(SheafCacheSerializer.class);
    return cache;
  }

  @Test
  void filtersAndProjectionsGiveTheSameRows() {
    List<String> queries = new ArrayList<>();
    for (String filter :
        List.of(
            "x > 124 OR x = 0",
            "name = 'A' AND n IS NULL",
            "wide BETWEEN 1e17BD AND 3e19BD AND NOT price IN (0.05, 0.06)",
            "text LIKE 'text 99%' OR day < '1582-11-03'",
            "id IN (1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987)",
            "rand(1) < 0.5 AND id > 700")) {
      queries.add("SELECT m, text, id, s, id FROM t WHERE " + filter);
    }
    queries.add("SELECT count(*) FROM t");
    // Structs from the cache and from Spark's own writer fall into one group only if their bytes
    // agree.
    queries.add(
        "SELECT s, count(*) FROM (SELECT s FROM t UNION ALL"
            + " SELECT named_struct('k', 1L, 'tags', array('a', NULL, '1'))) GROUP BY s");

    assertSame(sql.sql(TABLE), StorageLevel.MEMORY_AND_DISK(), queries.toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(strings = {"MEMORY_ONLY", "MEMORY_ONLY_SER", "DISK_ONLY"})
  void vectorsAreCachedAtEveryLevel(String level) {
    Dataset<Row> table = parquet();

    InMemoryRelation cache = assertSame(table, StorageLevel.fromString(level), "SELECT * FROM t");

    assertThat(cache.cacheBuilder().cachedPlan().supportsColumnar()).isTrue();
  }

  @Test
  void anAdaptivePlanKeepsItsRows() {
    InMemoryRelation cache =
        assertSame(parquet().repartition(3), StorageLevel.MEMORY_ONLY(), "SELECT * FROM t");

    assertThat(cache.cacheBuilder().cachedPlan().toString()).doesNotContain("RowToColumnar");
  }

  @Test
  void aColumnarParentGetsVectors() {
    sql.conf().set(ADAPTIVE, false);
    Dataset<Row> numbers = sql.range(0, 1000, 1, 2).selectExpr("id", "nullif(id / 4, 2) x").cache();

    InMemoryRelation second =
        assertSame(numbers.select("x"), StorageLevel.MEMORY_ONLY(), "SELECT * FROM t WHERE x < 9");

    assertThat(second.cacheBuilder().cachedPlan().supportsColumnar()).isTrue();
  }

  @Test
  void thePlannerSeesTheUnpackedSizeAndMemoryHoldsLess() {
    Dataset<Row> table = sql.range(0, 5000, 1, 1).selectExpr("id", "repeat('x', 3000) text");

    InMemoryRelation cache = assertSame(table, StorageLevel.MEMORY_ONLY(), "SELECT sum(id) FROM t");

    assertThat(cache.computeStats().sizeInBytes().longValue()).isEqualTo(5000 * (8 + 4 + 3000));
    assertThat(sql.sql("SELECT * FROM t a JOIN t b USING (id)").queryExecution().sparkPlan())
        .asString()
        .doesNotContain("Broadcast");
    int id = cache.cacheBuilder().cachedColumnBuffers().id();
    assertThat(
            SPARK.context().env().blockManager().getStatus(new RDDBlockId(id, 0)).get().memSize())
        .isBetween(1L, 100_000L);
  }
}
