package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.SheafCodec;
import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.spark.support.Totals;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the same queries in an application on LZ4, and in one on Sheaf's codec. */
class CodecQueriesIT {
  private static final String TABLE =
      """
      create temporary view t as select id, pmod(hash(id), 4000) k,
        if(id % 5 = 0, null, 'näme ' || pmod(hash(id, 1), 50)) name,
        pmod(hash(id, 2), 9999) / 100 price, cast(id / 8 as decimal(30, 4)) amount,
        array(id % 7, id % 11) list, if(id % 9 = 0, map('k', id % 3), null) lookup,
        named_struct('twice', id * 2, 'words', array('a', 'b' || id % 4)) nested
      from range(0, 12000, 1, 2)
      """;

  enum Query {
    SHUFFLE("select /*+ repartition(3, k) */ * from t"),
    JOIN("select /*+ merge(a) */ a.id, a.name, b.price from t a join t b on a.k = b.id"),
    BROADCAST("select /*+ broadcast(b) */ a.id, b.name, b.list from t a join t b on a.k = b.id"),
    SORT("select id, name, price, amount from t order by price, id"),
    AGGREGATE("select k, name, count(*), max(price), sum(id) from t group by k, name"),
    /** Adaptive execution merges these partitions, and then fetches them as one block. */
    MERGED("select /*+ rebalance(k) */ id, k, name from t");

    private final String text;

    Query(String text) {
      this.text = text;
    }
  }

  private record Outcome(List<String> rows, Totals totals) {}

  private static Map<Query, Outcome> lz4;
  private static Map<Query, Outcome> sheaf;

  @BeforeAll
  static void runQueries() throws Exception {
    lz4 = runWith("lz4");
    sheaf = runWith(SheafCodec.class.getName());
  }

  private static Map<Query, Outcome> runWith(String codec) throws Exception {
    SparkApp spark =
        new SparkApp()
            .with("spark.io.compression.codec", codec)
            .with("spark.serializer", "org.apache.spark.serializer.JavaSerializer")
            .with("spark.shuffle.spill.numElementsForceSpillThreshold", 2_500)
            // Makes a hash aggregation spill its map after so many rows.
            .with("spark.sql.TungstenAggregate.testFallbackStartsAt", "0, 2000");
    Map<Query, Outcome> outcomes = new EnumMap<>(Query.class);
    try {
      spark.beforeAll(null);
      SparkSession sql = spark.sql();
      sql.sql(TABLE);
      for (Query query : Query.values()) {
        List<Row> rows = new ArrayList<>();
        Totals totals = Totals.of(spark, () -> rows.addAll(sql.sql(query.text).collectAsList()));
        var texts = rows.stream().map(Row::toString);
        outcomes.put(
            query, new Outcome((query == Query.SORT ? texts : texts.sorted()).toList(), totals));
      }
    } finally {
      spark.afterAll(null);
    }
    return outcomes;
  }

  @ParameterizedTest
  @EnumSource
  void theRowsAreTheSame(Query query) {
    assertThat(sheaf.get(query).rows).hasSizeGreaterThan(10_000).isEqualTo(lz4.get(query).rows);
  }

  @ParameterizedTest
  @EnumSource(names = "BROADCAST", mode = EnumSource.Mode.EXCLUDE)
  void shufflesAreSmaller(Query query) {
    assertThat(sheaf.get(query).totals.shuffledBytes.get())
        .isBetween(1L, lz4.get(query).totals.shuffledBytes.get() * 6 / 10);
  }

  @ParameterizedTest
  @EnumSource(names = {"JOIN", "SORT", "AGGREGATE"})
  void spillsAreSmaller(Query query) {
    assertThat(sheaf.get(query).totals.spilledBytes.get())
        .isBetween(1L, lz4.get(query).totals.spilledBytes.get() * 6 / 10);
  }

  /** Two map tasks write four partitions each. */
  @Test
  void neighbouringBlocksAreFetchedAsOne() {
    assertThat(sheaf.get(Query.MERGED).totals.fetchedBlocks.get()).isBetween(1L, 7L);
  }
}
