package dev.sheaf.bench.tuning;

import static dev.sheaf.bench.tuning.TuningJob.parts;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Jobs of common kinds, some at Spark's defaults and some with settings that people copy. */
final class OtherJobs {
  private static final String SALES =
      """
      CREATE TEMPORARY VIEW sales AS
      SELECT id, pmod(xxhash64(id), 500000) AS customer, pmod(xxhash64(id, 1), 2000) AS product,
             pmod(xxhash64(id, 2), 10000) AS cents, concat('order ', id) AS note
      FROM range(0, $rows, 1, 8)
      """;

  static final List<TuningJob> ALL =
      List.of(
          TuningJob.sql(
              "distinct",
              "SQL: distinct counts",
              6_000_000,
              SALES,
              "SELECT sum(n) FROM (SELECT count(DISTINCT customer) n FROM sales GROUP BY product)"),
          TuningJob.sql(
                  "join",
                  "SQL: an even join of large tables",
                  5_000_000,
                  SALES,
                  "SELECT sum(crc32(a.note) + b.cents) FROM sales a JOIN sales b ON a.id = b.id + 1")
              .with("spark.driver.memory", "2g"),
          TuningJob.sql(
                  "reports",
                  "SQL: small reports, 2,000 partitions, not adaptive",
                  500_000,
                  SALES,
                  "SELECT max(n) FROM (SELECT sum(cents) n FROM sales GROUP BY product)",
                  "SELECT max(n) FROM (SELECT count(*) n FROM sales GROUP BY cents)")
              .with("spark.sql.adaptive.enabled", "false")
              .with("spark.sql.shuffle.partitions", "2000"),
          TuningJob.sql(
              "window",
              "SQL: a window with one large key",
              6_000_000,
              SALES,
              """
                  SELECT sum(crc32(last)) FROM (SELECT lag(note)
                    OVER (PARTITION BY if(id % 10 = 0, customer, 0) ORDER BY cents, id) last FROM sales)
                  """),
          TuningJob.sql(
                  "table",
                  "SQL: a cached table",
                  5_000_000,
                  SALES,
                  "CACHE TABLE sales",
                  "SELECT max(n) FROM (SELECT sum(cents) n FROM sales GROUP BY customer)",
                  "SELECT count(*) FROM sales WHERE note LIKE '%77%'")
              .under("Parallel"),
          TuningJob.sql(
                  "lists",
                  "SQL: `collect_list`, 1 partition",
                  4_000_000,
                  SALES,
                  """
                  SELECT sum(crc32(concat_ws(',', notes)))
                  FROM (SELECT sort_array(collect_list(note)) notes FROM sales GROUP BY customer)
                  """)
              .with("spark.sql.shuffle.partitions", "1"),
          TuningJob.of("pagerank", "RDD: PageRank", OtherJobs::pageRank),
          TuningJob.of("groups", "RDD: `groupByKey` of words", OtherJobs::groupWords)
              .under("Parallel"),
          TuningJob.of("descent", "RDD: passes over a cache that fits", OtherJobs::descend)
              .with("spark.driver.memory", "2g"),
          TuningJob.of("words", "PySpark: word count", null),
          TuningJob.of("udf", "PySpark: a UDF after a join", null),
          TuningJob.of("sessions", "PySpark: Parquet, a window, 4 partitions", null)
              .with("spark.sql.shuffle.partitions", "4"));

  private OtherJobs() {}

  private static long pageRank(JavaSparkContext spark, double scale) {
    int pages = (int) (120_000 * scale);
    JavaPairRDD<Integer, int[]> links =
        parts(spark, 8)
            .flatMap(part -> IntStream.range(0, pages / 8).map(i -> i * 8 + part).iterator())
            .mapToPair(
                page -> new Tuple2<>(page, new SplittableRandom(page).ints(8, 0, pages).toArray()))
            .cache();
    JavaPairRDD<Integer, Long> ranks = links.mapValues(targets -> 1_000_000L);
    for (int pass = 0; pass < 4; pass++) {
      ranks =
          links
              .join(ranks)
              .values()
              .flatMapToPair(
                  page ->
                      Arrays.stream(page._1)
                          .mapToObj(target -> new Tuple2<>(target, page._2 / 8))
                          .iterator())
              .reduceByKey(Long::sum)
              .mapValues(sum -> 150_000 + sum * 85 / 100);
    }
    return ranks.values().reduce(Long::sum);
  }

  private static long groupWords(JavaSparkContext spark, double scale) {
    int lines = (int) (60_000 * scale);
    return parts(spark, 8)
        .flatMap(part -> CollectorJobs.sentences(part, lines))
        .flatMap(line -> Arrays.asList(line.split(" ", -1)).iterator())
        .mapToPair(word -> new Tuple2<>(word, word.length()))
        .groupByKey()
        .map(
            group -> {
              long letters = 0;
              for (int length : group._2) {
                letters += length;
              }
              return letters * letters;
            })
        .reduce(Long::sum);
  }

  private static long descend(JavaSparkContext spark, double scale) {
    JavaRDD<double[]> points =
        parts(spark, 8)
            .flatMap(
                part -> {
                  SplittableRandom random = new SplittableRandom(part);
                  return IntStream.range(0, 200_000)
                      .mapToObj(i -> random.doubles(20).toArray())
                      .iterator();
                })
            .cache();
    long sum = 0;
    for (int pass = 0; pass < 30 * scale; pass++) {
      double weight = 1.0 / (pass + 1);
      sum +=
          points
              .map(point -> Math.round(1000 * Math.tanh(weight * Arrays.stream(point).sum())))
              .reduce(Long::sum);
    }
    return sum;
  }
}
