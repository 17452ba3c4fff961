package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.support.SparkApp;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class DataFrameIT {
  private static final int COUNT = 1_000;

  @RegisterExtension static final SparkApp spark = new SparkApp();

  @ParameterizedTest
  @ValueSource(strings = {"bigint", "string"})
  void aBroadcastJoin(String keyType) {
    DataFrames.assertBroadcastJoin(spark.sql(), keyType);
  }

  @ParameterizedTest
  @EnumSource
  void rowsKeepTheirSchemaThroughAShuffle(ShuffleWriter writer) {
    Dataset<Row> table = table();
    List<Row> expected = table.collectAsList();
    JavaPairRDD<Long, Row> rows = table.javaRDD().keyBy(row -> row.getLong(0));

    List<Tuple2<Long, Row>> shuffled = writer.collect(rows);

    assertThat(shuffled.stream().map(Tuple2::_1).distinct()).hasSize(COUNT).hasSameSizeAs(shuffled);
    for (Tuple2<Long, Row> pair : shuffled) {
      Row row = pair._2();
      assertThat(row).isEqualTo(expected.get(pair._1().intValue()));
      assertThat(row.schema()).isEqualTo(table.schema());
      assertThat(row.<Row>getAs("nested").<Long>getAs("twice")).isEqualTo(2 * pair._1());
    }
  }

  /** The column batches of Spark's own cache are RDD elements, which Sheaf writes. */
  @Test
  void aTableCachedOnDisk() {
    List<Row> expected = table().collectAsList();

    Dataset<Row> cached = table().persist(StorageLevel.DISK_ONLY());

    assertThat(cached.collectAsList()).isEqualTo(expected);
    assertThat(cached.queryExecution().executedPlan().toString()).contains("InMemoryTableScan");
    cached.unpersist(true);
  }

  /** The elements are one UnsafeRow after another. */
  @Test
  void aCheckpointedTable() {
    assertThat(table().checkpoint().collectAsList()).isEqualTo(table().collectAsList());
  }

  private static Dataset<Row> table() {
    return spark
        .sql()
        .range(0, COUNT, 1, 2)
        .selectExpr(
            "id",
            "if(id % 5 = 0, null, 'näme ' || id) name",
            "id % 2 = 0 even",
            "cast(id % 100 as tinyint) tiny",
            "cast(id / 3 as float) third",
            "cast(id / 8 as decimal(30, 4)) amount",
            "date_from_unix_date(cast(id as int)) day",
            "timestamp_micros(id * 1000001) time",
            "cast(cast(id as string) as binary) bytes",
            "array(id, null, id + 1) list",
            "map('k', id) lookup",
            "named_struct('twice', id * 2, 'words', array('a', 'b')) nested");
  }
}
