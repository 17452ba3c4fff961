package dev.sheaf.bench.tuning;

import static dev.sheaf.bench.tuning.TuningJob.parts;
import static org.apache.spark.sql.functions.col;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.api.java.function.ReduceFunction;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;

/** Jobs that lose most of their time to how their data is divided or kept. */
final class StageJobs {
  static final List<TuningJob> ALL =
      List.of(
          TuningJob.sql(
                  "skew",
                  "a skewed join",
                  9_000_000,
                  """
                  SELECT sum(crc32(sha2(repeat(concat(visit, name), 90), 512)))
                  FROM (SELECT if(id % 20 = 0, id DIV 20, 0) AS user, xxhash64(id) AS visit
                        FROM range(0, $rows, 1, 16))
                  JOIN (SELECT id AS user, concat('user-', id) AS name FROM range(200000))
                  USING (user)
                  """)
              .with("spark.sql.autoBroadcastJoinThreshold", "-1"),
          TuningJob.of("spill", "a spilling sort", StageJobs::sortLines)
              .with("spark.driver.memory", "600m"),
          TuningJob.sql(
                  "rank",
                  "a spilling sort, under `rank()`",
                  1_000_000,
                  """
                  SELECT sum(rank * price % 7) FROM (
                    SELECT price, rank() OVER (PARTITION BY customer ORDER BY price) AS rank
                    FROM (SELECT customer, pmod(xxhash64(id, line), 10000) AS price
                          FROM (SELECT id, id DIV 2 AS customer FROM range(0, $rows, 1, 8)
                                DISTRIBUTE BY customer)
                          LATERAL VIEW explode(sequence(1, 40)) AS line))
                  """)
              .with("spark.driver.memory", "600m"),
          TuningJob.of("evicted", "an evicted cache", StageJobs::iterate));

  private StageJobs() {}

  /** Orders are shuffled, expanded into their lines, and sorted as they might be for writing. */
  private static long sortLines(JavaSparkContext spark, double scale) {
    return SparkSession.builder()
        .getOrCreate()
        .range(0, Math.round(2_000_000 * scale), 1, 8)
        .repartition(col("id"))
        .selectExpr("id", "explode(sequence(1, 40)) AS line")
        .selectExpr("pmod(xxhash64(id, line), 1000000) AS price")
        .sortWithinPartitions("price")
        .as(Encoders.LONG())
        .mapPartitions((MapPartitionsFunction<Long, Long>) StageJobs::sumInOrder, Encoders.LONG())
        .reduce((ReduceFunction<Long>) Long::sum);
  }

  private static Iterator<Long> sumInOrder(Iterator<Long> prices) {
    long sum = 0;
    long last = 0;
    while (prices.hasNext()) {
      long price = prices.next();
      if (price < last) {
        throw new IllegalStateException("The rows are not sorted");
      }
      last = price;
      sum += price;
    }
    return List.of(sum).iterator();
  }

  /** Passes over 640 MB of vectors that are slow to compute. */
  private static long iterate(JavaSparkContext spark, double scale) {
    JavaRDD<double[]> vectors =
        parts(spark, 40)
            .flatMap(part -> IntStream.range(0, 2000).mapToObj(i -> vector(part, i)).iterator())
            .cache();
    long sum = 0;
    for (int pass = 0; pass < 24 * scale; pass++) {
      int column = pass;
      sum += vectors.map(vector -> Math.round(1000 * vector[column])).reduce(Long::sum);
    }
    return sum;
  }

  private static double[] vector(int part, int row) {
    double[] vector = new double[1000];
    Arrays.setAll(vector, i -> Math.log(2 + Math.sin(part * 2000.0 + row + i)));
    return vector;
  }
}
