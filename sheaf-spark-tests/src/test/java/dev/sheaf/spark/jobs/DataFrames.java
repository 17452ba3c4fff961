package dev.sheaf.spark.jobs;

import static org.apache.spark.sql.functions.broadcast;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;

/** A query that local and cluster tests share. */
final class DataFrames {
  private DataFrames() {}

  /** A bigint key makes Spark build a LongHashedRelation; a string, an UnsafeHashedRelation. */
  static void assertBroadcastJoin(SparkSession sql, String keyType) {
    Dataset<Row> sales = sql.range(0, 5_000, 1, 2).selectExpr("cast(id % 50 as " + keyType + ") k");
    Dataset<Row> shops =
        sql.range(0, 40, 1, 2).selectExpr("cast(id as " + keyType + ") k", "'shop ' || id name");

    Dataset<Row> counts = sales.join(broadcast(shops), "k").groupBy("name").count();

    assertThat(counts.collectAsList())
        .containsExactlyInAnyOrderElementsOf(
            LongStream.range(0, 40).mapToObj(id -> RowFactory.create("shop " + id, 100L)).toList());
    assertThat(counts.queryExecution().executedPlan().toString()).contains("BroadcastHashJoin");
  }
}
